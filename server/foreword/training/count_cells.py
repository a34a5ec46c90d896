"""Split a count file's line into cells, and read a count as a spreadsheet formats it."""

import csv
import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation

MAX_COUNT = 10**15
# Whatever looks like a number, valid as a count or not.
NUMBER = re.compile(r"[-+]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?%?")

_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)((?!\2)[.,]0+)?")
_DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE][-+]?\d{1,2})?")


def split_cells(line: str, delimiter: str) -> list[str]:
    """Return the stripped cells of `line`. A space as `delimiter` splits off the last word."""
    cells = line.rsplit(None, 1) if delimiter == " " else line.split(delimiter)
    # Toolkits do not quote: in their tab-separated files, a quotation mark is a word.
    if delimiter != " " and '"' in line and (delimiter != "\t" or not re.match(r'"\s', line)):
        with suppress(csv.Error):
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in cells]


def parse_count(cell: str, thousands_separator: str | None) -> int:
    """Return the count in `cell`, or raise `ValueError` with the cause.

    One comma or point before three digits is ambiguous, unless it is the `thousands_separator`.
    """
    count = Decimal(-1)
    if cell.isdecimal() and len(cell) < 16:
        return int(cell)
    if grouped := _GROUPED.fullmatch(cell):
        digits, separator, fraction = grouped.groups()
        is_ambiguous = separator in ".," and digits.count(separator) == 1 and not fraction
        if is_ambiguous and separator != thousands_separator:
            raise ValueError(f"the count {cell!r} is ambiguous; save counts without separators")
        count = Decimal(digits.replace(separator, ""))
    elif _DECIMAL.fullmatch(cell):
        with suppress(InvalidOperation):
            count = Decimal(cell.replace(",", "."))
    if not 0 <= count <= MAX_COUNT or count % 1:
        raise ValueError(f"expected an n-gram's words and a whole count, not {cell[:40]!r}")
    return int(count)
