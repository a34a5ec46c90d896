"""An open document, with all that the engine has worked out about it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from foreword.engine.completion import Completion
from foreword.engine.edited_word import EditedWord
from foreword.engine.review import Review
from foreword.errors import ForewordError
from foreword.formats.document import LOOK_BACK, Document
from foreword.formats.format import Format
from foreword.formats.prose import Prose
from foreword.model.adaptive import Counts
from foreword.model.pack import Pack
from foreword.spell.findings import MISSPELLING, Finding, Fix, Typo
from foreword.text.casing import match_apostrophes
from foreword.text.tokens import WORD

if TYPE_CHECKING:
    from foreword.autofix.fixer import Autofixer
    from foreword.engine.core import Engine
    from foreword.engine.writing import Writing

# Characters checked at a time: few enough for a completion to slip in between, or as many as
# make the model's batches efficient.
_SLICE_LENGTH = 2600
_BATCH_LENGTH = 200_000
_PARAGRAPHS_COUNTED = 8  # In a slice.
_REVISIT_LENGTH = 20  # What passing a checked paragraph costs, in characters.
_OFFERS_KEPT = 100
_FIXES_RERANKED = 20


class Draft:
    def __init__(self, engine: Engine, document: Document) -> None:
        self._engine = engine
        # (start, end, text, typo) of what was offered lately; learning tells it from a paste.
        self.offers: deque[tuple[int, int, str, str]] = deque(maxlen=_OFFERS_KEPT)
        self._begin(document)

    def _begin(self, document: Document) -> None:
        self.document = document
        self._review = Review(self._engine)
        # Since `drain_revised`, no findings have changed in so many characters at either end.
        self._steady: tuple[int, int] | None = None
        self._uncounted: dict[Prose, None] = {}
        self._counted: set[Prose] = set()
        self._counts = Counts()
        self._edited_word = EditedWord(document)
        vars(self).pop("writing", None)
        vars(self).pop("_autofixer", None)

    @cached_property
    def _autofixer(self) -> Autofixer:
        from foreword.autofix.fixer import Autofixer

        self.findings()
        self.count_words()
        return Autofixer(self.document, self._counts.weights)

    @cached_property
    def writing(self) -> Writing:
        from foreword.engine.writing import Writing  # Checking alone starts quicker without it.

        return Writing(self._engine, self.document, self._counts, self._edited_word)

    def edit(self, start: int, end: int, text: str) -> None:
        """Replace the text from `start` to `end`."""
        self._edited_word.record_edit(start, end, text)
        self.document.edit(start, end, text)
        vars(self).pop("_autofixer", None)
        self._forget_dropped()

    def reformat(self, format: Format) -> None:
        """Read the text as another format."""
        self._begin(Document(self.document.text, format))

    def recheck(self) -> None:
        """Forget the findings, because what they depend on has changed."""
        self._review = Review(self._engine)
        self.document.unsettle()

    def close(self) -> None:
        if self in self._engine.drafts:
            self._engine.drafts.remove(self)

    def analyse(self) -> Iterator[None]:
        """Do the pending checking and counting in short steps. Edits may come between them."""
        while self._check_more(_SLICE_LENGTH) or self._count_more(_PARAGRAPHS_COUNTED):
            yield

    def count_words(self) -> None:
        """Bring what completions and fixes know of the document's own words up to date."""
        self._count_more(len(self._uncounted))

    def findings(self) -> list[Finding]:
        """Return all the findings, in order."""
        return list(self.findings_from(0))

    def findings_of_share(self, number: int, shares: int) -> list[Finding]:
        """Return the findings in one of some equal shares of a new draft, and never any others."""
        document = self.document
        start, end = (len(document) * part / shares for part in (number, number + 1))
        indexes = range(len(document.paragraphs))
        others = {i: document.prose(i) for i in indexes if not start <= document.start_of(i) < end}
        self._review.skim(others.values())
        self._settle(others)
        return self.findings()

    def findings_from(self, offset: int, *, backwards: bool = False) -> Iterator[Finding]:
        """Yield the findings that start at `offset` or later, or the others, nearest first."""
        while self._check_more(_BATCH_LENGTH):
            pass
        document, review = self.document, self._review
        first, paragraphs = document.index_at(offset), document.paragraphs
        for index in range(first, -1, -1) if backwards else range(first, len(paragraphs)):
            if (prose := paragraphs[index].prose) and review.found[prose]:
                found = review.findings(prose, document.start_of(index))
                if index == first:
                    found = [finding for finding in found if (finding.start < offset) == backwards]
                yield from self._confirmed(reversed(found) if backwards else found)

    def findings_in(self, start: int, end: int) -> list[Finding]:
        """Return the findings that touch a stretch, at the cost of its paragraphs alone."""
        document = self.document
        indexes = range(document.index_at(start), document.index_at(end) + 1)
        paragraphs = {document.start_of(index): document.prose(index) for index in indexes}
        self._forget_dropped()
        self._review.check(self._in_context(indexes))
        return [
            finding
            for offset, prose in paragraphs.items()
            for finding in self._confirmed(self._review.findings(prose, offset))
            if finding.start <= end and start <= finding.end
        ]

    def drain_revised(self) -> tuple[int, int] | None:
        """Return a stretch outside which the findings have, since the last call, only moved."""
        while self._check_more(_BATCH_LENGTH):
            pass
        steady, self._steady = self._steady, None
        if self._review.evidence.drain_news() or self._engine.consultant:
            steady = 0, 0
        return (steady[0], len(self.document) - steady[1]) if steady else None

    def fixes(self, finding: Finding) -> list[Fix]:
        """Return what to put in place of a finding, best first."""
        limit, consultant = self._engine.settings.suggestions, self._engine.consultant
        if consultant and finding.code == MISSPELLING:
            fixes = self._ranked_fixes(finding, max(limit, _FIXES_RERANKED))
            pack = self._pack_at(finding.start)
            fixes = consultant.rerank(self.document, finding, fixes, pack)[:limit]
        else:
            fixes = self._ranked_fixes(finding, limit)[:limit]
        self.offers += [(finding.start, finding.end, fix.text, finding.word) for fix in fixes]
        return fixes

    def sure_fix(self, finding: Finding) -> Fix | None:
        """Return a fix that is safe to apply unasked, if there is one."""
        autofixer = self._autofixer  # First, since it counts the words that ranking uses.
        if finding.code != MISSPELLING or not (fixes := self._ranked_fixes(finding, 1)):
            return None
        engine = self._engine
        speller = engine.speller(self._pack_at(finding.start))
        packs = [*engine.packs, *engine.load_installed_packs()]
        return autofixer.confirm_fix(finding, fixes[0], speller, packs)

    def complete(self, offset: int, limit: int | None = None) -> list[Completion]:
        """Return the likeliest words at the cursor, best first."""
        limit = limit or self._engine.settings.suggestions
        completions = self.writing.complete(offset, limit, self._pack_to_write(offset))
        self.offers += [(offer.start, offer.end, offer.text, "") for offer in completions]
        return completions

    def anticipate(self, offset: int) -> None:
        """Let a slow model start on the word that may come next at the cursor."""
        self.writing.anticipate(offset, self._pack_to_write(offset))

    def continuation(self, offset: int) -> str:
        """Return the ghost text to insert at the cursor: nothing, unless the model is confident."""
        if not self._engine.settings.ghost_text:
            return ""
        if text := self.writing.continuation(offset, self._pack_to_write(offset)):
            self.offers.append((offset, offset, text, ""))
        return text

    def next_letters(self, offset: int) -> dict[str, float]:
        """Return the probabilities of the next letter."""
        return self.writing.next_letters(offset, self._pack_to_write(offset))

    def language_at(self, offset: int) -> str:
        return self._pack_at(offset).language.tag

    def abbreviations_at(self, offset: int) -> frozenset[str]:
        return self._pack_at(offset).abbreviations

    def accepts(self, word: str, offset: int) -> bool:
        """Tell whether a word is correctly spelled in the language at an offset."""
        return self._engine.speller(self._pack_at(offset)).accepts(word)

    def _confirmed(self, findings: Iterable[Finding]) -> Iterable[Finding]:
        consultant = self._engine.consultant
        return (f for f in findings if consultant.confirms(self, f)) if consultant else findings

    def _prose_at(self, offset: int) -> tuple[Prose, int]:
        index = self.document.index_at(offset)
        return self.document.glance(index), offset - self.document.start_of(index)

    def _pack_at(self, offset: int) -> Pack:
        return self._engine.languages.pack_at(*self._place(offset))

    def _pack_to_write(self, offset: int) -> Pack:
        if not 0 <= offset <= len(self.document):
            raise ForewordError(f"the offset {offset} is outside the text")
        return self._engine.languages.pack_to_write(*self._place(offset))

    def _place(self, offset: int) -> tuple[Prose, str, int]:
        """Return the paragraph at an offset, the language that leads into it, and where in it."""
        document, index = self.document, self.document.index_at(offset)
        before = self._language_before(index, document.glance)
        return document.glance(index), before, offset - document.start_of(index)

    def _language_before(self, index: int, read: Callable[[int], Prose]) -> str:
        earlier = reversed(range(max(index - LOOK_BACK, 0), index))
        return self._engine.languages.leading_into(map(read, earlier))

    def _in_context(self, indexes: Iterable[int]) -> Iterator[tuple[Prose, str]]:
        read = self.document.prose
        return ((read(index), self._language_before(index, read)) for index in indexes)

    def _ranked_fixes(self, finding: Finding, limit: int) -> list[Fix]:
        prose, start = self._prose_at(finding.start)
        end = start + finding.end - finding.start
        if finding.code == MISSPELLING:
            if self.document.is_settled:  # Else it is a first check, too long to await.
                self.count_words()
            corrector = self._engine.corrector(self._pack_at(finding.start))
            typo = Typo(finding.word, prose.text[:start], prose.text[end:], self._counts.weights)
            fixes = corrector.fixes(typo, limit)
        else:
            share = 1 / max(len(finding.replacements), 1)
            fixes = [Fix(text, share, typo=finding.word) for text in finding.replacements]
        typed = prose.source[start:end]
        style = typed if "'" in typed or "’" in typed else prose.source
        return [Fix(match_apostrophes(fix.text, style), *fix[1:]) for fix in fixes]

    def _forget_dropped(self) -> None:
        for prose in self.document.drain_dropped():
            self._review.drop(prose)
            self._uncounted.pop(prose, None)
            if prose in self._counted:
                self._counted.remove(prose)
                self._counts.update(WORD.findall(prose.text), -1)

    def _check_more(self, length: int) -> bool:
        """Check about so many characters; tell whether there were any."""
        batch: dict[int, Prose] = {}
        for index in self.document.changes():
            prose = batch[index] = self.document.prose(index)
            length -= _REVISIT_LENGTH if prose in self._review.found else len(prose.text)
            if length <= 0:
                break
        if not batch:
            return False
        self._forget_dropped()
        self._review.check(self._in_context(batch))
        self._settle(batch)
        document = self.document
        ends = document.start_of(min(batch)), len(document) - document.start_of(max(batch) + 1)
        head, tail = map(min, ends, self._steady or ends)
        self._steady = head, tail
        return True

    def _settle(self, paragraphs: dict[int, Prose]) -> None:
        self._uncounted.update((p, None) for p in paragraphs.values() if p not in self._counted)
        self.document.settle(paragraphs)

    def _count_more(self, paragraphs: int) -> bool:
        """Count the words of up to so many paragraphs; tell whether there were any."""
        batch = [self._uncounted.popitem()[0] for _ in range(min(paragraphs, len(self._uncounted)))]
        if batch:
            self._counts.update(chain.from_iterable(WORD.findall(prose.text) for prose in batch))
            self._counted.update(batch)
        return bool(batch)
