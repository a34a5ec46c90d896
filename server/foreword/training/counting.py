"""Count n-grams out of core, in DuckDB.

Only the longest n-grams are counted in the text. Sentences are padded with START, so every
shorter n-gram is the end of a longer one, and each order is summed from the order above. That
step also tells how many different words come before an n-gram, which Kneser-Ney needs.

If there are more n-grams than fit in memory, the rarest stay behind in the database. They still
count towards their context's total and the discounts, so the others' estimates are unchanged.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb
import numpy as np
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.text.tokens import START
from foreword.training.corpus import Corpus, Ids, windows
from foreword.training.index import NgramIndex, sums

MAX_ORDER = 5
# Estimating, mixing and pruning this many n-grams stays within 2 GB.
MOST_NGRAMS = 12_000_000
_MEMORY_LIMIT = "700MB"
_MOST_THREADS = 7  # Each needs about 100 MB of the limit.
_SPECTRUM_SIZE = 8


@dataclass(frozen=True)
class Tally:
    """One way to count the n-grams of an order."""

    counts: NDArray[np.int64]  # For each n-gram.
    totals: NDArray[np.float64]  # For each context, over the n-grams left out too.
    spectrum: NDArray[np.float64]  # spectrum[c] n-grams have the count c; the last is "or more".


@dataclass(frozen=True)
class Counts:
    """The n-grams of a corpus. Each list has an item for each order, unigrams first."""

    words: list[str]
    index: NgramIndex
    occurrences: list[Tally]
    # How many different words precede each n-gram; its occurrences where none can.
    continuations: list[Tally]
    min_count: int  # Longer n-grams rarer than this were left out.


def count_ngrams(
    corpus: Corpus,
    words: list[str],
    order: int = 3,
    *,
    min_count: int = 1,
    hide_first: bool = False,
    most_ngrams: int = MOST_NGRAMS,
) -> Counts:
    """Count a corpus's n-grams over the sorted `words`; any other word counts as UNKNOWN."""
    start = words.index(START)
    with _database() as database:
        database.execute(f"CREATE TABLE text ({_columns(1, order, '{} INTEGER')})")
        for ids in corpus.encoded(words, hide_first=hide_first):
            _insert(database, "text", list(windows(ids, order, start, padding=start).T))
        database.execute(f"""
            CREATE TABLE grams{order} AS
            SELECT *, count(*) AS seen, seen AS continued FROM text GROUP BY {_columns(1, order)};
            DROP TABLE text""")
        for n in range(order - 1, 0, -1):
            database.execute(f"""
                CREATE TABLE grams{n} AS SELECT {_shifted(n)}, sum(seen)::BIGINT AS seen,
                    if(w2 = {start}, sum(seen), count(*))::BIGINT AS continued
                FROM grams{n + 1} GROUP BY {_columns(2, n + 1)}""")
        return _load(database, words, order, min_count, most_ngrams)


def total_counts(
    batches: Iterable[tuple[Ids, NDArray[np.int64]]],
    words: list[str],
    order: int,
    longest: int,
    *,
    min_count: int = 1,
    most_ngrams: int = MOST_NGRAMS,
) -> Counts:
    """Add up n-grams that were counted elsewhere, given as batches of rows with their counts.

    Any orders up to `longest` may be given. An n-gram occurs at least as often as the longer
    ones that begin or end with it, which supplies those that are missing.
    """
    start = words.index(START)
    with _database() as database:
        for n in range(1, longest + 1):
            database.execute(f"CREATE TABLE given{n} ({_columns(1, n, '{} INTEGER')}, c BIGINT)")
        for rows, counts in batches:
            _insert(database, f"given{rows.shape[1]}", [*rows.T, counts])
        for n in range(longest, 0, -1):
            longer = f"""
                UNION ALL SELECT {_columns(1, n)}, 0, seen, NULL FROM grams{n + 1}
                UNION ALL SELECT {_columns(2, n + 1)}, 0, 0, seen FROM grams{n + 1}"""
            database.execute(f"""
                CREATE TABLE grams{n} AS SELECT {_columns(1, n)},
                    greatest(sum(c), sum(beginning), sum(ending))::BIGINT AS seen,
                    if(w1 = {start} OR {n == order}, seen, greatest(count(ending), 1)) AS continued
                FROM (SELECT *, 0 AS beginning, NULL::BIGINT AS ending FROM given{n}
                    {longer if n < longest else ""})
                GROUP BY {_columns(1, n)};
                DROP TABLE given{n}""")
        return _load(database, words, order, min_count, most_ngrams)


