"""Decide which typed entries have been used often enough to be stored in clear.

Uses are counted exactly in memory. Between processes, the sketch counts triples and fixes only: if
it held words or pairs too, a dictionary attack could recover those first and chain them.

One match in the sketch may be a collision, so promotion needs two independent ones: a triple
needs an overlapping triple or further uses, and a fix has two fingerprints.

Invariant: the weight stored for an entry is a multiple of THRESHOLD. Rows for single uses of
known words would spell out, in their order, text that was typed once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, islice

from foreword.engine.learning import ORDER, Habit
from foreword.store.sketch import MAX_COUNT, Sketch
from foreword.text.tokens import fold

THRESHOLD = 3
# A triple that overlaps no other candidate needs a full count under both of its sketch keys.
_ISOLATED_THRESHOLD = 2 * MAX_COUNT + 1
# About 20,000 typed words. Past it, the least recently used quarter is dropped.
_MAX_COUNTED_ENTRIES = 50_000


@dataclass
class _Usage:
    entry: Habit  # With its capitals.
    local_count: int = 0  # Uses in this process.
    total_count: int = 0  # Those, and the uses that the sketch reported.
    sketch_count: int = 0  # What this process last left in the sketch.
    stored_weight: int = 0  # What this process has added to the store.


class UseCounter:
    """The uses of each entry, by its folded form. Immutable, so a failed save changes nothing."""

    def __init__(self) -> None:
        self._usages: dict[Habit, _Usage] = {}
        # The triples that reach a higher multiple of THRESHOLD by the sketch than locally.
        self._candidates: set[Habit] = set()
        self._promoted: dict[Habit, int] = {}

    def add_uses(
        self, changes: Mapping[Habit, int], sketch: Sketch
    ) -> tuple[UseCounter, dict[Habit, int]]:
        """Update `sketch`; return the new counter and the weights to add. Negatives retract."""
        counter = UseCounter()
        usages = counter._usages = self._usages.copy()
        changed = set()
        for entry, change in changes.items():
            key = entry._replace(words=tuple(map(fold, entry.words)))
            usage = usages[key] = replace(usages.pop(key, _Usage(entry)))
            if key not in changed:
                found_count = _read_count(sketch, key)
                usage.total_count += max(found_count - usage.sketch_count, 0)
                changed.add(key)
            usage.local_count = max(usage.local_count + change, 0)
            usage.total_count = max(usage.total_count + change, 0)
        counter._candidates = {
            key
            for key in (self._candidates | changed) & usages.keys()
            if _round_down(usages[key].total_count) > _round_down(usages[key].local_count)
        }
        promoted = counter._promoted = counter._find_promoted()
        moved = {key for key, _ in promoted.items() ^ self._promoted.items()}
        weights = {}
        for key in (changed | moved) & usages.keys():
            usage = usages[key] = replace(usages[key])
            weight = max(_round_down(usage.local_count), promoted.get(key, 0))
            if weight != usage.stored_weight:
                weights[usage.entry] = weight - usage.stored_weight
            usage.stored_weight = weight
            usage.sketch_count = _write_count(sketch, key, max(usage.total_count - weight, 0))
        if len(usages) > _MAX_COUNTED_ENTRIES:
            counter._usages = dict(islice(usages.items(), len(usages) // 4, None))
        return counter, weights

    def _find_promoted(self) -> dict[Habit, int]:
        """Return the weights of the confirmed candidates and of the n-grams within them."""
        triples = [key.words for key in self._candidates if key.kind == "phrase"]
        prefixes, suffixes = {words[:-1] for words in triples}, {words[1:] for words in triples}
        promoted: dict[Habit, int] = {}
        for key in self._candidates:
            usage = self._usages[key]
            if (
                key.kind == "fix"
                or key.words[1:] in prefixes
                or key.words[:-1] in suffixes
                or usage.total_count >= _ISOLATED_THRESHOLD
            ):
                for part in _iterate_parts(key):
                    promoted[part] = max(promoted.get(part, 0), _round_down(usage.total_count))
        return promoted


def _round_down(count: int) -> int:
    return count - count % THRESHOLD


def _iterate_parts(key: Habit) -> Iterator[Habit]:
    if key.kind == "fix":
        yield key
    else:
        for start, end in combinations(range(len(key.words) + 1), 2):
            yield key._replace(words=key.words[start:end])


def _get_sketch_keys(key: Habit) -> list[str]:
    if key.kind == "phrase" and len(key.words) < ORDER:
        return []
    return [" ".join((prefix, key.kind, key.language, *key.words)) for prefix in "01"]


def _read_count(sketch: Sketch, key: Habit) -> int:
    """A fix has its count under both keys; a triple's overflows from the first to the second."""
    first, second = [sketch.get_count(name) for name in _get_sketch_keys(key)] or (0, 0)
    if key.kind == "fix":
        return min(first, second)
    return first + second if first == MAX_COUNT else first


def _write_count(sketch: Sketch, key: Habit, count: int) -> int:
    """Store as much of `count` as fits, and return what `_read_count` now gives."""
    first = min(count, MAX_COUNT)
    second = first if key.kind == "fix" else min(count - first, MAX_COUNT)
    for name, value in zip(_get_sketch_keys(key), (first, second), strict=False):
        sketch.set_count(name, value)
    return _read_count(sketch, key)
