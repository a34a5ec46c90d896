"""Find compounds that were written apart: `terminal vindue` for `terminalvindue`.

Two nouns in a row are nearly always such a fault, but a pack knows no word classes, and its
n-grams are too thin to tell a rare pair from a wrong one. So a logistic model weighs what the pack
does know: how much likelier each word is as part of a compound than by itself, whether the joined
word or the pair has been seen, and whether the first word can end a sentence, as nouns can.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.lexicon import FIRST_PATTERN_BIT, Flag
from foreword.spell.checking import Speller
from foreword.spell.findings import WRONG_WORD, Finding
from foreword.spell.reading import GAP, Reading
from foreword.text.tokens import END, START, normal

# Fitted by tests/benchmarks/fit_joins.py, which also shows what each `join_bar` costs.
WEIGHTS = {
    "bias": -2.55,
    "first": -0.71,
    "first_is_common": -0.18,
    "second": -0.38,
    "second_is_common": -1.9,
    "head": 0.43,
    "end": 0.48,
    "may_join": -2.39,
    "first_is_no_word": 0.37,
    "whole_is_listed": 2.19,
    "whole_is_seen": 0.2,
    "whole_odds": 0.66,
    "pair_lift": -0.45,
    "first_is_choosy": -1.08,
    "first_stops": 0.77,
    "second_stops": 0.29,
    "first_fits": -1.37,
    "second_fits": 0.24,
    "next_fits": -0.12,
    "first_is_adjective": -1.38,
    "before_stops": -0.03,
}
_DEFAULT_BAR = 3.0
_SHORTEST_HALF = 3
_RAREST = -18.0
_BEGIN, _END = int(Flag.BEGIN), int(Flag.END)


class Pair(NamedTuple):
    text: int
    start: int
    end: int
    before: str
    first: str
    second: str
    after: str


class _Word(NamedTuple):
    id: int
    flags: int
    head_log_prob: float
    end_log_prob: float
    is_adjective: bool


class Joins:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._pack = speller, speller.pack
        self._bar = self._pack.language.weights.get("join_bar", _DEFAULT_BAR)
        self._flags = lru_cache(maxsize=30_000)(self._pack.lexicon.flags)
        self._word = lru_cache(maxsize=30_000)(self._describe)

    def find(self, reading: Reading) -> Iterator[tuple[int, Finding]]:
        """Yield each split compound, with the number of its text."""
        if not self._speller.compounds.is_active or not (pairs := self.pairs(reading)):
            return
        scores = sum(WEIGHTS[name] * value for name, value in self.features(pairs).items())
        for place in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > self._bar)]:
            number, start, end, *_ = pairs[place]
            written = normal(reading.texts[number][start:end])
            if joined := self.joined(*written.split()):
                yield number, Finding(start, end, written, WRONG_WORD, (joined,))

    def joined(self, first: str, second: str) -> str | None:
        """Return two words as one, if that may be offered."""
        word = first + (second if first.isupper() else second.lower())
        # Where three like letters would meet, some languages write two.
        if first[-2:] == second[0] * 2 and not self._speller.accepts(word):
            word = word[: len(first) - 1] + word[len(first) :]
        return word if self._speller.accepts(word) and self._speller.may_offer(word) else None

    def pairs(self, reading: Reading) -> list[Pair]:
        """Return the neighbouring words that could be one."""
        found, keys, written = [], reading.run.keys, reading.run.written
        rows = [*compress(count(), map(self._may_join, keys, keys[1:]))]
        for row, at in zip(rows, reading.places_of(rows).tolist(), strict=True):
            # A capital on the second word alone marks a name, as in `byen Roskilde`.
            is_name = (
                not written[row + 1][0].islower() and not "".join(written[row : row + 2]).isupper()
            )
            if reading.has_space_after(at) and not is_name:
                before, first, second, after = keys[row - 1 : row + 3]
                before, after = START if before == END else before, END if after == GAP else after
                found.append(Pair(*reading.span(at, at + 2), before, first, second, after))
        return found

    def features(self, pairs: Sequence[Pair]) -> dict[str, NDArray[np.float64]]:
        pack, vocabulary = self._pack, self._pack.vocabulary
        rows = [
            (*map(self._word, pair[3:]), self._word(pair.first + pair.second)) for pair in pairs
        ]
        table = np.array(rows).T
        before, first, second, after, whole = table[0].astype(np.int64)
        flags = table[1].astype(np.int64)
        is_seen = whole != vocabulary.unknown
        stop = np.full(len(pairs), vocabulary.end)

        def alone(ids: NDArray[np.int64]) -> NDArray[np.float32]:
            log_probs = pack.ngrams.unigram_log_probs[ids]
            return np.where(ids == vocabulary.unknown, _RAREST, log_probs.clip(_RAREST))

        lift = pack.ngrams.lifts
        pair_lift = lift(first, second)
        odds = alone(whole) - alone(first) - alone(second) - pair_lift
        return {
            "bias": np.ones(len(pairs)),
            "first": alone(first),
            "first_is_common": (alone(first) + 8).clip(0),
            "second": alone(second),
            "second_is_common": (alone(second) + 8).clip(0) * ~is_seen,
            "head": table[2, 1],
            "end": table[3, 2],
            "may_join": (flags[1] & _BEGIN > 0) & (flags[2] & _END > 0),
            "first_is_no_word": flags[1] & pack.region == 0,
            "whole_is_listed": flags[4] & pack.region > 0,
            "whole_is_seen": is_seen,
            "whole_odds": is_seen * odds.clip(-8, 8),
            "pair_lift": pair_lift.clip(0),
            "first_is_choosy": pair_lift.clip(None, 0),
            "first_stops": lift(first, stop),
            "second_stops": lift(second, stop),
            "first_fits": lift(before, first),
            "second_fits": lift(before, second),
            "next_fits": lift(second, after),
            "first_is_adjective": table[4, 1],
            "before_stops": lift(before, stop),
        }

    def _may_join(self, first: str, second: str) -> bool:
        if len(first) < _SHORTEST_HALF or len(second) < _SHORTEST_HALF:
            return False  # Short words make longer ones by chance.
        has_roles = self._flags(first) & _BEGIN and self._flags(second) & _END
        return bool(has_roles) or first + second in self._pack.vocabulary

    def _describe(self, key: str) -> _Word:
        compounds = self._speller.compounds
        flags = self._flags(key) % (1 << FIRST_PATTERN_BIT)  # Small enough to be a float.
        id = self._pack.vocabulary.id(key)
        endings = self._pack.language.superlative_endings
        is_adjective = any(
            self._pack.lexicon.flags(key + end) & self._pack.region for end in endings
        )
        head, end = compounds.head_log_prob(key), compounds.end_log_prob(key)
        return _Word(id, flags, head, end, is_adjective)
