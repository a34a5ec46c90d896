"""Which keys a finger may hit for one another."""

from collections.abc import Sequence


def neighbouring_keys(rows: Sequence[str]) -> set[tuple[str, str]]:
    """Return the pairs of keys that touch, where each row lies a little right of the one above."""
    keys = {(y, x): key for y, row in enumerate(rows) for x, key in enumerate(row)}
    pairs = {
        (key, keys[place])
        for (y, x), key in keys.items()
        for place in ((y, x + 1), (y + 1, x - 1), (y + 1, x))
        if place in keys
    }
    return pairs | {(second, first) for first, second in pairs}
