"""How common each word is in the language at large, from several lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from foreword.text.tokens import fold

# A form that no list has seen is taken for an inflection of a word that is a few letters shorter.
_LONGEST_ENDING = 4
_SHORTEST_STEM = 3
_INFLECTION_SHARE = 0.02
_UNSEEN_STEM = 1e-9
_MOST_IF_UNSEEN = 5e-8


def blend(lists: Iterable[tuple[Iterable[tuple[str, float]], float]]) -> dict[str, float]:
    """Return the weighted mean of the lists' frequencies, by folded word."""
    blended: defaultdict[str, float] = defaultdict(float)
    weights = 0.0
    for entries, weight in lists:
        counts = [(word, count) for word, count in entries if " " not in word]
        scale = weight / sum(count for _, count in counts)
        weights += weight
        for word, count in counts:
            blended[fold(word)] += count * scale
    return {word: frequency / weights for word, frequency in blended.items()}


def guess(word: str, frequencies: Mapping[str, float]) -> float:
    """Return a frequency for a word that has none."""
    ends = range(len(word) - 1, max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM) - 1, -1)
    stem = next(
        (frequencies[word[:end]] for end in ends if word[:end] in frequencies), _UNSEEN_STEM
    )
    return min(stem * _INFLECTION_SHARE, _MOST_IF_UNSEEN)
