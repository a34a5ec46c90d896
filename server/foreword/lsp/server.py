"""The state of one editor's session, on any transport."""

import asyncio
import gc
import time
from collections.abc import AsyncIterable, Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pygls.lsp.server import LanguageServer

from foreword import __version__
from foreword.lsp.background import Background
from foreword.lsp.conversion import CONVERTER
from foreword.lsp.diagnostics import Diagnostics
from foreword.lsp.documents import OpenDocument
from foreword.lsp.folders import Folders
from foreword.lsp.protocol import Json, Protocol

_REFRESH_SECONDS = 1.0
# What was learned is saved in a pause of the typing, but never later than this.
_LONGEST_UNSAVED_SECONDS = 30.0
# A full garbage collection stops the server for 20 ms a megabyte of open text. Python would begin
# one after ten lesser ones; here it waits for a longer pause, or else for many more.
_COLLECT_AFTER_SECONDS = 5.0
_COLLECT_FROM, _COLLECT_BY = 10, 300


@dataclass
class _Writer:
    """A transport's `send`, in the shape that pygls wants."""

    write: Any

    def close(self) -> None:
        """The transport's owner closes it."""


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, folders: Folders) -> None:
        super().__init__(
            "foreword", __version__, protocol_cls=Protocol, converter_factory=lambda: CONVERTER
        )
        self.folders = folders
        self.documents: dict[str, OpenDocument] = {}
        self.active_uri = ""  # For commands from editors that cannot pass arguments.
        self.paused = False
        self.edited_at = 0.0
        self._uses_neural = False
        self.background = Background(self.protocol.report)
        self.diagnostics = Diagnostics(
            self.protocol, self.background, self.documents, self.active_document
        )

    async def serve(
        self,
        messages: AsyncIterable[bytes | str],
        send: Callable[[bytes], Awaitable[None] | None],
    ) -> None:
        """Answer JSON-RPC message bodies until they end or say exit; then save what was learned."""
        self.protocol.set_writer(_Writer(send), include_headers=False)
        gc.set_threshold(*gc.get_threshold()[:2], _COLLECT_BY)
        self.background.start(self._keep_house())
        try:
            async for body in messages:
                self.protocol.receive(body)
                if self.protocol.exited:
                    break
                # An async handler must read its positions before the next edit moves them.
                await asyncio.sleep(0)
        finally:
            self.background.stop()
            # The pad's other sessions share this event loop.
            await asyncio.to_thread(self._flush_all, wait=True)
            self.show_problems()

    def active_document(self, uri: str) -> OpenDocument | None:
        """The document, unless it is not open, is excluded, or Foreword is paused."""
        document = self.documents.get(uri)
        return None if self.paused or document is None or document.excluded else document

    def workspace_edit(self, document: OpenDocument, edits: list[Json]) -> Json:
        """Tied to the document's version where the client can check that, so never misplaced."""
        workspace = self.client_capabilities.workspace
        if workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes:
            target = {"uri": document.uri, "version": document.version}
            return {"documentChanges": [{"textDocument": target, "edits": edits}]}
        return {"changes": {document.uri: edits}}

    def refresh(self) -> None:
        """Pick up outside edits of settings and word lists."""
        if sum(foreword.refresh() for foreword in self.folders):
            self.recheck()
        self._release_neural()
        self.show_problems()

    def recheck(self) -> None:
        """Bring every document's underlines up to date after anything but an edit of it."""
        for document in self.documents.values():
            document.follow_settings()
        self.diagnostics.renew(self.documents)
        self._release_neural()
        self.show_problems()

    def save(self, *, wait: bool) -> None:
        self._flush_all(wait=wait)
        self.show_problems()

    def save_if_quick(self) -> None:
        """Learning reads a document up to the cursor, which a first check may be far from."""
        active = filter(None, map(self.active_document, self.documents))
        if not any(document.is_unread(document.cursor) for document in active):
            self.save(wait=False)

    def show_problems(self) -> None:
        for foreword in self.folders:
            while foreword.problems:
                self.protocol.warn(foreword.problems.pop(0))

    def _flush_all(self, *, wait: bool) -> None:
        for foreword in self.folders:
            foreword.flush(wait=wait)

    def _release_neural(self) -> None:
        """Once it is turned off, free the closed projects and pad sessions that still hold it."""
        used = self._uses_neural
        self._uses_neural = any(foreword.neural_state != "off" for foreword in self.folders)
        if used and not self._uses_neural:
            gc.collect()

    async def _keep_house(self) -> None:
        saved_at = time.monotonic()
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            now = time.monotonic()
            if now - self.edited_at > _COLLECT_AFTER_SECONDS and gc.get_count()[2] > _COLLECT_FROM:
                gc.collect()
            is_due = now - self.edited_at > _REFRESH_SECONDS
            try:
                self.refresh()
                if is_due or now - saved_at > _LONGEST_UNSAVED_SECONDS:
                    saved_at = now
                    self.save_if_quick()
            except Exception as error:
                self.protocol.report(error)
