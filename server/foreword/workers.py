"""A process pool whose workers never outlive the work or the parent process."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from foreword.errors import ForewordError


@contextmanager
def start_workers(
    process_count: int,
    killed_message: str,
    initializer: Callable[[], None] | None = None,
    *,
    can_fork: bool = False,
) -> Iterator[ProcessPoolExecutor]:
    """Yield a pool, and kill its workers if the block raises, as on Ctrl+C.

    `can_fork` promises that no library has started native threads. A forked worker inherits the
    imported modules, which every other start method imports again.
    """
    use_fork = can_fork and sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if use_fork else "spawn")
    with ProcessPoolExecutor(process_count, context, _initialize_worker, (initializer,)) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise ForewordError(killed_message) from None
        except BaseException:
            pool.kill_workers()
            raise


def _initialize_worker(initializer: Callable[[], None] | None) -> None:
    # Ctrl+C reaches every process of the group; the parent handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if initializer:
        initializer()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
