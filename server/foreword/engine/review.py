"""A document's findings, kept by paragraph so that an edit costs only those that it touches."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from foreword.formats.prose import Prose
from foreword.model.pack import Pack
from foreword.spell.evidence import Evidence
from foreword.spell.findings import BROKEN_WORD, MISSPELLING, UNKNOWN_LANGUAGE, Finding
from foreword.spell.humps import lost_spaces
from foreword.spell.profiles import language_name
from foreword.spell.reading import Reading
from foreword.text.tokens import OBJECT, WORD, normal

if TYPE_CHECKING:
    from foreword.engine.core import Engine


class Review:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._speller = engine.speller(engine.packs[0])
        self.evidence = Evidence(self._speller.names)
        # At offsets within each paragraph, and before the evidence of the others is weighed.
        self.found: dict[Prose, list[Finding]] = {}
        self._checked_after: dict[Prose, str] = {}

    def check(self, paragraphs: Iterable[tuple[Prose, str]]) -> None:
        """Check those not yet checked after the language given with each.

        Many at once are quicker, and give the same result.
        """
        fresh: dict[Prose, list[Finding]] = {}
        befores: dict[Prose, str] = {}
        passages: dict[Pack, list[tuple[Prose, int, str]]] = {}
        for prose, before in paragraphs:
            if self._checked_after.get(prose) == before:
                continue
            self.drop(prose)
            befores[prose] = before
            findings = fresh[prose] = []
            text = self._without_ignored(prose)
            for start, end, tag, pack in self._engine.languages.passages(prose, before):
                if pack:
                    findings += self._engine.speller(pack).check(text, start, end)
                    passages.setdefault(pack, []).append((prose, start, text[start:end]))
                elif (start or tag != before) and (first := WORD.search(text, start, end)):
                    note = Finding(*first.span(), normal(first[0]), UNKNOWN_LANGUAGE)
                    findings.append(note._replace(language=language_name(tag, text[start:end])))
        if self._engine.settings.wrong_words:
            for pack, batch in passages.items():
                self._add_wrong_words(pack, batch, fresh)
            for prose, findings in fresh.items():
                findings += self._lost_spaces(prose)
        for prose, findings in fresh.items():
            findings += self._speller.check_identifiers(prose)
            findings.sort()
            self._keep(prose, findings, befores[prose])

    def skim(self, paragraphs: Iterable[Prose]) -> None:
        """Take in what some paragraphs say of the others, without looking for their findings."""
        for prose in paragraphs:
            self.drop(prose)
            self._keep(prose, [], "")

    def drop(self, prose: Prose) -> None:
        if prose in self.found:
            del self.found[prose], self._checked_after[prose]
            self.evidence.update(prose, -1)

    def findings(self, prose: Prose, offset: int) -> list[Finding]:
        """Return the findings of a checked paragraph that starts at `offset`."""
        excuses = self.evidence.excuses
        return [finding.moved(offset) for finding in self.found[prose] if not excuses(finding)]

    def _keep(self, prose: Prose, findings: list[Finding], before: str) -> None:
        self.found[prose], self._checked_after[prose] = findings, before
        self.evidence.update(prose, 1)

    def _lost_spaces(self, prose: Prose) -> list[Finding]:
        found = list(lost_spaces(self._speller, prose))
        for start, end in self._engine.words.ignored(prose.source) if found else ():
            found = [finding for finding in found if finding.end <= start or end <= finding.start]
        return found

    def _without_ignored(self, prose: Prose) -> str:
        spans = list(self._engine.words.ignored(prose.source))
        if not spans:
            return prose.text
        characters = list(prose.text)
        for start, end in spans:
            characters[start:end] = OBJECT * (end - start)
        return "".join(characters)

    def _add_wrong_words(
        self, pack: Pack, batch: Sequence[tuple[Prose, int, str]], found: dict[Prose, list[Finding]]
    ) -> None:
        reading = Reading(pack, [text for _, _, text in batch])
        detectors = self._engine.wrong_words(pack), self._engine.joins(pack)
        for number, finding in chain(*(detector.find(reading) for detector in detectors)):
            prose, offset, _ = batch[number]
            finding = finding.moved(offset)
            inside = [f for f in found[prose] if f.start < finding.end and finding.start < f.end]
            if not inside:
                found[prose].append(finding)
            elif " " in finding.word and all(f.code == MISSPELLING for f in inside):
                # A half that is no word by itself leaves no doubt that something is wrong.
                found[prose] = [f for f in found[prose] if f not in inside]
                found[prose].append(finding._replace(code=BROKEN_WORD))
