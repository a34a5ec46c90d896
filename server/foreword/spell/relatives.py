"""Tell a language from a close relative, such as Danish from Norwegian.

A pack accepts most of a relative's words, so those say nothing. The evidence is in the markers:
common words that only one of the two languages has.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from foreword.spell.checking import Speller
from foreword.spell.profiles import profiles
from foreword.text.tokens import fold

# Of their 300 commonest words, Danish and Norwegian share about half, and unrelated languages few.
_MIN_SHARED_WORDS = 75
# Only so many of a profile's words are common enough for their absence from another to count.
_MARKER_RANK = 150


class MarkerCounts(NamedTuple):
    """How many distinct words of a text speak for a pack's own language and for a relative."""

    relative: str
    own_count: int
    foreign_count: int


def count_markers(words: Iterable[str], speller: Speller) -> Iterator[MarkerCounts]:
    """Yield the markers among `words` for each relative of `speller`'s language."""
    if relatives := _get_own_markers(speller.pack.language.tag):
        folded = set(map(fold, words))
        for tag, own_markers in relatives.items():
            foreign = speller.unknown_among(folded.intersection(profiles()[tag].log_odds))
            yield MarkerCounts(tag, len(folded & own_markers), len(foreign))


@cache
def _get_own_markers(tag: str) -> dict[str, frozenset[str]]:
    """Return, by relative, the very common words of `tag` that are not common in the relative."""
    own = profiles()[tag].ranked_words.split() if tag in profiles() else []
    others = {other: set(profile.ranked_words.split()) for other, profile in profiles().items()}
    return {
        other: frozenset(own[:_MARKER_RANK]) - words
        for other, words in others.items()
        if other != tag and len(words.intersection(own)) >= _MIN_SHARED_WORDS
    }
