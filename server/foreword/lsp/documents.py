"""A document that the editor has open: the engine's draft, and what the writer is doing in it."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from foreword.api import Finding, Foreword
from foreword.lsp.positions import Positions
from foreword.lsp.protocol import Json
from foreword.lsp.underlines import Underlines
from foreword.lsp.uris import get_aliases
from foreword.text.difference import difference

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Keys that arrive together: some editors merge the changes of fast typing.
_KEYSTROKES = re.compile(r"\S{0,24}")
_APOSTROPHES = ("'", "’")
_SCANNED_AT_ONCE = 50_000


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class FixCycle:
    """What "fix the last typo" just did, so that pressing it again can try the next choice."""

    start: int
    choices: tuple[str, ...]  # The one now in the text comes first.
    characters_after: int  # From the end of the word to the end of the document.
    cursor_gap: int  # From the end of the word to the cursor.


class OpenDocument:
    def __init__(
        self, item: types.TextDocumentItem, foreword: Foreword, path: Path | None, encoding: str
    ) -> None:
        self.uri = item.uri
        self.version = item.version
        self.language_id = str(getattr(item.language_id, "value", item.language_id))
        self.foreword = foreword
        self.path = path
        self.name = path.name if path else "this document"
        text, aliases = _well_formed(item.text), get_aliases(item.uri)
        self.draft = foreword.open(text, path, self.language_id, aliases=aliases)
        self.excluded = False
        self.cursor = 0  # Where the writer was last seen.
        self.typed_at: float | None = None  # When a key was pressed there, if that came last.
        self.is_mid_word = False  # Completions have since shown that the word there may go on.
        self.fix_cycle: FixCycle | None = None
        self.underlines = Underlines(self.draft)
        self._encoding = encoding
        self.follow_settings()

    @property
    def positions(self) -> Positions:
        return Positions(self.draft.document, self._encoding)

    def follow_settings(self) -> None:
        self.excluded = self.path is not None and self.foreword.excludes(self.path)

    def offset(self, position: types.Position) -> int:
        return self.positions.offset(position.line, position.character)

    def span(self, range_: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def range(self, start: int, end: int) -> Json:
        return next(self.positions.ranges([(start, end)]))

    def text_edits(self, replacements: list[Replacement]) -> list[Json]:
        spans = dict.fromkeys((each.start, each.end) for each in replacements)
        ranges = dict(zip(spans, self.positions.ranges(spans), strict=True))
        return [{"range": ranges[r.start, r.end], "newText": r.text} for r in replacements]

    def apply(self, change: types.TextDocumentContentChangeEvent, *, learn: bool) -> None:
        text = _well_formed(change.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            edit = Replacement(*self.span(change.range), text)
        else:
            edit = Replacement(*difference(self.draft.document.text, text))
        self.foreword.edit(self.draft, edit.start, edit.end, edit.text, learn)
        self.cursor = edit.start + len(edit.text)
        removed = edit.end - edit.start
        typed = removed <= (0 if edit.text else 1) and _KEYSTROKES.fullmatch(edit.text)
        self.typed_at = time.monotonic() if typed else None
        self.is_mid_word = False

    def is_unread(self, offset: int) -> bool:
        """Whether the findings at an offset would take long, as early in a huge file's check."""
        return self.draft.document.unscanned_before(offset) > _SCANNED_AT_ONCE

    def being_typed(self) -> list[Finding]:
        """The findings on the word that the writer has yet to finish."""
        if self.typed_at is None or self.is_unread(self.cursor):
            return []
        return [
            finding
            for finding in self.draft.findings_in(max(self.cursor - 1, 0), self.cursor)
            if finding.end <= self.cursor
            and self.draft.document.slice(finding.end, self.cursor) in ("", *_APOSTROPHES)
        ]


def _well_formed(text: str) -> str:
    """U+FFFD is as wide as a lone surrogate in every encoding, and libraries can encode it."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
