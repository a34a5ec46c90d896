"""What the writer is offered at the cursor."""

from typing import NamedTuple


class Completion(NamedTuple):
    """Text that replaces the span from `start` to `end`, and the probability that it is meant."""

    start: int
    end: int
    text: str
    probability: float
