"""Turn the findings nearest to the cursor into the JSON text of diagnostics.

LSP has every key resend all of a document's diagnostics, though few have changed. So they are
kept, and only those in the paragraphs that were checked anew are replaced.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import islice

from foreword.api import Draft, Finding
from foreword.lsp.conversion import SOURCE
from foreword.lsp.positions import Positions
from foreword.lsp.protocol import Json
from foreword.settings import SEVERITIES, Settings

# VS Code underlines no more in a file.
MAX_SHOWN = 500
# Some more are kept, so that those shown can come and go without a new search.
_KEPT = MAX_SHOWN + 40
_LONGEST_PATCH = 30_000

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Underlines:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.shown_span: range | None = None  # The offsets covered, if some findings are left out.
        # All the findings that start in a span: where each starts now, and its text if known.
        self._span = range(0)
        self._findings: list[Finding] = []
        self._starts: list[int] = []
        self._texts: list[str] = []
        self._length = self._line_count = 0

    def as_json(
        self, cursor: int, spared: Iterable[Finding], positions: Positions, settings: Settings
    ) -> str:
        if not (self._patch() and self._reaches_round(cursor)):
            self._gather(cursor)
        self._length, self._line_count = len(positions.text), positions.text.line_count
        starts, texts = self._starts, self._texts
        first = self._first_shown(cursor)
        stop = min(first + MAX_SHOWN, len(starts))
        self.shown_span = None
        if len(starts) > MAX_SHOWN:
            end = starts[stop] if stop < len(starts) else self._length + 1
            self.shown_span = range(starts[first] if first else 0, end)

        if "" in texts[first:stop]:
            due = {i: self._findings[i] for i in range(first, stop) if not texts[i]}
            moved = [finding.moved(starts[i] - finding.start) for i, finding in due.items()]
            for index, diagnostic in zip(due, diagnostics(moved, positions, settings), strict=True):
                texts[index] = _encode(diagnostic)
        shown = texts[first:stop]
        for start in sorted({finding.start for finding in spared}, reverse=True):
            left, right = (find(starts, start, first, stop) for find in (bisect_left, bisect_right))
            del shown[left - first : right - first]
        return f"[{','.join(shown)}]"

    def _first_shown(self, cursor: int) -> int:
        centred = bisect_left(self._starts, cursor) - MAX_SHOWN // 2
        return max(min(centred, len(self._starts) - MAX_SHOWN), 0)

    def _reaches_round(self, cursor: int) -> bool:
        """Whether those kept go past those to be shown, on each side where there may be more."""
        first, length = self._first_shown(cursor), len(self._draft.document)
        return (first > 0 or 0 in self._span) and (
            first + MAX_SHOWN < len(self._starts) or length in self._span
        )

    def _patch(self) -> bool:
        """Take in what has changed since the last time, unless that is much or far away."""
        text, span, starts = self._draft.document, self._span, self._starts
        if (revised := self._draft.drain_revised()) is None:
            return bool(span)
        start, end = revised
        growth = len(text) - self._length
        if end - start > _LONGEST_PATCH or start not in span or end - growth not in span:
            return False
        found = [f for f in self._draft.findings_in(start, end) if start <= f.start < end]
        old = slice(bisect_left(starts, start), bisect_left(starts, end - growth))
        starts[old.start :] = [f.start for f in found] + [at + growth for at in starts[old.stop :]]
        self._findings[old] = found
        self._texts[old] = [""] * len(found)
        self._span = range(span.start, span.stop + growth)
        # Those after it have moved to other lines, or else only along its last line.
        first, stop = old.start + len(found), len(starts)
        if text.line_count == self._line_count:
            stop = bisect_left(starts, text.line_start(text.position(end)[0] + 1), first)
        self._texts[first:stop] = [""] * (stop - first)
        return True

    def _gather(self, cursor: int) -> None:
        earlier = self._draft.findings_from(cursor, backwards=True)
        later = self._draft.findings_from(cursor)
        after = list(islice(later, _KEPT // 2))
        before = list(islice(earlier, _KEPT - len(after)))
        after += islice(later, _KEPT - len(after) - len(before))
        self._findings = before[::-1] + after
        self._starts = [finding.start for finding in self._findings]
        self._texts = [""] * len(self._findings)
        self._span = range(
            self._starts[0] if any(earlier) else 0,
            (self._starts[-1] if any(later) else len(self._draft.document)) + 1,
        )


def diagnostics(findings: list[Finding], positions: Positions, settings: Settings) -> list[Json]:
    ranges = positions.ranges(finding[:2] for finding in findings)
    return [
        {
            "range": next(ranges),
            "severity": SEVERITIES.index(settings.severity_of(finding.code)) + 1,
            "code": finding.code,
            "source": SOURCE,
            "message": finding.message,
        }
        for finding in findings
    ]
