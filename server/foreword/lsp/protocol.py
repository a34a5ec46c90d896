"""JSON-RPC and the LSP life cycle, where pygls departs from their specifications.

Invariants: every request gets exactly one answer, whatever is wrong with it, and nothing that a
client sent reaches a log.
"""

import asyncio
import json
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from types import CoroutineType
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcRequestCancelled,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import MsgId

from foreword.errors import ForewordError
from foreword.lsp.conversion import parameters
from foreword.store.files import describe

# pygls logs whole messages, and so the writer's text.
logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
logger = logging.getLogger(__name__)

# Answers given on every key are plain JSON: lsprotocol's objects take twice as long to send.
Json = dict[str, Any]

_REQUEST_FAILED = types.LSPErrorCodes.RequestFailed.value
# pygls does its part of these, and calls our handlers. All others go to ours alone: its document
# store corrupts some texts, and its commands cannot have optional arguments.
_LIFE_CYCLE = (types.INITIALIZE, types.SHUTDOWN)


class Serialised(str):
    """A result, or a notification's parameters, that is already JSON text."""


def explain(error: BaseException) -> str:
    """Return a line for the user. Log where a bug lies, but not its message, which may quote."""
    if isinstance(error, ForewordError | OSError):
        return describe(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory for this text"
    name = type(error).__name__
    logger.error("%s\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return f"an internal error ({name}) occurred; the server's log has the details"


class Protocol(LanguageServerProtocol):
    """A request's handler returns the result, or a coroutine for it, which may be cancelled."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.exited = False
        self._last_failure = ""
        self._encoder = json.JSONEncoder(default=self._serialize_message, check_circular=False)

    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def receive(self, body: bytes | str) -> None:
        """Handle one message."""
        try:
            message = json.loads(body)
        except MemoryError as error:
            self.report(error)
            return self._refuse(None, JsonRpcParseError())
        except ValueError, RecursionError:
            return self._refuse(None, JsonRpcParseError())
        id_ = message.get("id") if isinstance(message, dict) else None
        id_ = id_ if type(id_) in (int, str) else None
        match message:
            case {"jsonrpc": "2.0", "method": str(method)} if id_ is not None:
                try:
                    self._on_request(id_, method, message.get("params"))
                except JsonRpcException as error:
                    self._refuse(id_, error)
            case {"jsonrpc": "2.0", "method": str(method)} if "id" not in message:
                self._on_notification(method, message.get("params"))
            case {"result": _} | {"error": _} if "method" not in message:
                # To this server, a client's refusal and an empty answer mean the same.
                if id_ in self._result_types:
                    self._handle_response(id_, message.get("result"))
            case _:
                self._refuse(id_, JsonRpcInvalidRequest())

    def notify(self, method: str, params: Any = None) -> None:
        """Send a notification whose parameters are typed objects, plain JSON, or a mixture."""
        self._send("method", method, "params", params)

    def warn(self, text: str) -> None:
        """Show the user a problem."""
        # It may quote a project's files, and VS Code makes a button of [label](command:name).
        text = f"Foreword: {text}".replace("](", "] (")
        self.notify(types.WINDOW_SHOW_MESSAGE, {"type": types.MessageType.Warning, "message": text})

    def report(self, error: BaseException) -> None:
        """Tell the user of a failure that no request waits for; once, though each key repeat it."""
        if (text := explain(error)) != self._last_failure:
            self._last_failure = text
            self.warn(text)

    def _on_request(self, id_: MsgId, method: str, params: Any) -> None:
        started = self._workspace is not None
        if not started and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized
        if self._shutdown or (started and method == types.INITIALIZE):
            raise JsonRpcInvalidRequest(f"It is too late for {method}")
        if method not in self.fm.features or _is_notification(method):
            raise JsonRpcMethodNotFound.of(method)
        if method in _LIFE_CYCLE:
            self._handle_request(id_, method, parameters(method, params))
        else:
            self._answer(id_, lambda: self.fm.features[method](parameters(method, params)))

    def _on_notification(self, method: str, params: Any) -> None:
        if method == types.EXIT:
            self.exited = True
        elif self._workspace is not None and not self._shutdown and _is_notification(method):
            try:
                if method == types.CANCEL_REQUEST:
                    self._handle_cancel_notification(parameters(method, params).id)
                elif handler := self.fm.features.get(method):
                    handler(parameters(method, params))
            except JsonRpcInvalidParams:
                logger.warning("Ignored a malformed %s", method)
            except Exception as error:
                self.report(error)

    def _answer(self, id_: MsgId, get_result: Callable[[], Any]) -> None:
        try:
            if isinstance(result := get_result(), CoroutineType):
                task: Any = asyncio.create_task(result)
                self._request_futures[id_] = task
                task.add_done_callback(partial(self._send_handler_result, msg_id=id_))
            else:
                self._send("id", id_, "result", result)
        except asyncio.CancelledError:
            self._refuse(id_, JsonRpcRequestCancelled())
        except JsonRpcException as error:
            self._refuse(id_, error)
        except (ForewordError, OSError) as error:
            self._refuse(id_, JsonRpcException(explain(error), _REQUEST_FAILED))
        except Exception as error:
            self._refuse(id_, JsonRpcInternalError(explain(error)))

    def _send_handler_result(self, future: Future[Any], *, msg_id: MsgId) -> None:
        self._request_futures.pop(msg_id, None)
        self._answer(msg_id, future.result)

    def _refuse(self, id_: MsgId | None, error: JsonRpcException) -> None:
        self._send("id", id_, "error", error.to_response_error())

    def _send(self, label: str, name: MsgId | None, key: str, content: Any) -> None:
        head = f'"jsonrpc": "2.0", "{label}": {self._serialise(name)}'
        self._send_data(Serialised(f'{{{head}, "{key}": {self._serialise(content)}}}'))

    def _serialise(self, value: Any) -> str:
        return value if isinstance(value, Serialised) else self._encoder.encode(value)

    def _send_data(self, data: Any) -> None:
        """Unlike pygls's, this raises if it cannot serialise, so that an error can be sent."""
        assert self.writer
        if sending := self.writer.write(self._serialise(data).encode()):
            # A closed connection also ends the messages, so its error needs no handling here.
            asyncio.gather(sending, return_exceptions=True)


def _is_notification(method: str) -> bool:
    return method in types.METHOD_TO_TYPES and types.METHOD_TO_TYPES[method][1] is None
