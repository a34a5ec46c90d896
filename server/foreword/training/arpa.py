"""Read and write the ARPA format, in which language model toolkits exchange backoff models.

After a header of `ngram N=COUNT` lines comes a section for each order, whose lines hold a
log10 probability, the words, and perhaps a log10 backoff weight.
"""

import math
import re
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import numpy as np

from foreword.errors import ForewordError
from foreword.store.files import open_atomically
from foreword.text.tokens import END, START, UNKNOWN
from foreword.training.backoff import BackoffModel, Floats, MissingContextError
from foreword.training.foreign import MARKS
from foreword.training.index import Column
from foreword.training.inputs import OPENERS, read_head, read_lines
from foreword.training.stages import Advance, unwatched

_LN_10 = math.log(10)
_ZERO = -99.0  # The format's stand-in for the logarithm of zero.
# The header and the first three 1-grams: every model has the three sentence and unknown markers.
_EXPORTED_HEAD = (
    r"\\data\\\n(?:ngram \d=\d+\n)+\n\\1-grams:\n(?:-?\d+\.\d{6}\t[^\t\n]+(?:\t-?\d+\.\d{6})?\n){3}"
)


def read_arpa(path: Path, advance: Advance = unwatched) -> BackoffModel:
    """Return the model in a file, with its words as they are written there."""
    return _Reader(path, advance).read()


def is_exported_arpa(path: Path) -> bool:
    """Tell whether `save_arpa` wrote the file. Other toolkits format their numbers differently."""
    try:
        return path.is_file() and bool(re.match(_EXPORTED_HEAD, read_head(path)))
    except ForewordError:
        return False


def save_arpa(model: BackoffModel, path: Path) -> None:
    """Write a model that only its owner can read, compressed if the name says so.

    An older file stays until it is complete.
    """
    with open_atomically(path, private=True) as raw:
        if opener := OPENERS.get(path.suffix.lower()):
            with opener(raw, "wb") as compressed:
                compressed.writelines(map(str.encode, _format_model(model)))
        else:
            raw.writelines(map(str.encode, _format_model(model)))


def _format_model(model: BackoffModel) -> Iterator[str]:
    yield "\\data\\\n"
    for order in range(1, model.order + 1):
        yield f"ngram {order}={model.index.count(order)}\n"
    words = np.array(model.words, object)
    for order, level in enumerate(model.levels, 1):
        yield f"\n\\{order}-grams:\n"
        for rows, columns in model.index.blocks(order):
            ngrams = map(" ".join, zip(*(words[column] for column in columns), strict=True))
            fields = [_numbers(np.minimum(level.log_probs[rows], 0)), ngrams]
            if order < model.order:
                fields.append(_numbers(level.log_backoffs[rows]))
            yield "".join("\t".join(line) + "\n" for line in zip(*fields, strict=True))
    yield "\n\\end\\\n"


def _numbers(logs: Floats) -> Iterator[str]:
    return map("{:.6f}".format, np.maximum(logs / _LN_10, _ZERO).tolist())


class _Reader:
    def __init__(self, path: Path, advance: Advance) -> None:
        self._path = path
        self._lines = read_lines(path, advance)
        self._number = 0
        self._line = ""
        self._ids: dict[str, int] = {}
        self._line_numbers = array("q")  # Of the section read last.

    def read(self) -> BackoffModel:
        while self._next("\\data\\") != "\\data\\":
            pass
        sizes: list[int] = []
        while size := re.fullmatch(rf"ngram\s+{len(sizes) + 1}\s*=\s*(\d{{1,15}})", self._next()):
            sizes.append(int(size[1]))
        if not sizes or not sizes[0]:
            self._fail("expected 'ngram 1=COUNT', with a count above zero")
        unigrams = self._section(1, sizes[0])

        def sections() -> Iterator[tuple[Column, Floats, Floats]]:
            yield unigrams
            for order, count in enumerate(sizes[1:], 2):
                yield self._section(order, count)

        try:
            model = BackoffModel.from_ngrams(list(self._ids), sections())
        except MissingContextError as error:
            self._number = self._line_numbers[error.row]
            self._fail(str(error))
        if self._line != "\\end\\":
            self._fail("expected \\end\\")
        return model

    def _section(self, order: int, count: int) -> tuple[Column, Floats, Floats]:
        if self._line != f"\\{order}-grams:":
            self._fail(f"expected \\{order}-grams:")
        ids, log_probs, log_backoffs = array("i"), array("f"), array("f")
        self._line_numbers = array("q")
        while not self._next().startswith("\\"):
            # Only spaces and tabs separate: a word may hold other white space.
            fields = [field for field in self._line.replace("\t", " ").split(" ") if field]
            if len(fields) - order not in (1, 2):
                self._fail(f"expected a log probability, {order} word(s) and perhaps a backoff")
            log_probs.append(self._logarithm(fields[0], most=0))
            log_backoffs.append(self._logarithm(fields[-1], 99) if fields[order + 1 :] else 0)
            ids.extend([self._id(word, order) for word in fields[1 : order + 1]])
            self._line_numbers.append(self._number)
        if len(log_probs) != count:
            self._fail(f"the header promises {count} {order}-grams, but there are {len(log_probs)}")
        for mark in (START, END, UNKNOWN):
            if mark not in self._ids:
                ids.append(self._id(mark, order))
                log_probs.append(-math.inf)
                log_backoffs.append(0)
        return np.asarray(ids).reshape(-1, order), np.asarray(log_probs), np.asarray(log_backoffs)

    def _logarithm(self, field: str, most: float) -> float:
        try:
            value = float(field)
        except ValueError:
            value = math.nan
        if not value <= most:
            self._fail(f"{field[:40]!r} is not a log10 value of at most {most}")
        return value * _LN_10 if value > _ZERO else -math.inf

    def _id(self, word: str, order: int) -> int:
        word = MARKS.get(word, word)
        if order == 1:
            if word in self._ids:
                self._fail(f"{word[:40]!r} is listed twice")
            self._ids[word] = len(self._ids)
        elif word not in self._ids:
            self._fail(f"{word[:40]!r} is not among the 1-grams")
        return self._ids[word]

    def _next(self, awaited: str = "\\end\\") -> str:
        self._number, line = next(self._lines, (self._number, ""))
        if not line:
            self._fail(f"the file ends before {awaited}")
        self._line = line.strip(" \t")
        return self._line

    def _fail(self, cause: str) -> NoReturn:
        raise ForewordError(f"{self._path}:{max(self._number, 1)}: {cause}")
