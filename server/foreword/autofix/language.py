"""Decide whether the language of a word and of its sentence is certain.

The checker must choose a language for every sentence, and in doubt takes the main one. An
automatic fix needs evidence instead.
"""

from collections.abc import Sequence

from foreword.autofix.context import Occurrence
from foreword.autofix.typo import is_attested
from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.spell.checking import Speller
from foreword.spell.profiles import profiles, users_of
from foreword.spell.relatives import MarkerCounts, count_markers
from foreword.text.tokens import WORD, fold

# Other languages borrow its terms, also those that its dictionary lacks.
_LOANWORD_LANGUAGE = "en"
_MAX_UNKNOWN_SHARE = 0.34
_MIN_PLAIN_WORDS = 3  # In a sentence that has none of the language's commonest words.


def is_language_certain(
    occurrence: Occurrence,
    speller: Speller,
    packs: Sequence[Pack],
    document_markers: Sequence[MarkerCounts],
) -> bool:
    """Tell whether the word is meant in `speller`'s language."""
    tag, prose = speller.pack.language.tag, occurrence.prose
    word = fold(prose.text[occurrence.start : occurrence.end])
    if users_of(word) or any(_is_word_of(word, pack) for pack in packs if pack.language.tag != tag):
        return False
    head, tail = occurrence.sentence_words
    others = [other for other in (*head, *tail) if other.islower()]
    unknown = speller.unknown_among(others)
    if any(len(other) > 1 and users_of(other) for other in unknown):
        return False
    if len(unknown) > _MAX_UNKNOWN_SHARE * (len(head) + len(tail) + 1):
        return False
    profile = profiles().get(tag)
    has_common_word = not profile or any(fold(word) in profile.log_odds for word in (*head, *tail))
    if not has_common_word and (unknown or len(others) < _MIN_PLAIN_WORDS):
        return False
    if any(start <= occurrence.start < end for start, end, _ in prose.languages):
        return True
    # Markers decide against a relative: those nearby, or else those of the whole document.
    nearby = count_markers(WORD.findall(f"{occurrence.before} {occurrence.after}"), speller)
    return all(
        not near.foreign_count and (near.own_count or (whole.own_count and not whole.foreign_count))
        for near, whole in zip(nearby, document_markers, strict=True)
    )


def _is_word_of(word: str, pack: Pack) -> bool:
    seen = Flag.SEEN if pack.language.tag == _LOANWORD_LANGUAGE else Flag(0)
    return is_attested(word, pack, Flag.REGIONS | seen)
