"""The line to the worker process. Every call returns a future at once, and none raises."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import PriorityQueue
from typing import Any, Self

from foreword.errors import ForewordError

# What is done first.
NOW, SOON, LATER = range(3)
_STUCK_SECONDS = 120


class Link:
    """One thread does all the talking, so that nobody else ever blocks on a pipe."""

    def __init__(self, folder: Path) -> None:
        self._failure = ""
        self._busy_since: float | None = None
        self._numbers = count()
        self._jobs: PriorityQueue[tuple[int, int, Future[Any], Callable[[], Any] | None]]
        self._jobs = PriorityQueue()
        # With -P, no module is taken from the current folder. Errors may quote the user's text.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "foreword.neural.worker", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        self.started = self.run(self._receive, NOW)
        threading.Thread(target=self._work, name="foreword-neural", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def failure(self) -> str:
        """Why no more answers will come, or "" while they may."""
        since = self._busy_since
        if since is not None and time.monotonic() - since > _STUCK_SECONDS:
            self._fail("its process does not answer")
        elif self.started.done() and self._process.poll() is not None:
            self._fail(self._ending())
        return self._failure

    def ask(self, method: str, argument: object, urgency: int = NOW) -> Future[Any]:
        """Call a method of the worker's `Network`."""

        def call() -> Any:
            assert self._process.stdin
            pickle.dump((method, argument), self._process.stdin)
            self._process.stdin.flush()
            return self._receive()

        return self.run(call, urgency)

    def run[Result](self, job: Callable[[], Result], urgency: int) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put((urgency, next(self._numbers), future, job))
        return future

    def close(self) -> None:
        self._fail("it was closed")
        self._jobs.put((LATER, next(self._numbers), Future(), None))

    def _work(self) -> None:
        with suppress(OSError), self._process:
            while True:
                *_, future, job = self._jobs.get()
                if job is None:
                    return
                if future.set_running_or_notify_cancel():
                    self._do(job, future)

    def _do(self, job: Callable[[], Any], future: Future[Any]) -> None:
        self._busy_since = time.monotonic()
        try:
            if not self._failure:
                future.set_result(job())
        except EOFError, BrokenPipeError, pickle.UnpicklingError:
            self._fail(self._ending())
        except Exception as error:
            self._fail(str(error) or type(error).__name__)
        self._busy_since = None
        if not future.done():
            future.set_exception(ForewordError(self._failure))

    def _receive(self) -> Any:
        assert self._process.stdout
        if isinstance(answer := pickle.load(self._process.stdout), str):
            raise ForewordError(answer)
        return answer

    def _ending(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        return f"its process ended with status {self._process.wait()}"

    def _fail(self, reason: str) -> None:
        self._failure = self._failure or reason
        self._process.kill()
        self._process.wait()
