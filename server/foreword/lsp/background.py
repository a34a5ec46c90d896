"""Long work, cut into slices between which the server answers its client."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

_SLICE_SECONDS = 0.0015
# Between slices the loop goes round often enough to answer a key and its requests. A timer would
# be simpler, but lasts a millisecond at the least, and 16 on Windows.
_ROUNDS_BETWEEN = 12
# Without a real sleep, the thread that reads messages can starve for the interpreter lock.
_HANDOVER_SECONDS = 0.00001


class Background:
    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self._on_error = on_error
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def run_in_slices(self, steps: Iterator[object]) -> None:
        """Exhaust `steps`. Jobs take turns, so a request waits for one slice however many run."""
        while True:
            async with self._turn:
                time.sleep(_HANDOVER_SECONDS)
                for _ in range(_ROUNDS_BETWEEN):
                    await asyncio.sleep(0)
                deadline = time.perf_counter() + _SLICE_SECONDS
                if not any(time.perf_counter() > deadline for _ in steps):
                    return

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            self._on_error(error)
