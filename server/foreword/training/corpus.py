"""Tokenised text of any size, kept as numbers in a temporary file."""

import tempfile
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, repeat

import numpy as np
from numpy.typing import NDArray

from foreword.text.tokens import END, START, UNKNOWN, fold

Ids = NDArray[np.int32]

_SENTENCES_PER_PASSAGE = 50_000
START_ID, END_ID = 0, 1


@dataclass(frozen=True)
class Passage:
    """Whole sentences, each between START and END, as positions in a list of forms.

    It is cheap to send from one process to another, which lists of strings are not.
    """

    forms: list[str]
    ids: Ids

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> Passage:
        numbers = numbering()
        kept = [sentence for sentence in sentences if sentence]
        lengths = np.fromiter(map(len, kept), np.int64, len(kept))
        words = np.fromiter(map(numbers.__getitem__, chain.from_iterable(kept)), np.int32)
        ends = np.cumsum(lengths)
        places = np.column_stack([ends - lengths, ends]).ravel()
        marks = np.tile([START_ID, END_ID], len(kept))
        return cls(list(numbers), np.insert(words, places, marks))


class Corpus:
    """Sentences in their original order and case. Memory grows only with the vocabulary."""

    def __init__(self, sentences: Iterable[Sequence[str]] = ()) -> None:
        # The file has no name, so the text cannot outlive the process.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._numbers = numbering()
        self._folded = list(self._numbers)
        self._lengths: list[int] = []
        self.add(sentences)

    def __len__(self) -> int:
        """Return the number of tokens, the marks around each sentence included."""
        return sum(self._lengths)

    @property
    def forms(self) -> list[str]:
        """Every token, in each case in which it occurs."""
        return list(self._numbers)

    def add(self, sentences: Iterable[Sequence[str]]) -> None:
        remaining = iter(sentences)
        while batch := list(islice(remaining, _SENTENCES_PER_PASSAGE)):
            self.add_passage(Passage.of(batch))

    def add_passage(self, passage: Passage) -> None:
        if len(passage.ids):
            numbers = np.fromiter(map(self._numbers.__getitem__, passage.forms), np.int32)
            self._folded += map(fold, islice(self._numbers, len(self._folded), None))
            self._file.seek(4 * len(self))
            self._file.write(numbers[passage.ids].tobytes())
            self._lengths.append(len(passage.ids))

    def extend(self, other: Corpus) -> None:
        forms = list(other._numbers)
        for ids in other._chunks():
            self.add_passage(Passage(forms, ids))

    def frequencies(self) -> Counter[str]:
        """Count each folded token."""
        return _totals(self._folded, self._chunks())

    def spellings(self) -> Counter[str]:
        """Count each cased form, except at a sentence's start, where case says nothing."""
        return _totals(self.forms, (ids[1:][ids[:-1] != START_ID] for ids in self._chunks()))

    def pairs(self) -> Counter[str]:
        """Count pairs of cased forms, joined by a space. Those seen once in a chunk are skipped."""
        forms = self.forms
        counts: Counter[str] = Counter()
        for ids in self._chunks():
            joined = ids[:-1].astype(np.int64) * len(forms) + ids[1:]
            keys, seen = np.unique(joined, return_counts=True)
            for key, uses in zip(keys[seen > 1].tolist(), seen[seen > 1].tolist(), strict=True):
                counts[f"{forms[key // len(forms)]} {forms[key % len(forms)]}"] += uses
        return counts

    def encoded(self, words: Sequence[str], *, hide_first: bool = False) -> Iterator[Ids]:
        """Yield runs of whole sentences as positions in `words`; any other word is UNKNOWN.

        With `hide_first`, so is the first occurrence of every word.
        """
        ids = {word: position for position, word in enumerate(words)}
        unknown = ids.get(UNKNOWN, -1)
        table = np.fromiter(map(ids.get, self._folded, repeat(unknown)), np.int32)
        seen = np.zeros(len(words), bool)
        seen[[ids[START], ids[END]]] = True
        for chunk in self._chunks():
            encoded = table[chunk]
            if hide_first:
                present, first = np.unique(encoded, return_index=True)
                encoded[first[~seen[present]]] = unknown
                seen[present] = True
            yield encoded

    def ngrams(self, words: Sequence[str], order: int) -> Ids:
        """Return a row for each token to predict: its history, padded with -1, and itself."""
        start = words.index(START)
        parts = [windows(ids, order, start, padding=-1) for ids in self.encoded(words)]
        return np.concatenate([np.empty((0, order), np.int32), *parts])

    def split(self, held_out_tokens: int) -> tuple[Corpus, Corpus]:
        """Return the rest and a held-out part, cut in a few evenly spaced pieces.

        Long pieces stand for unseen text better than scattered sentences, whose neighbours
        share their rare words.
        """
        rest, held_out = Corpus(), Corpus()
        forms = self.forms
        pieces = min(held_out_tokens // 200 + 1, 10)
        period = len(self) / pieces
        offset = 0
        for ids in self._chunks():
            is_start = ids == START_ID
            phase = (offset + np.flatnonzero(is_start)) % period
            held = (phase >= period - held_out_tokens / pieces)[np.cumsum(is_start) - 1]
            for corpus, part in ((rest, ids[~held]), (held_out, ids[held])):
                used = np.bincount(part, minlength=len(forms)) > 0
                names = [forms[number] for number in np.flatnonzero(used).tolist()]
                corpus.add_passage(Passage(names, (np.cumsum(used, dtype=np.int32) - 1)[part]))
            offset += len(ids)
        return rest, held_out

    def _chunks(self) -> Iterator[Ids]:
        """Yield the passages, small ones joined, since each chunk has a fixed cost."""
        start = end = 0
        for position, length in enumerate(self._lengths, 1):
            end += length
            if end - start >= 2_000_000 or position == len(self._lengths):
                self._file.seek(4 * start)
                yield np.frombuffer(self._file.read(4 * (end - start)), np.int32)
                start = end


def _totals(names: list[str], chunks: Iterable[Ids]) -> Counter[str]:
    """Count the names that occur, given runs of their positions. A name may be listed twice."""
    counts = np.zeros(len(names), np.int64)
    for ids in chunks:
        counts += np.bincount(ids, minlength=len(names))
    totals: dict[str, int] = {}
    for name, seen in zip(names, counts.tolist(), strict=True):
        if seen:
            totals[name] = totals.get(name, 0) + seen
    return Counter(totals)


def windows(ids: Ids, order: int, start: int, padding: int) -> Ids:
    """Return the n-gram that ends at each token but START, padded before its sentence's START."""
    ends = np.flatnonzero(ids != start)
    rows = np.empty((len(ends), order), np.int32, order="F")
    outside = np.zeros(len(ends), bool)
    for back in range(order):
        column = rows[:, order - 1 - back]
        column[:] = ids.take(ends - back, mode="clip")
        column[outside] = padding
        outside |= column == start
    return rows


def numbering() -> defaultdict[str, int]:
    """Return a dictionary that gives each new key the next number."""
    return defaultdict(count(2).__next__, {START: START_ID, END: END_ID})
