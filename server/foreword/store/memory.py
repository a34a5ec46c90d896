"""Carry what the writer types from the open drafts to the learned store.

Invariant: only the worker thread uses the store, and only the caller's thread uses the drafts and
the habits. A locked or slow store therefore delays no caller that does not ask to wait.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import NamedTuple

from foreword.engine import Draft
from foreword.engine.learning import Habit, Learner
from foreword.errors import ForewordError
from foreword.model.adaptive import Habits
from foreword.store.files import describe
from foreword.store.learned import MAX_ROWS, WAIT_SECONDS, LearnedStore, StoreUpdate

# The first completion should have the learned data: a full store loads within this time.
_FIRST_LOAD_TIMEOUT_SECONDS = 0.25


class _SyncResult(NamedTuple):
    update: StoreUpdate | None
    unsaved: Counter[Habit]
    error: str


class Memory:
    """Learning for one `Foreword`. A failure is reported once, and never raised."""

    def __init__(self, habits: Habits, report: Callable[[str], None]) -> None:
        self._habits = habits
        self._store = LearnedStore(report)
        self._report = report
        self._learners: dict[Draft, Learner] = {}
        # The change in each entry's uses, negative for deleted text.
        self._unsaved: Counter[Habit] = Counter()
        self._last_error = ""
        self._worker = futures.ThreadPoolExecutor(1)
        first_load = self._worker.submit(self._load_if_unlocked)
        self._job: futures.Future[_SyncResult] | None = first_load
        futures.wait([first_load], _FIRST_LOAD_TIMEOUT_SECONDS)

    @property
    def is_saved(self) -> bool:
        """Whether everything that was read from the drafts is in the store."""
        return self._job is None and not self._unsaved

    def edit(self, draft: Draft, start: int, end: int, text: str, *, learn: bool) -> None:
        """Edit a draft. Deleted text is retracted even if `learn` is false."""
        if draft not in self._learners:
            if not learn:
                draft.edit(start, end, text)
                return
            self._learners[draft] = Learner(draft)
        learner, removed = self._learners[draft], draft.document.slice(start, end)
        learner.check_length()
        draft.edit(start, end, text)
        with self._isolate_failure(learner):
            learner.record_edit(start, removed, text, learn=learn)
            if learner.is_full:
                self._collect_changes(learner)

    def discard_typed_text(self, draft: Draft) -> None:
        """Never count what has been typed in `draft` and not yet counted."""
        if learner := self._learners.get(draft):
            learner.discard_typed_text()

    def release(self, draft: Draft) -> None:
        """Take what has been typed in a draft, and stop following it."""
        if learner := self._learners.pop(draft, None):
            self._collect_changes(learner)

    def catch_up(self, *, wait: bool) -> None:
        """Take in what other processes have learned or forgotten."""
        self._finish_job(wait=wait)
        if self._job is None and self._store.has_changed():
            self._start_job(wait=wait)

    def save(self, *, wait: bool) -> None:
        """Store what has been typed. What the store refuses is kept for the next call."""
        self._finish_job(wait=wait)
        for learner in self._learners.values():
            self._collect_changes(learner)
        if self._job is None and self._unsaved:
            self._start_job(wait=wait)

    def _start_job(self, *, wait: bool) -> None:
        """Every job saves too, so that frequent reads cannot starve the writes."""
        self._job = self._worker.submit(self._synchronize, self._unsaved)
        self._unsaved = Counter()
        self._finish_job(wait=wait)

    def _load_if_unlocked(self) -> _SyncResult:
        self._store.lock_timeout_seconds = 0
        try:
            # The next `catch_up` repeats a failed load, and reports its error.
            return self._synchronize(Counter())._replace(error="")
        finally:
            self._store.lock_timeout_seconds = WAIT_SECONDS

    def _synchronize(self, changes: Counter[Habit]) -> _SyncResult:
        """Save `changes` and read the store, in the worker thread."""
        try:
            if changes:
                self._store.count_uses(changes)
        except (ForewordError, OSError) as error:
            message = f"What was learned cannot be saved for now: {describe(error)}"
            return _SyncResult(None, changes, message)
        try:
            return _SyncResult(self._store.catch_up(), Counter(), "")
        except (ForewordError, OSError) as error:
            message = f"The learned data cannot be read: {describe(error)}"
            return _SyncResult(None, Counter(), message)

    def _finish_job(self, *, wait: bool) -> None:
        if (job := self._job) is None or not (wait or job.done()):
            return
        self._job = None
        with self._isolate_failure():
            update, unsaved, error = job.result()
            self._unsaved.update(unsaved)
            if update:
                update.apply_to(self._habits)
                if update.is_erased:
                    self._unsaved.clear()
                    for learner in self._learners.values():
                        learner.forget()
            if error:
                self._report_error(error)
            elif not self._unsaved:
                self._last_error = ""

    def _collect_changes(self, learner: Learner) -> None:
        with self._isolate_failure(learner):
            for entry, change in learner.harvest().items():
                if change < 0 or len(self._unsaved) < MAX_ROWS:
                    self._unsaved[entry] += change

    @contextmanager
    def _isolate_failure(self, learner: Learner | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # The exception's message may quote the user's text.
            self._report_error(f"Learning failed with {type(error).__name__}")
            if learner:
                learner.forget()

    def _report_error(self, message: str) -> None:
        if message != self._last_error:
            self._last_error = message
            self._report(message)
