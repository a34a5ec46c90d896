"""Recognise and read a table of n-grams and their counts.

A row holds an n-gram's words and then its count, as SRILM and the Web 1T corpus write them, or is
a JSON row as `foreword counts` prints it. A spreadsheet may add titles, a header, other columns
and a total. The layout is inferred from the first lines.

Invariant: below the header, a row that is not blank is read or refused with its line number.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from foreword.errors import ForewordError
from foreword.training.count_cells import MAX_COUNT, NUMBER, parse_count, split_cells
from foreword.training.inputs import inner_name, read_head, read_lines
from foreword.training.stages import Advance, unwatched

_SAMPLE_LINES = 200
_MAX_TITLE_LINES = 10
_MAX_WORDS = 10
_MALFORMED = "expected an n-gram's words and its count"
# Column names in English, Danish and Swedish. The second pattern counts only without the first.
_COUNT_NAMES = (
    r"(?:\w+[ _-])?(?:counts?|freq(?:uency|uencies)?|occurrences|antal|frekvens|hyppighed)"
    r"(?: \(.*\))?",
    r"n|f|cnt|num|number|total|hits|value|times",
)
_WORD_NAME = (
    r"(?:\w*[ -]?gram|word|w|token|term|phrase|context|next|first|second|third|ord)s?[ _]?\d?"
)
_TOTAL_LABEL = r"(?i:(?:grand )?total|sum|summa|totalt|i alt):?"

Line = tuple[int, str]  # A line number, and the line.


def is_count_table(path: Path) -> bool:
    """Tell whether a file's first lines are mostly n-grams with counts, valid or not."""
    lines = {n: line for n, line in enumerate(read_head(path).splitlines(), 1) if line.strip()}
    if next(iter(lines.values()), "").startswith('{"ngram": '):
        return True
    table = _Table([*islice(lines.items(), _SAMPLE_LINES)])
    rows = table.sample
    numbers = [number for number, cells in rows.items() if _is_count_row(cells)]
    if not numbers:
        return any(map(_is_word_name, table.header))
    body = [cells for number, cells in rows.items() if number >= numbers[0]]
    if table.header or inner_name(path).lower().endswith((".csv", ".tsv")):
        return len(numbers) >= len(body) / 2
    if any(len(" ".join(cells).split()) > 2 * _MAX_WORDS for cells in body):
        return False  # A table of contents, and then paragraphs.
    if table.delimiter == "\t":
        return len(numbers) >= len(rows) / 2
    # Prose too has lines that end in a number: "Chapter 2", "on May 5, 2020", "about 1,200".
    if table.delimiter == " ":
        return sum(rows[number][-1].isdecimal() for number in numbers) >= max(5, len(rows) - 2)
    separator = re.compile(rf"[^\d\s]{table.delimiter}\S")
    return sum(bool(separator.search(lines[number])) for number in numbers) >= max(2, len(rows) / 2)


def read_counts(path: Path, advance: Advance = unwatched) -> Iterator[tuple[list[str], int]]:
    """Yield each row's words and count."""
    lines = read_lines(path, advance)
    sample = list(islice(lines, _SAMPLE_LINES))
    table = _Table(sample)
    total = 0
    for number, line in chain(sample, lines):
        try:
            row = table.parse_row(line) if number > table.last_title_number else None
        except ValueError as error:
            raise ForewordError(f"{path}:{number}: {error}") from None
        if row and not (row[1] == total and _is_total_label(" ".join(row[0]))):
            total += row[1]
            yield row


