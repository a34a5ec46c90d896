"""Apply a fix unasked only where everything is known to be in order.

The word must be a whole word in running text (context.py), certainly a typo (typo.py), in a
certain language (language.py), and in a span that is known to be prose and that nothing refers
to (regions.py). The last needs the whole document, so it is asked last.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from foreword.autofix.context import Occurrence
from foreword.autofix.language import is_language_certain
from foreword.autofix.regions import EditableRegions
from foreword.autofix.typo import is_certain_typo
from foreword.formats.document import Document
from foreword.model.pack import Pack
from foreword.spell.checking import Speller
from foreword.spell.findings import Finding, Fix
from foreword.spell.profiles import profiles
from foreword.spell.relatives import count_markers
from foreword.text.tokens import fold

# Words, in the shipped languages, of a sentence that is about a word and does not use it.
_MENTION_CUE = re.compile(
    r"sic|typos?|(?:mis)?spel[lt]\w*|(?:fel|fejl)?stav[aen]\w*|\w+fejl|\w+fel"
)
# Those that stand directly before a name or a mentioned word.
_NAMING_WORDS = frozenset(
    "word term called named package install import ordet kaldet hedder kallas heter".split()
)


class Autofixer:
    """Judges the fixes in one version of a document."""

    def __init__(self, document: Document, word_counts: Mapping[str, float]) -> None:
        self._document, self._word_counts = document, word_counts
        self._get_markers = cache(lambda speller: list(count_markers(word_counts, speller)))

    def confirm_fix(
        self, finding: Finding, fix: Fix, speller: Speller, packs: Sequence[Pack]
    ) -> Fix | None:
        """Return `fix` as it is to be written, or None if it needs the user's confirmation."""
        document = self._document
        # After an unclosed construct, or before it, code may have been taken for prose.
        if document.format.may_be_data or document.has_unclosed_construct():
            return None
        index = document.index_at(finding.start)
        prose, base = document.prose(index), document.start_of(index)
        occurrence = Occurrence(prose, finding.start - base, finding.end - base)
        text = occurrence.encode_letters(fix.text)
        is_fix_used = fold(fix.text) in self._word_counts
        is_safe = (
            occurrence.is_whole_word()
            and occurrence.is_in_running_text()
            and not _is_name_or_mention(occurrence, fix, speller.pack.language.tag)
            and (len(text) == finding.end - finding.start or not occurrence.precedes_column())
            and is_certain_typo(fix, speller, may_be_term=False, is_fix_used=is_fix_used)
            and is_language_certain(occurrence, speller, packs, self._get_markers(speller))
            and self._regions.contains_span(finding.start, finding.end)
            and not (
                self._may_be_term(occurrence, finding.word)
                and not is_certain_typo(fix, speller, may_be_term=True, is_fix_used=is_fix_used)
            )
        )
        return fix._replace(text=text) if is_safe else None

    @cached_property
    def _regions(self) -> EditableRegions:
        return EditableRegions(self._document)

    def _may_be_term(self, occurrence: Occurrence, word: str) -> bool:
        return (
            not word.islower()
            or occurrence.is_emphasized()
            or self._word_counts.get(fold(word), 0) > 1
            or fold(word) in self._regions.name_parts
        )


def _is_name_or_mention(occurrence: Occurrence, fix: Fix, language_tag: str) -> bool:
    """Tell whether the word is a name, or its sentence is about the word itself."""
    head, tail = occurrence.sentence_words
    if not fix.typo[1:].islower() or (head and not fix.typo.islower()):
        return True
    other_languages = {profile.name for tag, profile in profiles().items() if tag != language_tag}
    return (
        not _NAMING_WORDS.isdisjoint(map(fold, head[-1:]))
        or not other_languages.isdisjoint((*head[-4:], *tail[:2]))
        # The right spelling beside the wrong one is a comparison: `teh -> the`.
        or fold(fix.text) in map(fold, occurrence.get_nearby_words())
        or any(_MENTION_CUE.fullmatch(word.lower()) for word in (*head, *tail))
    )
