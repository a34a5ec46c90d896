"""Progress bars, shown on a terminal only."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def track[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Yield the items, showing how many of them are done."""
    if not sys.stderr.isatty():
        yield from items
        return
    with _bar() as bar:
        yield from bar.track(items, total, description=label)


@contextmanager
def stages() -> Iterator[Callable[[str, int | None], Callable[[int], None]]]:
    """Give a function that begins a stage of some name and size, and returns how to advance it."""
    if not sys.stderr.isatty():
        yield lambda name, size: lambda done: None
        return
    with _bar() as bar:

        def begin(name: str, size: int | None) -> Callable[[int], None]:
            for finished in bar.task_ids:
                bar.remove_task(finished)
            task = bar.add_task(name, total=size)
            return lambda done: bar.advance(task, done)

        yield begin


def _bar() -> Progress:
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
