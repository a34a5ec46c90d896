"""Find n-grams among the sorted keys of a model's levels.

An n-gram's key is `row of its context in the level below * vocabulary size + last word`. The
empty context is row 0 of a level 0. N-grams are passed as columns: one array for each place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.model.ngrams import ABSENT

Keys = NDArray[np.int64]
Column = NDArray[np.integer[Any]]


_BLOCK = 1 << 19  # Rows handled at a time, so that temporary arrays stay small.


@dataclass(frozen=True)
class NgramIndex:
    size: int
    keys: list[Keys]

    def count(self, order: int) -> int:
        return len(self.keys[order - 1]) if order else 1

    def contexts(self, order: int) -> Keys:
        """Return each n-gram's context, as a row of the level below."""
        return self.keys[order - 1] // self.size

    def columns(self, order: int, rows: slice | Column = slice(None)) -> list[Column]:
        """Return the words of a level's n-grams."""
        columns: list[Column] = []
        for keys in reversed(self.keys[:order]):
            rows, words = np.divmod(keys[rows], self.size)
            columns.insert(0, words)
        return columns

    def blocks(self, order: int) -> Iterator[tuple[slice, list[Column]]]:
        """Yield a level's rows with their words, a block at a time."""
        for first in range(0, self.count(order), _BLOCK):
            rows = slice(first, first + _BLOCK)
            yield rows, self.columns(order, rows)

    def keys_of(self, columns: Sequence[Column]) -> Keys:
        """Return the n-grams' keys, which are negative if the context or the word is ABSENT."""
        return self._join(self.find(columns[:-1]) if len(columns) > 1 else 0, columns[-1])

    def find(self, columns: Sequence[Column]) -> Keys:
        """Return each n-gram's row, or ABSENT."""
        rows = columns[0].astype(np.int64)
        for order, words in enumerate(columns[1:], 2):
            rows = self.extend(order, rows, words)
        return rows

    def extend(self, order: int, contexts: Keys, words: Column) -> Keys:
        """Return the rows in level `order` of contexts followed by words, or ABSENT."""
        keys, wanted = self.keys[order - 1], self._join(contexts, words)
        if not len(keys):
            return np.full(len(wanted), ABSENT)
        rows = _search(keys, wanted)
        return np.where(keys.take(rows, mode="clip") == wanted, rows, ABSENT)

    def _join(self, contexts: Keys | int, words: Column) -> Keys:
        return np.where(words == ABSENT, ABSENT, contexts * self.size + words.astype(np.int64))


def pick(values: NDArray[Any], rows: Keys, default: Any) -> NDArray[Any]:
    """Return `values[rows]`, with `default` where a row is ABSENT."""
    if not len(values):
        return np.broadcast_to(default, rows.shape).astype(values.dtype)
    picked: NDArray[Any] = np.where(rows == ABSENT, default, values[rows])
    return picked


def sums(groups: Column, values: NDArray[Any], group_count: int) -> NDArray[np.float64]:
    """Add up the values of each group."""
    return np.bincount(groups, values, group_count).astype(np.float64, copy=False)


def _search(keys: Keys, wanted: Keys) -> Keys:
    """Search in sorted order when the needles are scattered, which spares the cache."""
    if np.count_nonzero(wanted[1:] < wanted[:-1]) < len(wanted) // 8:
        return np.searchsorted(keys, wanted)
    ranks = np.argsort(wanted)
    rows = np.empty_like(ranks)
    rows[ranks] = np.searchsorted(keys, wanted[ranks])
    return rows
