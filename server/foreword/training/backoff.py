"""A backoff model in floating point: what smoothing makes, and mixing and pruning work on.

P(word | history) is the stored probability if the n-gram is listed, and otherwise the history's
backoff weight times P(word | the history without its first word). Invariant: every listed
n-gram's context is listed too.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.model.ngrams import ABSENT, Level
from foreword.model.pack import Pack
from foreword.text.tokens import END, START, UNKNOWN
from foreword.training.index import Column, Keys, NgramIndex, pick, sums

Floats = NDArray[np.floating[Any]]

_ROUNDING = 1e-6  # Less probability than this is within the error of 32-bit logarithms.


class MissingContextError(ForewordError):
    """An n-gram was given without the n-gram made of its first words."""

    def __init__(self, order: int, row: int) -> None:
        super().__init__(f"the first words of a {order}-gram are not listed as a {order - 1}-gram")
        self.order, self.row = order, row


def word_list(tokens: Iterable[str]) -> list[str]:
    """Return a model's vocabulary: the tokens and the marks that every model needs, sorted."""
    return sorted({*tokens, START, END, UNKNOWN})


def log(values: Floats) -> NDArray[np.float32]:
    with np.errstate(divide="ignore"):
        return np.log(values).astype(np.float32, copy=False)


def level(keys: Keys, log_probs: Floats) -> Level:
    """Return a level whose backoff weights, all one, are yet to be set."""
    return Level(keys, log_probs.astype(np.float32, copy=False), np.zeros(len(keys), np.float32))


