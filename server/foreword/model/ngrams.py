"""A backoff n-gram model of any order, in sorted arrays that are read straight from the disk.

An n-gram's key is `context_row * vocabulary_size + word_id`, where `context_row` is the place of
its first words in the order below. Above the unigrams, an entry is one 64-bit number: the key, and
then a code for its probability and one for its backoff weight. So one binary search looks up any
batch of n-grams, and the words that follow a context lie side by side.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.tables import Tables

Ids = NDArray[np.int64]
LogProbs = NDArray[np.float32]

ABSENT = -1  # As a row: not listed. As a word of history: there is none.
RAREST_LOG_PROB = -30.0  # A floor for sums, since a model without smoothing has true zeros.

_PROBABILITY_BITS = 10
_BACKOFF_BITS = 8
_KEY_SHIFT = _PROBABILITY_BITS + _BACKOFF_BITS
_PROBABILITY_MASK = (1 << _PROBABILITY_BITS) - 1
_BACKOFF_MASK = (1 << _BACKOFF_BITS) - 1
_SORT_FROM = 2000  # A larger batch is searched for in order, which the processor's cache rewards.


class Level(NamedTuple):
    """The n-grams of one order, unquantised. The unigrams' keys are all the ids."""

    keys: Ids
    log_probs: LogProbs
    log_backoffs: LogProbs


class _Entries:
    """The quantised n-grams of one order above the first."""

    def __init__(self, tables: Tables, order: int) -> None:
        self._tables, self._name = tables, f"ngrams_{order}"
        self._log_probs: LogProbs = tables[f"{self._name}_probabilities"]
        self._log_backoffs: LogProbs = tables[f"{self._name}_backoffs"]

    @cached_property
    def entries(self) -> Ids:
        return self._tables[self._name]  # type: ignore[no-any-return]

    def find(self, keys: Ids) -> Ids:
        """Return each key's row, or ABSENT. No negative key is listed."""
        if keys.size < _SORT_FROM:
            rows = self.entries.searchsorted(keys << _KEY_SHIFT)
        else:
            flat = keys.ravel()
            by_key = flat.argsort()
            rows = np.empty(keys.shape, np.int64)
            rows.ravel()[by_key] = self.entries.searchsorted(flat[by_key] << _KEY_SHIFT)
        return np.where(self.entries.take(rows) >> _KEY_SHIFT == keys, rows, ABSENT)

    def log_probs(self, entries: Ids) -> LogProbs:
        return self._log_probs.take(entries >> _BACKOFF_BITS & _PROBABILITY_MASK)

    def log_backoffs(self, entries: Ids) -> LogProbs:
        return self._log_backoffs.take(entries & _BACKOFF_MASK)


class Followers:
    """The words that are listed after one context."""

    def __init__(self, level: _Entries, base: int, size: int, log_backoff: float) -> None:
        self.log_backoff = log_backoff
        self._level, self._base = level, base
        first, last = level.entries.searchsorted([base << _KEY_SHIFT, base + size << _KEY_SHIFT])
        # One entry too many, so that every search lands on one.
        self._entries = level.entries[first : last + 1]
        self._view = self._entries.data  # For one key, `bisect` is quicker than NumPy.

    def within(self, start: int, stop: int) -> tuple[Ids, LogProbs]:
        """Return the listed ids in a range, in order, and their log probabilities."""
        first = bisect_left(self._view, self._base + start << _KEY_SHIFT)
        last = bisect_left(self._view, self._base + stop << _KEY_SHIFT, first)
        entries = self._entries[first:last]
        return (entries >> _KEY_SHIFT) - self._base, self._level.log_probs(entries)

    def refine(self, ids: Ids, log_probs: LogProbs) -> LogProbs:
        """Return some words' log probabilities here, given those after the next shorter context."""
        keys = ids + self._base
        entries = self._entries.take(self._entries.searchsorted(keys << _KEY_SHIFT))
        refined = log_probs + self.log_backoff
        np.putmask(refined, entries >> _KEY_SHIFT == keys, self._level.log_probs(entries))
        return refined