@contextmanager
def _database() -> Iterator[duckdb.DuckDBPyConnection]:
    with tempfile.TemporaryDirectory(prefix="foreword-") as folder:
        config: dict[str, str | bool | int | float | list[str]] = {
            "memory_limit": _MEMORY_LIMIT,
            "threads": min(os.process_cpu_count() or 1, _MOST_THREADS),
            "temp_directory": folder,
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
        try:
            with duckdb.connect(config=config) as database:
                database.execute("SET enable_progress_bar = false")
                yield database
        except (duckdb.Error, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            if isinstance(error, duckdb.InterruptException) or cause == "Query interrupted":
                raise KeyboardInterrupt from None  # That is how DuckDB reports Ctrl-C.
            raise ForewordError(f"cannot count n-grams in {folder}: {cause}") from error


def _insert(
    database: duckdb.DuckDBPyConnection, table: str, columns: list[NDArray[np.integer]]
) -> None:
    batch = {f"c{n}": np.ascontiguousarray(column) for n, column in enumerate(columns)}
    database.register("batch", batch).execute(f"INSERT INTO {table} FROM batch")
    database.unregister("batch")


def _load(
    database: duckdb.DuckDBPyConnection,
    words: list[str],
    order: int,
    min_count: int,
    most_ngrams: int,
) -> Counts:
    """Bring the tables `grams1` to `grams{order}` into memory, without their rarest n-grams."""
    size, start = len(words), words.index(START)
    for n in range(1, order + 1):
        # START is never predicted: after the first place it is only padding.
        database.execute(f"CREATE VIEW real{n} AS FROM grams{n} WHERE w{min(n, 2)} != {start}")
    min_count = _cutoff(database, order, min_count, most_ngrams)
    index = NgramIndex(size, [np.arange(size)])
    tallies: dict[str, list[Tally]] = {"seen": [], "continued": []}
    for n in range(1, order + 1):
        least = min_count if n > 1 else 1
        query = f"FROM real{n} WHERE seen >= {least} ORDER BY {_columns(1, n)}"
        kept = database.execute(query).fetchnumpy()
        keys = index.keys_of([np.asarray(kept.pop(f"w{k}")) for k in range(1, n + 1)])
        counts = {name: np.asarray(kept.pop(name)) for name in tallies}
        if n > 1:
            index.keys.append(keys)
        else:  # Every word is a unigram, seen or not.
            counts = {name: sums(keys, own, size).astype(int) for name, own in counts.items()}
        for name, own in counts.items():
            totals = sums(index.contexts(n), own, index.count(n - 1))
            capped = np.minimum(own, _SPECTRUM_SIZE - 1)
            spectrum = np.bincount(capped, minlength=_SPECTRUM_SIZE).astype(np.float64)
            tallies[name].append(Tally(own, totals, spectrum))
            if least > 1:
                _add_left_out(database, index, n, least, name, tallies[name][-1])
    return Counts(words, index, tallies["seen"], tallies["continued"], min_count)


def _cutoff(database: duckdb.DuckDBPyConnection, order: int, least: int, most_ngrams: int) -> int:
    """Return the lowest count from `least` up that at most `most_ngrams` n-grams reach."""
    if order == 1:
        return least
    every = " UNION ALL ".join(f"SELECT seen FROM real{n}" for n in range(2, order + 1))
    reached = 0
    query = f"SELECT seen, count(*) FROM ({every}) GROUP BY seen ORDER BY seen DESC"
    for seen, ngrams in database.execute(query).fetchall():
        reached += ngrams
        if reached > most_ngrams:
            return max(least, int(seen) + 1)
    return least


def _add_left_out(
    database: duckdb.DuckDBPyConnection,
    index: NgramIndex,
    n: int,
    least: int,
    name: str,
    tally: Tally,
) -> None:
    """Add the n-grams rarer than `least` to a tally's totals and spectrum."""
    context = _columns(1, n - 1)
    rare = f"(FROM real{n} WHERE seen < {least})"
    kept = f"SEMI JOIN (FROM real{n - 1} WHERE seen >= {least}) USING ({context})" if n > 2 else ""
    query = f"SELECT {context}, sum({name})::BIGINT FROM {rare} {kept} GROUP BY ALL"
    *columns, totals = map(np.asarray, database.execute(query).fetchnumpy().values())
    tally.totals[index.find(columns)] += totals
    query = f"SELECT least({name}, {_SPECTRUM_SIZE - 1}), count(*) FROM {rare} GROUP BY ALL"
    for count, ngrams in database.execute(query).fetchall():
        tally.spectrum[count] += ngrams


def _columns(first: int, last: int, template: str = "{}") -> str:
    return ", ".join(template.format(f"w{n}") for n in range(first, last + 1))


def _shifted(order: int) -> str:
    """Select all but the first word of an n-gram of the order above."""
    return ", ".join(f"w{n + 1} AS w{n}" for n in range(1, order + 1))
