"""The pad's port and token, which are remembered so that a bookmark outlasts a restart."""

import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from foreword.errors import ForewordError
from foreword.store.pad import ADDRESSES

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    port: int
    token: str
    # Other users can read a browser's command line, so that gets a secret that works only once.
    ticket: str = field(default_factory=secrets.token_urlsafe)

    @property
    def host(self) -> str:
        # Browsers leave the default port out of both Host and Origin.
        return LOOPBACK if self.port == 80 else f"{LOOPBACK}:{self.port}"

    @property
    def origin(self) -> str:
        return f"http://{self.host}"

    @property
    def url(self) -> str:
        return f"{self.origin}/?token={self.token}"

    @property
    def ticket_url(self) -> str:
        return f"{self.origin}/?ticket={self.ticket}"


def listen(port: int) -> tuple[socket.socket, Address]:
    """Listen on `port`, or for 0 on the first remembered port that is free, or else on any.

    Each port has a token of its own. An open page offers its token to whatever program has taken
    its port, and that token must not open a pad that runs elsewhere.
    """
    with ADDRESSES.changing() as tokens:
        listener = _bind(port) if port else _bind_remembered(tokens)
        taken = str(listener.getsockname()[1])
        token = tokens.setdefault(taken, secrets.token_urlsafe(24))
        if port:  # A port that was asked for is the first choice from now on.
            in_order = {taken: token} | tokens
            tokens.clear()
            tokens.update(in_order)
    return listener, Address(int(taken), str(token))


def _bind(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise ForewordError(f"cannot listen on port {port}: {error}") from error


def _bind_remembered(ports: Iterable[str]) -> socket.socket:
    for port in ports:
        with suppress(ForewordError, ValueError):
            return _bind(int(port))
    return _bind(0)
