"""How long work tells of its progress, to whoever shows it."""

from collections.abc import Callable

Advance = Callable[[int], None]  # Told how much more is done, such as bytes read.
Stage = Callable[[str, int | None], Advance]  # Begins a stage, given its name and any known size.


def unwatched(done: int) -> None:
    """The `Advance` of work that nobody watches."""


def unannounced(name: str, size: int | None) -> Advance:
    """The `Stage` of work that nobody watches."""
    return unwatched
