"""The one edit that turns a text into another."""

from rapidfuzz.distance import Postfix, Prefix


def difference(old: str, new: str) -> tuple[int, int, str]:
    """Return the start and end of what differs in `old`, and what `new` has there."""
    start = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - tail, new[start : len(new) - tail]
