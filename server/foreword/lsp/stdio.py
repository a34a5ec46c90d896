"""Run a server on standard input and output until the editor says exit, or is gone."""

import asyncio
import os
import re
import signal
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import BinaryIO

from foreword.lsp.server import Server

MAX_MESSAGE_BYTES = 128 << 20
_EDITOR_POLL_SECONDS = 1.0
_CONTENT_LENGTH = re.compile(rb"content-length: *(\d{1,18})\s*$", re.IGNORECASE)
_TOO_LONG = b"too long"  # Stands for such a message. It is not JSON, and is answered so.

Inbox = asyncio.Queue[bytes | None]  # None ends the session.


def serve(server: Server) -> int:
    """Return the exit status that LSP asks for: 0 after `shutdown`, else 1."""
    # The protocol gets private copies of the streams. A stray print() then cannot corrupt it, and
    # on Windows a library that inspects standard input as it loads cannot block on our read.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asyncio.run(_run(server, source, sink))
    with suppress(OSError):
        sink.close()
    return server.protocol.exit_status


async def _run(server: Server, source: BinaryIO, sink: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    inbox = Inbox()

    def deliver(body: bytes | None) -> None:
        with suppress(RuntimeError):  # The loop has already closed.
            loop.call_soon_threadsafe(inbox.put_nowait, body)

    def read() -> None:
        with suppress(OSError):
            for body in _bodies(source):
                deliver(body)
        deliver(None)

    def send(body: bytes) -> None:
        try:
            sink.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            sink.flush()
        except OSError:
            deliver(None)

    async def messages() -> AsyncIterator[bytes]:
        while (body := await inbox.get()) is not None:
            if body is _TOO_LONG:
                server.protocol.warn(
                    f"a message is over the limit of {MAX_MESSAGE_BYTES >> 20} MiB"
                )
            yield body

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: deliver(None))
    # A daemon, since a blocked read cannot be interrupted and must not keep the process alive.
    threading.Thread(target=read, daemon=True).start()
    watch = asyncio.create_task(_watch_editor(server, inbox))
    await server.serve(messages(), send)
    watch.cancel()


def _bodies(source: BinaryIO) -> Iterator[bytes]:
    """Yield each message's body."""
    length = None
    while line := source.readline(4096):
        if header := _CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and not line.strip():
            if length <= MAX_MESSAGE_BYTES:
                yield source.read(length)
            else:
                yield _TOO_LONG
                while length and (skipped := source.read(min(length, 1 << 20))):
                    length -= len(skipped)
            length = None


async def _watch_editor(server: Server, inbox: Inbox) -> None:
    """End the session when the editor dies while another process holds our input open."""
    await asyncio.sleep(_EDITOR_POLL_SECONDS)
    while not server.process_id:
        await asyncio.sleep(_EDITOR_POLL_SECONDS)
    import psutil  # Only now, to keep it out of start-up.

    with suppress(psutil.NoSuchProcess, ValueError):
        editor = psutil.Process(server.process_id)
        while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(_EDITOR_POLL_SECONDS)
    inbox.put_nowait(None)