class NgramModel:
    def __init__(self, tables: Tables) -> None:
        self.unigram_log_probs: LogProbs = tables["ngrams_1_probabilities"]
        self._unigram_log_backoffs: LogProbs = tables["ngrams_1_backoffs"]
        self.size = len(self.unigram_log_probs)
        self._higher: list[_Entries] = []
        while f"ngrams_{self.order + 1}" in tables:
            self._higher.append(_Entries(tables, self.order + 1))

    @staticmethod
    def quantise(levels: Sequence[Level]) -> dict[str, Any]:
        """Return the tables of a model."""
        tables: dict[str, Any] = {
            "ngrams_1_probabilities": levels[0].log_probs.astype(np.float32),
            "ngrams_1_backoffs": levels[0].log_backoffs.astype(np.float32),
        }
        for order, (keys, log_probs, log_backoffs) in enumerate(levels[1:], 2):
            # The last entry is a sentinel, so that every search lands on one.
            entries = np.append(keys.astype(np.int64) << _KEY_SHIFT, np.iinfo(np.int64).max)
            book, codes = _encode(log_probs, _PROBABILITY_BITS)
            entries[:-1] |= codes.astype(np.int64) << _BACKOFF_BITS
            tables[f"ngrams_{order}_probabilities"] = book
            book, codes = _encode(log_backoffs, _BACKOFF_BITS)
            entries[:-1] |= codes
            tables[f"ngrams_{order}_backoffs"] = book
            tables[f"ngrams_{order}"] = entries
        return tables

    @property
    def order(self) -> int:
        return len(self._higher) + 1

    def levels(self) -> list[Level]:
        """Return the model unpacked, to be mixed or exported."""
        found = [Level(np.arange(self.size), self.unigram_log_probs, self._unigram_log_backoffs)]
        for level in self._higher:
            rows = level.entries[:-1]
            found.append(Level(rows >> _KEY_SHIFT, level.log_probs(rows), level.log_backoffs(rows)))
        return found

    def score(self, texts: Ids) -> tuple[LogProbs, NDArray[np.int8]]:
        """Return each word's log probability after those before it, and the order that answered.

        The texts run along the last axis. ABSENT may pad them, and cuts the history.
        """
        rows = texts
        log_probs = self.unigram_log_probs.take(texts)
        orders = np.ones(texts.shape, np.int8)
        log_backoffs = self._unigram_log_backoffs.take(texts)
        for order, level in enumerate(self._higher[: texts.shape[-1] - 1], 2):
            contexts, words = rows[..., :-1], texts[..., order - 1 :]
            is_whole = (contexts | words) >= 0
            if not np.count_nonzero(is_whole):
                break
            rows = level.find(np.where(is_whole, contexts * self.size + words, ABSENT))
            entries, listed = level.entries.take(rows), rows >= 0
            answers = log_probs[..., order - 1 :]
            np.add(answers, log_backoffs[..., :-1], out=answers, where=is_whole)
            np.copyto(answers, level.log_probs(entries), where=listed)
            orders[..., order - 1 :][listed] = order
            log_backoffs = level.log_backoffs(entries)
        return log_probs, orders

    def log_probs(self, rows: Ids) -> LogProbs:
        """Return log P(a row's last word | the words before it) for each row."""
        return self.score(rows)[0][..., -1]

    def phrase_log_prob(self, ids: Sequence[int]) -> float:
        """Return the log probability of some words in a row, with no history before them."""
        return float(self.score(np.array(ids))[0].sum())

    def lifts(self, firsts: Ids, seconds: Ids) -> LogProbs:
        """Return the log of how much likelier each first word makes its second: 0 if ABSENT."""
        if not self._higher:
            return np.zeros(len(firsts), np.float32)
        level, is_pair = self._higher[0], (firsts | seconds) >= 0
        rows = level.find(firsts * self.size + seconds)
        listed = level.log_probs(level.entries.take(rows)) - self.unigram_log_probs.take(seconds)
        lifts = np.where(rows >= 0, listed, self._unigram_log_backoffs.take(firsts))
        return np.where(is_pair, lifts, np.float32(0))

    def followers(self, context: Sequence[int]) -> Followers | None:
        """Return what is listed after exactly this context, if the model has it."""
        row = int(context[0])
        log_backoff = self._unigram_log_backoffs[row]
        for level, word in zip(self._higher, context[1:], strict=False):
            key = row * self.size + int(word)
            row = int(level.entries.searchsorted(key << _KEY_SHIFT))
            if level.entries[row] >> _KEY_SHIFT != key:
                return None
            log_backoff = level.log_backoffs(level.entries[row])
        level = self._higher[len(context) - 1]
        return Followers(level, row * self.size, self.size, float(log_backoff))

    def successors(
        self, context: Sequence[int], start: int = 0, stop: int | None = None
    ) -> tuple[Ids, LogProbs, float]:
        """Return the ids in a range that are listed after exactly this context, in order, with
        their log probabilities and the context's log backoff weight."""
        if (followers := self.followers(context)) is None:
            return np.empty(0, np.int64), np.empty(0, np.float32), 0.0
        return *followers.within(start, self.size if stop is None else stop), followers.log_backoff

    def distribution(
        self, history: Sequence[int], start: int = 0, stop: int | None = None
    ) -> NDArray[np.float32]:
        """Return the probabilities of a range of ids after a history."""
        log_probs = self.unigram_log_probs[start:stop].copy()
        for length in range(1, min(len(history), self.order - 1) + 1):
            ids, listed, log_backoff = self.successors(history[-length:], start, stop)
            log_probs += log_backoff
            log_probs[ids - start] = listed
        return np.exp(log_probs, out=log_probs)


def _encode(values: LogProbs, bits: int) -> tuple[LogProbs, NDArray[np.uint16]]:
    """Return a code book and each value's code. Few distinct values, and zeros, stay exact."""
    size = 1 << bits
    book = np.unique(values)
    if len(book) > size:
        finite = book[np.isfinite(book)]
        # Half of the codes go where the values are dense, and half bound the worst error.
        dense = np.quantile(finite, np.linspace(0, 1, size // 2 - 1))
        even = np.linspace(finite[0], finite[-1], size // 2 - 1)
        book = np.unique(np.concatenate([dense, even, [0, -np.inf]]).astype(np.float32))
    codes = ((book[:-1] + book[1:]) / 2).searchsorted(values).astype(np.uint16)
    return np.pad(book, (0, size - len(book))), codes
