"""Print tables for people."""

import math
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from foreword.cli.terminal import inert


def print_table(rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Print rows in columns: the first `left` of them flush left, the others flush right.

    Rich's own tables would squeeze or cut numbers to fit the terminal.
    """
    cells = [[inert(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [
            cell + gap if place < left else gap + cell
            for place, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        print("  ".join(padded).rstrip())


def finite(value: float) -> float | None:
    """Return a number for a JSON row, which has null where a table has infinity."""
    return value if math.isfinite(value) else None
