"""Read n-grams that were counted elsewhere.

See `count_tables` for the layouts.
"""

import tempfile
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.text.tokens import END, START, UNKNOWN, fold
from foreword.training.corpus import Ids
from foreword.training.count_tables import read_counts
from foreword.training.foreign import own_token
from foreword.training.stages import Advance, unwatched

_LINES_PER_BATCH = 200_000


class CountFiles:
    """The rows of some count files, kept as numbers in a temporary file."""

    def __init__(self, paths: Sequence[Path], advance: Advance = unwatched) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._batches = 0
        self.longest = 0
        for path in paths:
            rows = read_counts(path, advance)
            while batch := list(islice(rows, _LINES_PER_BATCH)):
                self._add(batch)
        self.forms = [own_token(word) for word in self._numbers]

    def spellings(self) -> Counter[str]:
        """Count each cased form, by the order and place in which it is commonest."""
        size = len(self.forms)
        totals: defaultdict[tuple[int, int], NDArray[np.float64]] = defaultdict(
            lambda: np.zeros(size)
        )
        for rows in self._rows():
            for place, column in enumerate(rows.T[:-1]):
                totals[rows.shape[1], place] += np.bincount(column, rows[:, -1], size)
        counts: Counter[str] = Counter()
        highest = np.max([np.zeros(size), *totals.values()], axis=0)
        for form, seen in zip(self.forms, highest.tolist(), strict=True):
            counts[form] += int(seen)
        return counts

    def frequencies(self) -> Counter[str]:
        """Count each folded token."""
        counts: Counter[str] = Counter()
        for form, seen in self.spellings().items():
            counts[fold(form)] += seen
        return counts

    def encoded(self, words: Sequence[str]) -> Iterator[tuple[Ids, NDArray[np.int64]]]:
        """Yield n-grams as positions in `words`, with their counts; any other word is UNKNOWN."""
        ids = {word: position for position, word in enumerate(words)}
        table = np.array([ids.get(fold(form), ids[UNKNOWN]) for form in self.forms], np.int32)
        for rows in self._rows():
            ngrams = table[rows[:, :-1]]
            before, after = ngrams[:, :-1], ngrams[:, 1:]
            crosses = (before == ids[END]) | ((after == ids[START]) & (before != ids[START]))
            within_sentence = ~crosses.any(axis=1)
            yield ngrams[within_sentence], rows[within_sentence, -1]

    def _add(self, batch: list[tuple[list[str], int]]) -> None:
        orders = defaultdict(list)
        for words, seen in batch:
            if seen:
                orders[len(words)].append([*map(self._numbers.__getitem__, words), seen])
        for order, rows in orders.items():
            np.save(self._file, np.array(rows, np.int64))
            self._batches += 1
            self.longest = max(self.longest, order)

    def _rows(self) -> Iterator[NDArray[np.int64]]:
        self._file.seek(0)
        for _ in range(self._batches):
            yield np.load(self._file)
