"""Some texts as one run of tokens, with what the n-gram model makes of each as it stands."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.model.ngrams import ABSENT, RAREST_LOG_PROB
from foreword.model.pack import Pack
from foreword.text.tokens import START, Run, token_run

Numbers = NDArray[Any]

GAP = " "  # The key of a place that cuts the model's history.
# Before each text and after the last, so that no window around a word reaches into another text.
_MARGIN = Run([0] * 5, [0] * 5, [GAP] * 4 + [START], [GAP] * 5)
_GAP_ROW, _START_ROW = 0, 4
_NEAR_TOKENS = 30
_MISSPELLING_LOG_PROB = np.float32(-12)  # About that of a common word and one slip.


class Reading:
    """Invariant: nothing about a token depends on another text, so batches may be cut anywhere.

    The arrays have a place for each of `run`'s rows, and for a gap and a START after each END.
    """

    def __init__(self, pack: Pack, texts: Sequence[str]) -> None:
        vocabulary = pack.vocabulary
        self.texts, self.run = texts, Run([], [], [], [])
        sizes = []
        for text in [*texts, ""]:
            run = token_run(text, pack.abbreviations)
            sizes.append(len(_MARGIN.keys) + len(run.keys))
            for column, margin, more in zip(self.run, _MARGIN, run, strict=True):
                column += margin + more  # type: ignore[operator]
        distinct = list(set(self.run.keys))
        by_key = dict(zip(distinct, vocabulary.ids(distinct).tolist(), strict=True))
        ids = np.fromiter(map(by_key.__getitem__, self.run.keys), np.int64)
        # Code, a link or a misspelling may stand for any kind of word.
        ids[ids == vocabulary.unknown] = ABSENT
        stops = np.flatnonzero(ids == vocabulary.end)
        spreads = 1 + 2 * (ids == vocabulary.end)
        self.rows = np.arange(len(ids)).repeat(spreads)
        self.numbers = np.arange(len(sizes)).repeat(sizes).take(self.rows)  # Of each one's text.
        stops += 2 * np.arange(len(stops))
        self.rows[stops + 1], self.rows[stops + 2] = _GAP_ROW, _START_ROW
        self.ids = ids.take(self.rows)
        initials = map(itemgetter(0), self.run.written)
        self.is_lower = np.fromiter(map(str.islower, initials), bool).take(self.rows)
        self.is_known = self.ids != ABSENT
        self.log_probs = np.maximum(pack.ngrams.score(self.ids)[0], RAREST_LOG_PROB) * self.is_known
        self.unigrams = np.maximum(pack.ngrams.unigram_log_probs.take(self.ids), RAREST_LOG_PROB)
        self._as_typed = np.where(self.is_known, self.log_probs, _MISSPELLING_LOG_PROB)
        # How much likelier each token is here than anywhere.
        self.lift = (self.log_probs - self.unigrams) * self.is_known

    def span(self, at: int, after: int) -> tuple[int, int, int]:
        """Return the number of some places' text, and where they start and end in it."""
        start, end = self.run.starts[self.rows[at]], self.run.ends[self.rows[after - 1]]
        return int(self.numbers[at]), start, end

    def log_prob(self, at: Numbers, after: Numbers) -> Numbers:
        """Return the log probability of the one or two tokens from each place up to another."""
        second = np.where(after - at > 1, self._as_typed.take(at + 1), 0)
        log_probs: Numbers = self._as_typed.take(at) + second
        return log_probs

    def places_of(self, rows: Sequence[int]) -> Numbers:
        """Return the places of some of the run's rows."""
        return np.maximum.accumulate(self.rows).searchsorted(rows)

    def has_space_after(self, at: int) -> bool:
        """Tell whether one space, and nothing else, parts a token from the next."""
        row, text = int(self.rows[at]), self.texts[int(self.numbers[at])]
        return text[self.run.ends[row] : self.run.starts[row + 1]] == " "

    def misspellings_near(self, at: Numbers) -> Numbers:
        """Count the unknown words in lower case around some tokens."""
        totals = np.concatenate([[0], np.cumsum(self.is_lower & ~self.is_known)])
        first = np.maximum(at - _NEAR_TOKENS, self.numbers.searchsorted(self.numbers[at]))
        last = np.minimum(at + _NEAR_TOKENS, self.numbers.searchsorted(self.numbers[at], "right"))
        return totals[last] - totals[first]  # type: ignore[no-any-return]

    def pair_uses(self, at: Numbers) -> Numbers:
        """Count how often their texts have some tokens beside one of the same neighbours."""
        pairs = (self.numbers << 42) + (self.ids + 1 << 21) + np.roll(self.ids, -1) + 1
        ordered, wanted = np.sort(pairs), pairs[[at, at - 1]]
        counts = ordered.searchsorted(wanted, "right") - ordered.searchsorted(wanted)
        return np.maximum(*counts)  # type: ignore[no-any-return]