@dataclass(frozen=True)
class BackoffModel:
    words: list[str]  # Sorted; a word's id is its position.
    levels: list[Level]

    @classmethod
    def from_ngrams(
        cls, words: Sequence[str], orders: Iterable[tuple[Column, Floats, Floats]]
    ) -> BackoffModel:
        """Make a model from each order's rows of ids, log probabilities and log backoff weights.

        Neither the words nor the rows need be sorted, but each word must have a unigram.
        """
        ids = np.argsort(sorted(range(len(words)), key=words.__getitem__)).astype(np.int32)
        index = NgramIndex(len(words), [])
        levels = []
        for order, (rows, log_probs, log_backoffs) in enumerate(orders, 1):
            keys = index.keys_of([ids[column] for column in rows.T])
            if (keys < 0).any():
                raise MissingContextError(order, int(np.argmax(keys < 0)))
            keys, first = np.unique(keys, return_index=True)
            index.keys.append(keys)
            levels.append(level(keys, log_probs[first]))
            levels[-1].log_backoffs[:] = log_backoffs[first]
        return cls(sorted(words), levels)

    @classmethod
    def of(cls, pack: Pack) -> BackoffModel:
        """Return a pack's model, unpacked."""
        words = list(map(pack.vocabulary.token, range(len(pack.vocabulary))))
        return cls(words, pack.ngrams.levels())

    @classmethod
    def from_frequencies(cls, frequencies: Mapping[str, float]) -> BackoffModel:
        """Make a unigram model of folded words' frequencies, on any scale."""
        words = sorted(frequencies)
        shares = np.array([frequencies[word] for word in words], np.float64)
        return cls(words, [level(np.arange(len(words)), log(shares / shares.sum()))])

    @property
    def order(self) -> int:
        return len(self.levels)

    @cached_property
    def index(self) -> NgramIndex:
        return NgramIndex(len(self.words), [level.keys for level in self.levels])

    @property
    def ngram_count(self) -> int:
        """The number of n-grams longer than a word."""
        return sum(len(level.keys) for level in self.levels[1:])

    def frequencies(self) -> dict[str, float]:
        """Return each word's unigram probability."""
        return dict(zip(self.words, np.exp(self.levels[0].log_probs).tolist(), strict=True))

    def ids(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Return the words' ids, or ABSENT."""
        ids = {word: position for position, word in enumerate(self.words)}
        return np.array([ids.get(word, ABSENT) for word in words], np.int32)

    def contexts(self, history: Sequence[Column]) -> list[Keys]:
        """Return the rows of the history's last word, its last two words, and so on."""
        depth = min(len(history), self.order - 1)
        return [self.index.find(history[-length:]) for length in range(1, depth + 1)]

    def log_probs(self, columns: Sequence[Column]) -> Floats:
        """Return log P(last word | the words before it) for each n-gram."""
        return self.log_probs_after(self.contexts(columns[:-1]), columns[-1])

    def log_probs_after(self, contexts: Sequence[Keys], words: Column) -> Floats:
        result = self.levels[0].log_probs[words]
        for order, rows in enumerate(contexts, 2):
            result = result + pick(self.levels[order - 2].log_backoffs, rows, 0)
            found = self.index.extend(order, rows, words)
            result = pick(self.levels[order - 1].log_probs, found, result)
        return result

    def lower_probs(self, order: int) -> Floats:
        """Return, for each n-gram of an order, its word's probability after a shorter history."""
        result = np.empty(self.index.count(order), np.float32)
        for rows, columns in self.index.blocks(order):
            result[rows] = np.exp(self.log_probs(columns[1:]))
        return result

    def context_sums(self, order: int, values: Floats) -> Floats:
        """Add up a value of each n-gram of an order, by context."""
        return sums(self.index.contexts(order), values, self.index.count(order - 1))

    def context_probs(self) -> Iterator[Floats]:
        """Yield how likely the n-grams of each order are as a history, unigrams first."""
        probs = np.exp(self.levels[0].log_probs)
        start, end = self.ids([START, END])
        if ABSENT not in (start, end):
            probs[start] = probs[end]  # As many sentences start as end.
        for order in range(2, self.order + 1):
            yield probs
            probs = probs[self.index.contexts(order)] * np.exp(self.levels[order - 1].log_probs)
        yield probs

    def normalise(self) -> BackoffModel:
        """Set the backoff weights so that every distribution sums to one; return the model."""
        unigrams = self.levels[0].log_probs
        unigrams -= np.log(np.exp(unigrams).sum(dtype=np.float64))
        for order in range(2, self.order + 1):
            log_probs = self.levels[order - 1].log_probs
            listed = self.context_sums(order, np.exp(log_probs))
            room = 1 - self.context_sums(order, self.lower_probs(order))
            # Where the lower order has nothing left to give, or the listed words have taken
            # more than all, they are scaled instead.
            crowded = (room < _ROUNDING) | (listed > 1)
            left = np.where(crowded, _ROUNDING, 1 - listed)
            self.levels[order - 2].log_backoffs[:] = log(left / np.maximum(room, _ROUNDING))
            if crowded.any():
                scales = log(np.where(crowded & (listed > 0), listed, 1))
                log_probs -= scales[self.index.contexts(order)]
        return self

    def renamed(self, names: Mapping[str, str | None]) -> BackoffModel:
        """Return the model with words renamed: those given one name merge, None drops a word."""
        new_names = [names.get(word, word) for word in self.words]
        words = sorted({name for name in new_names if name is not None})
        ids = {word: position for position, word in enumerate(words)}
        table = np.array([ABSENT if name is None else ids[name] for name in new_names], np.int32)
        index = NgramIndex(len(words), [])
        levels = []
        # Merged histories count in proportion to their probability.
        weights: Floats = np.ones(1)
        merged_weights: Floats = np.ones(1)
        for order, (old, probs) in enumerate(
            zip(self.levels, self.context_probs(), strict=True), 1
        ):
            keys = index.keys_of([table[column] for column in self.index.columns(order)])
            kept = keys >= 0
            keys, rows = np.unique(keys[kept], return_inverse=True)
            index.keys.append(keys)
            joint = (weights[self.index.contexts(order)] * np.exp(old.log_probs))[kept]
            totals = merged_weights[index.contexts(order)]
            levels.append(level(keys, log(sums(rows, joint, len(keys)) / totals)))
            weights = np.maximum(probs.astype(np.float64), 1e-30)
            merged_weights = sums(rows, weights[kept], len(keys))
        return BackoffModel(words, levels).normalise()
