"""Run the pad: one port for the page and its sockets, and one LSP session for each socket."""

import asyncio
import logging
import signal
import socket
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from foreword.lsp.features import create_server
from foreword.lsp.pad import keeping, writing
from foreword.lsp.pad.address import Address
from foreword.lsp.pad.folders import PadFolders
from foreword.lsp.pad.site import Site
from foreword.store.pad import MAX_CHARACTERS, PadText

# JSON spends up to six bytes on a character; a text past the limit should still get its refusal.
_MAX_MESSAGE_BYTES = 8 * MAX_CHARACTERS

# It would log addresses with their tokens, and report each page served as a failed handshake.
logging.getLogger("websockets").setLevel(logging.CRITICAL + 1)


async def serve_pad(
    listener: socket.socket, address: Address, text: PadText, flags: dict[str, Any]
) -> None:
    """Serve until the process is told to stop. `flags` are settings from the command line."""

    async def session(connection: ServerConnection) -> None:
        async def send(body: bytes) -> None:
            with suppress(ConnectionClosed):
                await connection.send(body, text=True)

        server = create_server(PadFolders(text.file, flags))
        # A word may take minutes to write, and is no mistake meanwhile.
        server.diagnostics.typing_pause_seconds = None
        for method, handler in (writing.HANDLERS | keeping.handlers(text)).items():
            server.feature(method)(handler)
        with suppress(ConnectionClosed):
            await server.serve(connection, send)

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    # Closing the sockets in order lets each session save what it has learned.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serve(
        session,
        sock=listener,
        process_request=Site(address).respond,
        server_header=None,
        compression=None,
        max_size=_MAX_MESSAGE_BYTES,
        close_timeout=1,
    ):
        await stop.wait()
