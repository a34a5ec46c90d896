"""Check documents in the background, and push the findings or let the client pull them."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from lsprotocol import types

from foreword.errors import ForewordError
from foreword.lsp.background import Background
from foreword.lsp.documents import OpenDocument
from foreword.lsp.protocol import Protocol, Serialised
from foreword.lsp.underlines import MAX_SHOWN

# The completion request that follows a key goes first, and a burst of edits is checked once.
_SETTLE_SECONDS = 0.005
# The start of a real word is spared this much longer: the writer may be reading its completions.
_READING_SECONDS = 30.0


@dataclass
class _Report:
    """The progress of one document's underlines."""

    checked: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None
    cap_announced: bool = False


class Diagnostics:
    def __init__(
        self,
        protocol: Protocol,
        background: Background,
        documents: Mapping[str, OpenDocument],
        active_document: Callable[[str], OpenDocument | None],
    ) -> None:
        self.is_pulled = False
        self.can_ask_for_pull = False
        # A word counts as finished when no key follows for this long. None waits for ever.
        self.typing_pause_seconds: float | None = 3.0
        self._protocol = protocol
        self._background = background
        self._documents = documents
        self._active_document = active_document
        self._reports: dict[str, _Report] = {}

    def schedule(self, uri: str) -> None:
        """Start the document's check afresh; work already done is kept by the draft."""
        report = self._reports.setdefault(uri, _Report())
        if report.task:
            report.task.cancel()
        report.checked.clear()
        report.task = self._background.start(self._check(uri, report))

    def renew(self, uris: Iterable[str]) -> None:
        """Like `schedule`, for a change that the client cannot know of."""
        for uri in uris:
            self.schedule(uri)
        if self.can_ask_for_pull and self._reports:
            self._protocol.send_request(types.WORKSPACE_DIAGNOSTIC_REFRESH)

    def follow(self, document: OpenDocument, cursor: int) -> None:
        """Note where the writer is: the word left is finished, and capped underlines move along."""
        if cursor == document.cursor:
            return
        shown = document.underlines.shown_span
        is_stale = document.being_typed() or (shown is not None and cursor not in shown)
        document.cursor, document.typed_at = cursor, None
        if is_stale:
            self.renew([document.uri])

    def forget(self, uri: str) -> None:
        if report := self._reports.pop(uri, None):
            if report.task:
                report.task.cancel()
            report.checked.set()
            if not self.is_pulled:
                self._publish(uri)

    async def pull(self, uri: str) -> Serialised:
        while (report := self._reports.get(uri)) and not report.checked.is_set():
            await report.checked.wait()
        return Serialised(f'{{"kind": "full", "items": {self._as_json(uri)}}}')

    async def _check(self, uri: str, report: _Report) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        try:
            if document := self._active_document(uri):
                await self._background.run_in_slices(document.draft.analyse())
        except Exception:
            report.checked.set()  # A waiting pull then meets the failure itself, and is answered.
            raise
        report.checked.set()
        if not self.is_pulled:
            self._publish(uri)
        if document:
            self._warn_of_depth(document)
        pause = self.typing_pause_seconds
        if document and document.typed_at and pause and document.being_typed():
            await asyncio.sleep(document.typed_at + pause - time.monotonic())
            if document.is_mid_word:
                await asyncio.sleep(_READING_SECONDS)
            document.typed_at = None
            self.renew([uri])

    def _warn_of_depth(self, document: OpenDocument) -> None:
        """The underlines stay, since the writer may be about to close what is open."""
        try:
            document.draft.document.check_depth(document.name)
        except ForewordError as error:
            self._protocol.report(error)

    def _publish(self, uri: str) -> None:
        document = self._documents.get(uri)
        version = f'"version": {document.version}, ' if document else ""
        params = f'{{"uri": {json.dumps(uri)}, {version}"diagnostics": {self._as_json(uri)}}}'
        self._protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, Serialised(params))

    def _as_json(self, uri: str) -> str:
        if (document := self._active_document(uri)) is None:
            return "[]"
        underlines, report = document.underlines, self._reports[uri]
        text = underlines.as_json(
            document.cursor, document.being_typed(), document.positions, document.foreword.settings
        )
        if underlines.shown_span and not report.cap_announced:
            report.cap_announced = True
            self._protocol.warn(
                f"{document.name} has more than {MAX_SHOWN} findings, and only those nearest to "
                "where you work are underlined. The command `foreword check` lists them all."
            )
        return text
