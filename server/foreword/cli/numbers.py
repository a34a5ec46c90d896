"""Argument types for numbers with limits."""

import argparse
from collections.abc import Callable


def between[Number: (int, float)](low: Number, high: Number) -> Callable[[str], Number]:
    """Return a parser of numbers of the limits' type."""

    def number(text: str) -> Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:,} to {high:,}")
        return value

    return number
