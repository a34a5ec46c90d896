"""Weigh, cheaply, whether an unknown word is a slip for a common one.

This runs for every unknown name in a text, so it ranks no fixes and reads no context. It finds
the common words within two edits that start with the same letter, and scores the likeliest by
a logistic model of how slips differ from names: they drop and swap letters of common words,
while names are short and differ at the end.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import mul

from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.spell.candidates import CommonWords
from foreword.spell.pairs import CommonPairs

Features = dict[str, float]

# Fitted by tests/benchmarks/fit_slips.py.
WEIGHTS = {
    "bias": 0.02,
    "length": 0.5,
    "seen": -2.55,
    "foreign_letter": -1.17,
    "final_vowel": -1.18,
    "frequency": 0.33,
    "two_edits": -1.33,
    "two_edits_length": 0.13,
    "swapped": 1.22,
    "doubled": 0.25,
    "dropped": 1.53,
    "vowels_only": 0.3,
    "first_letter": -0.99,
    "last_letter": -0.75,
}
_COMMON_LOG_PROB = -14.5  # About once in two million words.
_SHORTEST_PAIR = 5  # Many shorter names are two words by chance.
_TWO_EDITS_FROM = 7  # Any shorter word is two edits from something.
_CERTAIN = 10.0
_SEEN = int(Flag.SEEN)
_NO_VOWELS = str.maketrans("", "", "aeiouyåäæöø")


class Slips:
    def __init__(self, pack: Pack, pairs: CommonPairs) -> None:
        self._pack, self._pairs = pack, pairs
        self._common = CommonWords(pack, _COMMON_LOG_PROB)
        self.log_odds = lru_cache(maxsize=20_000)(self._log_odds)

    def _log_odds(self, key: str, stem: str = "") -> float:
        """Return the log odds that a folded word is a slip, for any word but its `stem`."""
        # Only an apostrophe is missing. Before an s, it may as well be the plural of a name.
        contractions = (f"{key[:-size]}'{key[-size:]}" for size in (1, 2))
        if not key.endswith("s") and any(word in self._pack.vocabulary for word in contractions):
            return _CERTAIN
        if len(key) >= _SHORTEST_PAIR and any(self._pairs.within(key)):  # `Atleast`
            return _CERTAIN
        features = self.features(key, stem)
        return _score(features) if features else -_CERTAIN

    def sounds_common(self, key: str) -> bool:
        """Tell whether a folded word sounds like a common one that is no name, and looks it too."""
        from rapidfuzz.distance import OSA

        words = map(self._pack.vocabulary.spelling, self._common.sounding_like(key))
        return any(word.islower() and 0 < OSA.distance(key, word) <= 2 for word in words)

    def features(self, key: str, stem: str = "") -> Features:
        """Describe a folded word beside its likeliest neighbour; empty if it has none."""
        vocabulary, log_probs = self._pack.vocabulary, self._pack.ngrams.unigram_log_probs
        rivals = [
            _compare(key, word, edits) | {"frequency": min(float(log_probs[id]), -7) + 11}
            for word, edits in self._neighbours(key)
            if word not in (key, stem) and vocabulary.offered[id := vocabulary.id(word)]
        ]
        if not rivals:
            return {}
        return max(rivals, key=_score) | {
            "bias": 1,
            "seen": bool(self._pack.lexicon.flags(key) & _SEEN),
            "foreign_letter": bool(key.strip(self._pack.language.letters + "'")),
            "final_vowel": key[-1] in "aiou",
        }

    def _neighbours(self, key: str) -> Iterator[tuple[str, int]]:
        vocabulary = self._pack.vocabulary
        most = 2 if len(key) >= _TWO_EDITS_FROM else 1
        if ids := self._common.near(key, most):
            from rapidfuzz.distance import OSA

            for word in map(vocabulary.token, ids):
                if (edits := OSA.distance(key, word)) <= most:
                    yield word, edits
        for word in vocabulary.among((key[1:], key[1::-1] + key[2:])):
            yield word, 1


def _compare(key: str, word: str, edits: int) -> Features:
    length = min(len(key), 11) - 6
    return {
        "length": length,
        "two_edits": edits - 1,
        "two_edits_length": (edits - 1) * length,
        "swapped": sorted(key) == sorted(word),
        "doubled": _undoubled(key) == _undoubled(word),
        "dropped": len(key) < len(word),
        "vowels_only": key.translate(_NO_VOWELS) == word.translate(_NO_VOWELS),
        "first_letter": key[0] != word[0],
        "last_letter": key[-1] != word[-1],
    }


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _score(features: Features) -> float:
    return sum(map(mul, map(WEIGHTS.__getitem__, features), features.values()))  # type: ignore[no-any-return]