class _Table:
    """The layout that a file's first `lines` show."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.delimiter = _find_delimiter([line for _, line in lines])
        rows = {n: cells for n, line in lines if any(cells := split_cells(line, self.delimiter))}
        self.last_title_number, self.header = _find_header(rows)
        # The rows below the titles and the header, by line number.
        self.sample = {n: cells for n, cells in rows.items() if n > self.last_title_number}
        self._count_indices = _find_count_columns(self.header)
        columns = [
            [row[index] for row in self.sample.values() if any(row[index : index + 1])]
            for index in range(len(self.header) or _MAX_WORDS)
        ]
        is_numeric = [all(map(NUMBER.fullmatch, column)) for column in columns]
        # Other columns of numbers, such as a rank or a share, are no words.
        self._word_indices = [
            index
            for index, name in enumerate(self.header)
            if index not in self._count_indices and (_is_word_name(name) or not is_numeric[index])
        ]
        # A column of whole n-grams needs no other, so the rest are notes.
        ngram_indices = [i for i in self._word_indices if self.header[i].lower().endswith("gram")]
        if len(ngram_indices) == 1:
            self._word_indices = ngram_indices
        self._has_number_columns = all(
            sum(bool(NUMBER.fullmatch(cell)) for cell in row) > 1 for row in self.sample.values()
        )
        # Where semicolons separate cells, the decimal mark is a comma. A column of only 5,000 and
        # 3,000 may still have three decimals.
        counts = [self._get_count_cell(row) for row in self.sample.values()]
        is_whole = not all(re.fullmatch(r"\d+[.,]000", count) for count in counts)
        self._thousands_separator = ("." if self.delimiter == ";" else ",") if is_whole else None

    def parse_row(self, line: str) -> tuple[list[str], int] | None:
        """Return the words and the count, or None for a blank row; `ValueError` has the cause."""
        if line.startswith('{"'):
            return _parse_json_row(line)
        cells = split_cells(line, self.delimiter)
        if not any(cells) or cells == self.header:
            return None
        words = " ".join(self._get_word_cells(cells)).split()
        if not 0 < len(words) <= _MAX_WORDS:
            raise ValueError(_MALFORMED)
        return words, parse_count(self._get_count_cell(cells), self._thousands_separator)

    def _get_count_cell(self, cells: list[str]) -> str:
        if self.header:
            return "".join(cells[self._count_indices[0] :][:1])
        return next(filter(None, reversed(cells)))

    def _get_word_cells(self, cells: list[str]) -> list[str]:
        if not self.header:
            *word_cells, _ = filter(None, cells)
            may_be_words = self.delimiter == "\t" and not self._has_number_columns
            if len(word_cells) > 1 and not may_be_words and any(map(NUMBER.fullmatch, word_cells)):
                raise ValueError("several cells are numbers; add a header that names the count")
            return word_cells
        names = [self.header[index] for index in self._word_indices]
        if len(self._count_indices) > 1 or (len(names) > 1 and not all(map(_is_word_name, names))):
            raise ValueError("expected one column of n-grams and one of counts; delete the others")
        if any(cells[len(self.header) :]):
            raise ValueError(f"more cells than the header's {len(self.header)}")
        return [cells[index] for index in self._word_indices if index < len(cells)]


def _find_delimiter(lines: Sequence[str]) -> str:
    """Return the delimiter that makes count rows of most lines. Spaces must win clearly."""

    def get_score(delimiter: str) -> float:
        row_count = sum(_is_count_row(split_cells(line, delimiter)) for line in lines)
        return row_count / 2 if delimiter == " " else row_count

    return max("\t;, ", key=get_score)


def _find_header(rows: dict[int, list[str]]) -> tuple[int, list[str]]:
    """Return the number of the last line above the data, and the header's cells, if any."""
    last_title_number = 0
    for number, cells in islice(rows.items(), _MAX_TITLE_LINES):
        is_header = _find_count_columns(cells) and not any(map(NUMBER.fullmatch, cells))
        # Directly below a count row, a header has been sorted into the data.
        if is_header and not _is_count_row(rows.get(number - 1, [])):
            return number, cells
    # Without a header, only a blank line tells a title from a row that lacks its count.
    for number, cells in islice(rows.items(), _MAX_TITLE_LINES):
        if _is_count_row(cells):
            break
        if number + 1 not in rows or cells[0].startswith(("sep=", "#")):
            last_title_number = number
    return last_title_number, []


def _find_count_columns(header: list[str]) -> list[int]:
    for pattern in _COUNT_NAMES if sum(map(bool, header)) > 1 else ():
        if indices := [i for i, name in enumerate(header) if re.fullmatch(pattern, name.lower())]:
            return indices
    return []


def _is_count_row(cells: list[str]) -> bool:
    """Tell whether `cells` hold a number, and few enough words for an n-gram."""
    texts = [cell for cell in cells if cell and not NUMBER.fullmatch(cell)]
    cell_count = sum(map(bool, cells))
    is_short = len(" ".join(texts).split()) <= _MAX_WORDS
    # Corpora number their sentences, as in `12<tab>The cat sat.`
    is_sentence = bool(texts) and re.search(r"\w[.!?][\"”]?$", cells[-1])
    return cell_count > max(len(texts), 1) and is_short and not is_sentence


def _is_word_name(name: str) -> bool:
    return bool(re.fullmatch(_WORD_NAME, name.lower()))


def _is_total_label(label: str) -> bool:
    return not label.islower() and bool(re.fullmatch(_TOTAL_LABEL, label))


def _parse_json_row(line: str) -> tuple[list[str], int]:
    try:
        row = json.loads(line)
    except ValueError, RecursionError:
        row = None
    match row:
        case {"ngram": list(words), "count": int(count)}:
            if 0 < len(words) <= _MAX_WORDS and 0 <= count <= MAX_COUNT:
                return [str(word) for word in words], count
    raise ValueError(_MALFORMED)
