"""Answer HTTP requests: hand out the page's files, and let only the page open the socket.

Any web page can send requests to 127.0.0.1. The Host check stops one that has pointed its own
name here, the Origin check one that opens the socket, and the token this machine's other users.
"""

import secrets
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from foreword.lsp.pad.address import Address
from foreword.store.packs import shipped

# Not from `mimetypes`, which on Windows believes the registry, where .js is often plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class Site:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._is_ticket_spent = False
        folder = shipped("editors") / "pad"
        # A request is only ever looked up here, never joined to a path.
        self._files = {
            f"/{path.relative_to(folder).as_posix()}": path
            for path in folder.rglob("*")
            if path.suffix in _TYPES
        }
        self._files["/"] = self._files.pop("/index.html")

    def respond(self, _: ServerConnection, request: Request) -> Response | None:
        """Return the answer, or None to go on and open the socket."""
        path, _mark, query = request.path.partition("?")
        if request.headers.get_all("Host") != [self._address.host]:
            return self._refuse(HTTPStatus.FORBIDDEN)
        if not self._is_ticket_spent and _has_secret(query, "ticket", self._address.ticket):
            self._is_ticket_spent = True
            response = self._response(HTTPStatus.SEE_OTHER, "text/plain", b"")
            response.headers["Location"] = self._address.url
            return response
        # The other files are the same for everyone, and a module's import carries no query.
        if path in ("/", "/lsp") and not _has_secret(query, "token", self._address.token):
            return self._refuse(HTTPStatus.FORBIDDEN)
        if path == "/lsp":
            is_own = request.headers.get_all("Origin") == [self._address.origin]
            return None if is_own else self._refuse(HTTPStatus.FORBIDDEN)
        if file := self._files.get(path):
            return self._response(HTTPStatus.OK, _TYPES[file.suffix], file.read_bytes())
        return self._refuse(HTTPStatus.NOT_FOUND)

    def _refuse(self, status: HTTPStatus) -> Response:
        body = f"{status.phrase}. Open the address that `foreword pad` printed.\n"
        return self._response(status, "text/plain", body.encode())

    def _response(self, status: HTTPStatus, media_type: str, body: bytes) -> Response:
        policy = (
            f"default-src 'self'; connect-src ws://{self._address.host}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {
            "Content-Type": f"{media_type}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
        return Response(status.value, status.phrase, Headers(headers), body)


def _has_secret(query: str, name: str, secret: str) -> bool:
    given = parse_qs(query).get(name, [""])[0]
    return given.isascii() and secrets.compare_digest(given, secret)
