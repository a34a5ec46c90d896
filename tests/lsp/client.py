"""A small editor for tests and benchmarks. It talks to a real server over standard streams."""

import itertools
import json
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager

SERVE = [sys.executable, "-m", "foreword", "serve"]
TIMEOUT_SECONDS = 60
CURSOR = "‸"

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class ServerError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    def __init__(self, command=SERVE, env=None):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, env=env
        )
        self.files = {}
        self.messages = []  # What the server showed the user.
        self.requests = []  # The methods that the server called.
        self.published = {}  # The latest diagnostics pushed for each URI.
        self.folder_settings = {}  # The answers to workspace/configuration, by folder URI.
        self._answers = {}
        self._unsent, self._is_holding = b"", False
        self._ids = itertools.count(1)
        self._uris = (f"untitled:{number}" for number in itertools.count(1))
        self._inbox = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def start(self, *, encoding="utf-16", pull=False, folders=(), settings=None, **params):
        self.encoding, self.pulls = encoding, pull
        capabilities = {
            "general": {"positionEncodings": [encoding]},
            "textDocument": {"diagnostic": {}} if pull else {},
            "workspace": {
                "applyEdit": True,
                "configuration": True,
                "diagnostics": {"refreshSupport": pull},
                "workspaceEdit": {"documentChanges": True},
            },
        }
        defaults = {
            "processId": None,
            "rootUri": None,
            "workspaceFolders": [{"uri": path.as_uri(), "name": path.name} for path in folders],
            "capabilities": capabilities,
            "initializationOptions": settings,
        }
        self.capabilities = self.request("initialize", defaults | params)["capabilities"]
        self.notify("initialized", {})
        return self

    def stop(self):
        """Shut down as an editor does, and return the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(TIMEOUT_SECONDS)

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def open(self, text, language_id="plaintext", uri=None):
        file = File(self, uri or next(self._uris), text)
        self.files[file.uri] = file
        self.published.pop(file.uri, None)
        item = {"uri": file.uri, "languageId": language_id, "version": 1, "text": file.text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return file

    def execute(self, name, *arguments):
        params = {"command": f"foreword.{name}", "arguments": arguments}
        return self.request("workspace/executeCommand", params)

    def request(self, method, params=None):
        return self.answer(self.ask(method, params))

    def ask(self, method, params=None):
        id_ = next(self._ids)
        self.send({"id": id_, "method": method, "params": params})
        return id_

    def answer(self, id_):
        self.wait_until(lambda: id_ in self._answers)
        answer = self._answers.pop(id_)
        if "error" in answer:
            raise ServerError(answer["error"])
        return answer["result"]

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def send(self, message):
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_body(self, body, header=b"Content-Length"):
        self._unsent += b"%b: %d\r\n\r\n%b" % (header, len(body), body)
        if not self._is_holding:
            self._flush()

    @contextmanager
    def together(self):
        """Send messages in one write, so that no work can be finished between them."""
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False
        self._flush()

    def _flush(self):
        unsent, self._unsent = self._unsent, b""
        self.process.stdin.write(unsent)
        self.process.stdin.flush()

    def wait_until(self, condition):
        """Handle the server's messages until the condition holds."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            try:
                message = self._inbox.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise TimeoutError(f"{self.messages}\n{self.log}") from None
            assert message is not None, f"The server exited.\n{self.log}"
            self._handle(message)

    def apply(self, edit):
        [change] = edit["documentChanges"]
        file = self.files[change["textDocument"]["uri"]]
        if change["textDocument"]["version"] != file.version:
            return False
        for text_edit in reversed(change["edits"]):
            file.apply(text_edit)
        return True

    def _handle(self, message):
        method, params = message.get("method"), message.get("params")
        if method is None:
            assert message["id"] not in self._answers, "A request was answered twice."
            self._answers[message["id"]] = message
        elif method == "textDocument/publishDiagnostics":
            self.published[params["uri"]] = params
        elif method == "window/showMessage":
            self.messages.append(params["message"])
        elif "id" in message:
            self.requests.append(method)
            result = None
            if method == "workspace/applyEdit":
                result = {"applied": self.apply(params["edit"])}
            elif method == "workspace/configuration":
                result = [self.folder_settings.get(i.get("scopeUri")) for i in params["items"]]
            self.send({"id": message["id"], "result": result})

    def _read(self):
        stream = self.process.stdout
        while header := stream.readline():
            while stream.readline().strip():
                pass
            self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)


class File:
    """The editor's copy of a document. ‸ in its first text marks the cursor, else at the end."""

    def __init__(self, client, uri, text):
        self.client, self.uri, self.version = client, uri, 1
        self.text = text.replace(CURSOR, "")
        self.cursor = text.index(CURSOR) if CURSOR in text else len(text)

    def __str__(self):
        return self.text[: self.cursor] + CURSOR + self.text[self.cursor :]

    def position(self, offset):
        *lines, last = _LINE_END.split(self.text[:offset])
        return {"line": len(lines), "character": self._width(last)}

    def offset(self, position):
        starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]
        start = starts[position["line"]]
        codec, unit = _CODECS[self.client.encoding]
        units = self.text[start : start + position["character"]].encode(codec, "surrogatepass")
        return start + len(units[: position["character"] * unit].decode(codec, "surrogatepass"))

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def span(self, range_):
        return self.offset(range_["start"]), self.offset(range_["end"])

    def edit(self, start, end, text):
        self.change({"range": self.range(start, end), "text": text})
        self.text = self.text[:start] + text + self.text[end:]
        if self.cursor >= start:
            self.cursor = max(self.cursor, end) + len(text) - (end - start)

    def change(self, *changes):
        """Send changes, and leave this copy of the text alone."""
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        params = {"textDocument": document, "contentChanges": changes}
        self.client.notify("textDocument/didChange", params)

    def apply(self, text_edit):
        self.edit(*self.span(text_edit["range"]), text_edit["newText"])

    def type(self, keys):
        for key in keys:
            self.edit(self.cursor, self.cursor, key)

    def close(self):
        del self.client.files[self.uri]
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def request(self, name, **params):
        params = {"textDocument": {"uri": self.uri}, **params}
        return self.client.request(f"textDocument/{name}", params)

    def at_cursor(self, name, **params):
        return self.request(name, position=self.position(self.cursor), **params)

    def completions(self):
        return [item["label"] for item in self.at_cursor("completion")["items"]]

    def ghost_text(self):
        return self.at_cursor("inlineCompletion", context={"triggerKind": 2})["items"]

    def actions(self, **context):
        here = self.range(self.cursor, self.cursor)
        return self.request("codeAction", range=here, context={"diagnostics": [], **context})

    def diagnostics(self):
        """Those of the current version, pulled or pushed."""
        if self.client.pulls:
            return self.request("diagnostic")["items"]
        published = self.client.published
        self.client.wait_until(lambda: published.get(self.uri, {}).get("version") == self.version)
        return published[self.uri]["diagnostics"]

    def flagged(self):
        return [self.text[slice(*self.span(found["range"]))] for found in self.diagnostics()]

    def wait_for_flagged(self, words):
        """For a push that no edit caused."""
        self.client.wait_until(lambda: self.flagged() == words)

    def _width(self, text):
        codec, unit = _CODECS[self.client.encoding]
        return len(text.encode(codec, "surrogatepass")) // unit
