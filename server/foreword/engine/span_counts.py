"""Record which uses were counted in which part of a draft, so that they can be retracted.

Invariant: records are sorted and disjoint, and an entry's count in a record never exceeds its
occurrences in that text when it was last read.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from foreword.formats.document import Document


@dataclass
class _Record[Entry]:
    start: int
    end: int
    counts: Counter[Entry]
    is_stale: bool


class SpanCounts[Entry]:
    def __init__(self) -> None:
        self._records: list[_Record[Entry]] = []
        self.stale_count = 0

    def record_edit(self, start: int, end: int, new_end: int, *, is_typed: bool) -> None:
        """Merge the records that an edit touches into a stale one, and shift the later ones."""
        records, shift = self._records, new_end - end
        first = bisect_left(records, start, key=lambda record: record.end)
        last = bisect_right(records, end, key=lambda record: record.start)
        for record in records[last:]:
            record.start += shift
            record.end += shift
        if touched := records[first:last]:
            merged, old_end = touched[0], touched[-1].end
            self.stale_count += 1 - sum(record.is_stale for record in touched)
            for record in touched[1:]:
                merged.counts.update(record.counts)
            merged.start, merged.end = min(merged.start, start), max(old_end + shift, new_end)
            merged.is_stale = True
            records[first:last] = [merged]
        elif is_typed:
            self.stale_count += 1
            records.insert(first, _Record(start, new_end, Counter(), is_stale=True))

    def recount(
        self,
        document: Document,
        select_paragraphs: Callable[[range], list[int]],
        count_typed: Callable[[int], Counter[Entry]],
        count_present: Callable[[int, Counter[Entry]], Counter[Entry]],
    ) -> Counter[Entry]:
        """Read the stale records' paragraphs again, and return the change in each entry's count.

        A counted use stays while its text is present, so reformatting a paragraph retracts none.
        """
        changes: Counter[Entry] = Counter()
        records: list[_Record[Entry]] = []
        for indexes, group in self._group_by_paragraph(document):
            if not any(record.is_stale for record in group):
                records += group
                continue
            previous: Counter[Entry] = Counter()
            for record in group:
                previous.update(record.counts)
            changes.subtract(previous)
            typed = {index: count_typed(index) for index in select_paragraphs(indexes)}
            for counts in typed.values():
                previous -= counts
            for index, counts in typed.items():
                if previous:
                    kept = previous & (count_present(index, previous) - counts)
                    previous -= kept
                    counts += kept
                changes.update(counts)
                if counts:
                    start, end = document.start_of(index), document.start_of(index + 1)
                    # The end of a paragraph is the start of the next, but for the last.
                    records.append(_Record(start, end - (end < len(document)), counts, False))
        self._records, self.stale_count = records, 0
        return Counter({entry: change for entry, change in changes.items() if change})

    def _group_by_paragraph(self, document: Document) -> list[tuple[range, list[_Record[Entry]]]]:
        groups: list[tuple[range, list[_Record[Entry]]]] = []
        for record in self._records:
            first, last = document.index_at(record.start), document.index_at(record.end)
            group: list[_Record[Entry]] = []
            if groups and first in groups[-1][0]:
                indexes, group = groups.pop()
                first = indexes.start
            groups.append((range(first, last + 1), [*group, record]))
        return groups
