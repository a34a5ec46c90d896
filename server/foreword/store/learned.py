"""The learned store: what the writer typed and picked, in a private SQLite file.

The file is a log. A save appends rows, and a reader catches up by adding the rows that it has not
seen to its `Habits`, so several servers can share it. When the log is too long or text is
forgotten or retracted, it becomes a new edition, which readers load from the start. A table with a
version of its own holds the sketch, so that one transaction updates both.

Invariant: no connection outlives a call, so the file can be set aside or removed at any time.
"""

import heapq
import json
import math
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from foreword.engine.learning import Habit
from foreword.errors import ForewordError
from foreword.model.adaptive import Habits
from foreword.store.files import Stamp, stamp
from foreword.store.home import data_folder, make_private_folder
from foreword.store.promotion import UseCounter
from foreword.store.sketch import SKETCH_VERSION, Sketch

FORMAT_VERSION = 1
HALF_LIFE_DAYS = 90
# One use is gone after ten half-lives.
FADED_WEIGHT = 0.001
# A full log is about 2 MB on disk and 12 MB in memory.
MAX_ROWS = 50_000
ROWS_AFTER_PRUNING = 40_000
WAIT_SECONDS = 5

SCHEMA = (
    "CREATE TABLE log (id INTEGER PRIMARY KEY, kind, language, words, weight, day)",
    "CREATE TABLE state (edition, erasures)",
    "INSERT INTO state VALUES (random(), 0)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
# These say something of the disk or of another process. Any other error means damage.
PASSING_TROUBLE = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "NOMEM")

# The new edition, its last row, and the weights that lead there from the last `catch_up`.
type _Retraction = tuple[int, int, list[tuple[Habit, float]]]


class StoreUpdate(NamedTuple):
    """What has changed in the store since it was last read."""

    replacement: Habits | None
    weights: list[tuple[Habit, float]]
    # Text has been forgotten. The caller drops what it has not saved, which may hold that text.
    is_erased: bool

    def apply_to(self, habits: Habits) -> None:
        if self.replacement is not None:
            habits.replace_contents(self.replacement)
        for (kind, language, words), weight in self.weights:
            if kind == "fix":
                habits.add_fix(words[0], " ".join(words[1:]), weight)
            else:
                habits.add(language, words, weight)


