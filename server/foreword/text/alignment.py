"""The Wagner-Fischer table behind an edit distance, for showing how the distance comes about.

Spelling uses RapidFuzz, which is far quicker but gives only the number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from foreword.errors import ForewordError

MAX_LENGTH = 500  # The table has a cell for each pair of letters.

Cell = tuple[int, int]
Cost = Callable[[str, str], float]


class Step(NamedTuple):
    """Part of the source, what it becomes, and at what cost."""

    kind: str  # keep, substitute, delete, insert or transpose
    source: str
    target: str
    cost: float


@dataclass(frozen=True)
class Alignment:
    table: list[list[float]]  # table[i][j] is the distance from source[:i] to target[:j].
    path: list[Cell]  # A cheapest way from the first cell to the last.
    steps: list[Step]

    @property
    def distance(self) -> float:
        return self.table[-1][-1]


def align(
    source: str, target: str, *, transpose: bool = False, substitution: Cost = lambda a, b: 1
) -> Alignment:
    """Find a cheapest series of edits: Levenshtein's, or with `transpose` Damerau's.

    Letters may be inserted and deleted between two that are transposed (Lowrance and Wagner).
    """
    if max(len(source), len(target)) > MAX_LENGTH:
        raise ForewordError(f"a text to compare may have at most {MAX_LENGTH} characters")
    table: list[list[float]] = [[0] * (len(target) + 1) for _ in range(len(source) + 1)]

    def moves(i: int, j: int) -> list[tuple[Cell, str, float]]:
        """Return the ways into a cell: where from, by what kind of edit, at what cost."""
        found: list[tuple[Cell, str, float]] = []
        if i and j:
            old, new = source[i - 1], target[j - 1]
            if old == new:
                found.append(((i - 1, j - 1), "keep", 0))
            else:
                found.append(((i - 1, j - 1), "substitute", substitution(old, new)))
            before = source.rfind(new, 0, i - 1), target.rfind(old, 0, j - 1)
            if transpose and min(before) >= 0:
                found.append((before, "transpose", i + j - sum(before) - 3))
        if i:
            found.append(((i - 1, j), "delete", 1))
        if j:
            found.append(((i, j - 1), "insert", 1))
        return found

    def total(move: tuple[Cell, str, float]) -> float:
        (i, j), _, cost = move
        return table[i][j] + cost

    for i, row in enumerate(table):
        for j in range(len(row)):
            row[j] = min(map(total, moves(i, j)), default=0)

    path, steps = [(len(source), len(target))], []
    while any(path[-1]):
        i, j = path[-1]
        cell, kind, cost = min(moves(i, j), key=total)
        steps.append(Step(kind, source[cell[0] : i], target[cell[1] : j], cost))
        path.append(cell)
    return Alignment(table, path[::-1], steps[::-1])