class LearnedStore:
    """One process's view of the learned store."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.path = data_folder() / "learned.sqlite3"
        self.lock_timeout_seconds = WAIT_SECONDS
        self._report = report
        self._stamp: Stamp = (0, 0, 0)
        self._edition: int | None = None
        self._last_row = 0
        self._erasures: int | None = None  # Unknown until the store has been read.
        self._counter = UseCounter()
        # This process's own changes that the next `catch_up` will not find as new rows.
        self._unreported: list[tuple[Habit, float]] = []

    def has_changed(self) -> bool:
        """Tell cheaply whether `catch_up` may have anything to return."""
        return stamp(self.path) != self._stamp

    def catch_up(self) -> StoreUpdate:
        """Return the changes since the last call."""
        now = stamp(self.path)
        if now:
            update, self._edition, self._last_row, self._erasures = self._transact(
                self._read_update, writing=False
            )
        else:
            update = StoreUpdate(Habits(), [], is_erased=self._edition is not None)
            self._edition, self._last_row, self._erasures = None, 0, 0
        if update.is_erased:
            self._counter = UseCounter()
        self._stamp, self._unreported = now, []
        return update

    def save(self, weights: Mapping[Habit, float]) -> None:
        """Add to the store in clear, unless text has been forgotten since the last `catch_up`."""

        def append(database: sqlite3.Connection) -> None:
            if not self._is_erased(database):
                self._append(database, weights)

        self._transact(append, writing=True)
        # A file's time may be too coarse to show two writes in a row.
        self._stamp = (0, 0, 0)

    def count_uses(self, changes: Mapping[Habit, int]) -> None:
        """Like `save` for typed text, which is stored in clear only from its third use."""

        def count(database: sqlite3.Connection) -> tuple[UseCounter, _Retraction | None]:
            if self._is_erased(database):
                return self._counter, None
            sketch = _read_sketch(database)
            counter, weights = self._counter.add_uses(changes, sketch)
            _write_sketch(database, sketch)
            retracted = {entry: weight for entry, weight in weights.items() if weight < 0}
            retraction = self._retract(database, retracted) if retracted else None
            # Sorted, since the order of rows must not follow that of the text.
            self._append(database, {e: w for e, w in sorted(weights.items()) if w > 0})
            return counter, retraction

        self._counter, retraction = self._transact(count, writing=True)
        if retraction:
            self._edition, self._last_row, weights = retraction
            self._unreported += weights
        self._stamp = (0, 0, 0)

    def totals(self) -> Counter[Habit]:
        """Return everything that is stored, with its weight today."""
        return self._transact(self._totals, writing=False) if self.path.exists() else Counter()

    def forget(self, is_forgotten: Callable[[Habit], bool]) -> int:
        """Wipe the matching habits and the sketch; return how many habits there were."""

        def erase(database: sqlite3.Connection) -> int:
            totals = self._totals(database)
            kept = [(habit, weight) for habit, weight in totals.items() if not is_forgotten(habit)]
            self._rewrite(database, kept)
            database.execute("UPDATE state SET erasures = erasures + 1")
            database.execute("DROP TABLE IF EXISTS sketch")
            return len(totals) - len(kept)

        return self._transact(erase, writing=True)

    def damaged_copies(self) -> list[Path]:
        """Return the stores that have been set aside."""
        return sorted(self.path.parent.glob("learned-damaged-*"))

    def _read_update(self, database: sqlite3.Connection) -> tuple[StoreUpdate, int, int, int]:
        """Return the update, and the edition, last row and erasure count that it leads to."""
        edition, erasures = database.execute("SELECT edition, erasures FROM state").fetchone()
        is_current, is_erased = edition == self._edition, self._is_erased(database)
        weights = [row[1:] for row in self._rows(database, self._last_row if is_current else 0)]
        if is_current:
            update = StoreUpdate(None, self._unreported + weights, is_erased)
        else:
            StoreUpdate(None, weights, is_erased).apply_to(habits := Habits())
            update = StoreUpdate(habits, [], is_erased)
        return update, edition, _get_last_row(database), int(erasures)

    def _is_erased(self, database: sqlite3.Connection) -> bool:
        erasures = int(database.execute("SELECT erasures FROM state").fetchone()[0])
        return self._erasures is not None and erasures > self._erasures

    def _append(self, database: sqlite3.Connection, weights: Mapping[Habit, float]) -> None:
        if database.execute("SELECT count(*) FROM log").fetchone()[0] + len(weights) > MAX_ROWS:
            totals = self._totals(database)
            totals.update(weights)
            self._rewrite(database, strongest(totals, ROWS_AFTER_PRUNING))
        else:
            self._insert(database, weights.items())

    def _retract(
        self, database: sqlite3.Connection, weights: Mapping[Habit, float]
    ) -> _Retraction | None:
        """Add negative `weights`, wiping what has none left; return how to avoid a full reload."""
        is_current = database.execute("SELECT edition FROM state").fetchone()[0] == self._edition
        unread = [row[1:] for row in self._rows(database, self._last_row)] if is_current else []
        remainders = dict(weights)
        for row, entry, weight in list(self._rows(database, 0, weights)):
            if entry in remainders:
                remainders[entry] += weight
                database.execute("DELETE FROM log WHERE id = ?", (row,))
        self._insert(database, [item for item in remainders.items() if item[1] >= FADED_WEIGHT])
        database.execute("UPDATE state SET edition = random()")
        edition = database.execute("SELECT edition FROM state").fetchone()[0]
        own_changes = [*unread, *weights.items()]
        return (edition, _get_last_row(database), own_changes) if is_current else None

    def _totals(self, database: sqlite3.Connection) -> Counter[Habit]:
        totals: Counter[Habit] = Counter()
        for _, habit, weight in self._rows(database, 0):
            totals[habit] += weight  # type: ignore[assignment]
        return totals

    def _rows(
        self, database: sqlite3.Connection, after: int, entries: Iterable[Habit] = ()
    ) -> Iterator[tuple[int, Habit, float]]:
        """Yield the rows past the id `after`; given `entries`, only those with their words."""
        today = time.time() / 86_400
        texts = json.dumps([" ".join(entry.words) for entry in entries])
        query = (
            "SELECT id, kind, language, words, weight, day FROM log WHERE id > :after"
            " AND (:texts = '[]' OR words IN (SELECT value FROM json_each(:texts))) ORDER BY id"
        )
        rows = database.execute(query, {"after": after, "texts": texts})
        for row, kind, language, words, weight, day in rows:
            faded = weight * 0.5 ** (max(today - day, 0) / HALF_LIFE_DAYS)
            if FADED_WEIGHT <= faded < math.inf:
                yield row, Habit(kind, language, tuple(str.split(words, " "))), faded

    def _insert(self, database: sqlite3.Connection, rows: Iterable[tuple[Habit, float]]) -> None:
        today = time.time() / 86_400
        database.executemany(
            "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?)",
            ((h.kind, h.language, " ".join(h.words), weight, today) for h, weight in rows),
        )

    def _rewrite(self, database: sqlite3.Connection, rows: Iterable[tuple[Habit, float]]) -> None:
        database.execute("DELETE FROM log")
        self._insert(database, rows)
        database.execute("UPDATE state SET edition = random()")

    def _transact[T](self, work: Callable[[sqlite3.Connection], T], *, writing: bool) -> T:
        try:
            return self._attempt(work, writing)
        except _DamagedError:
            from filelock import FileLock

            with FileLock(self.path.with_name("learned.lock"), timeout=WAIT_SECONDS):
                # Another server may have set it aside already, and begun a sound one.
                try:
                    return self._attempt(work, writing)
                except _DamagedError:
                    self._set_aside()
                    return self._attempt(work, writing)

    def _attempt[T](self, work: Callable[[sqlite3.Connection], T], writing: bool) -> T:
        if not self.path.exists():
            # SQLite gives its journal the permissions of this file.
            make_private_folder(self.path.parent)
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        try:
            with closing(
                sqlite3.connect(self.path, timeout=self.lock_timeout_seconds, isolation_level=None)
            ) as database:
                database.execute("PRAGMA secure_delete = ON")
                self._begin(database, writing)
                result = work(database)
                database.execute("COMMIT")
                return result
        except (sqlite3.Error, TypeError, ValueError) as error:
            name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if name.startswith(PASSING_TROUBLE):
                raise ForewordError(f"{self.path}: {error}") from None
            # SQLite's own message may quote the user's text.
            raise _DamagedError(f"{self.path}: damaged") from None

    def _begin(self, database: sqlite3.Connection, writing: bool) -> None:
        def version() -> int:
            return int(database.execute("PRAGMA user_version").fetchone()[0])

        database.execute("BEGIN IMMEDIATE" if writing or version() == 0 else "BEGIN")
        if version() == 0:
            for statement in SCHEMA:
                database.execute(statement)
        elif version() != FORMAT_VERSION:
            raise ForewordError(f"{self.path}: written by a newer Foreword, and left as it is")

    def _set_aside(self) -> None:
        aside = self.path.with_name(f"learned-damaged-{time.time_ns()}.sqlite3")
        self.path.rename(aside)
        self._report(f"The learned data was damaged, and has been set aside as {aside}")


class _DamagedError(ForewordError):
    """The store's file cannot be understood."""


def _get_last_row(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])


def _read_sketch(database: sqlite3.Connection) -> Sketch:
    """Return the stored sketch, or a new one if it has another version or predates an erasure."""
    database.execute("CREATE TABLE IF NOT EXISTS sketch (version, erasures, data)")
    query = "SELECT data FROM sketch JOIN state USING (erasures) WHERE version = ?"
    row = database.execute(query, (SKETCH_VERSION,)).fetchone()
    return Sketch(row[0]) if row else Sketch.create_random()


def _write_sketch(database: sqlite3.Connection, sketch: Sketch) -> None:
    database.execute(
        "REPLACE INTO sketch (rowid, version, erasures, data) SELECT 1, ?, erasures, ? FROM state",
        (SKETCH_VERSION, sketch.to_bytes()),
    )


def strongest(totals: Mapping[Habit, float], count: int) -> list[tuple[Habit, float]]:
    """Return the heaviest habits. Of equals, a short one is the likelier to be used again."""
    return heapq.nlargest(count, totals.items(), key=lambda item: (item[1], -len(item[0].words)))
