"""A real `foreword pad` process, and a plain LSP client of its socket."""

import json
import os
import subprocess
import sys
from urllib.parse import urlsplit

from websockets.sync.client import connect

COMMAND = [sys.executable, "-m", "foreword", "pad", "--no-browser"]


class RunningPad:
    def __init__(self, home, *arguments, command=COMMAND):
        self.home, self.command = home, command
        self.arguments = arguments
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, *map(str, self.arguments)],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "FOREWORD_HOME": str(self.home)},
        )
        self.url = self.process.stdout.readline().strip()
        address = urlsplit(self.url)
        self.port = address.port
        self.origin = f"http://{address.netloc}"
        self.socket_url = f"ws://{address.netloc}/lsp?{address.query}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()


class RequestFailed(Exception):
    pass


class Client:
    def __init__(self, pad, **initialize):
        self.socket = connect(
            pad.socket_url, origin=pad.origin, proxy=None, max_size=None
        ).__enter__()
        self.notifications = []
        self._last_id = 0
        self.request("initialize", {"processId": None, "capabilities": {}, **initialize})
        self.notify("initialized", {})

    def notify(self, method, params, **rest):
        self.socket.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}))

    def receive(self):
        message = json.loads(self.socket.recv(timeout=60))
        if "method" in message:
            self.notifications.append(message)
        return message

    def request(self, method, params=None):
        self._last_id += 1
        self.notify(method, params, id=self._last_id)
        while "method" in (answer := self.receive()) or answer["id"] != self._last_id:
            pass
        if "error" in answer:
            raise RequestFailed(answer["error"]["message"])
        return answer["result"]

    def flagged_words(self, uri, line):
        """Open a document of one line, and return the words that the server flags in it."""
        document = {"uri": uri, "languageId": "plaintext", "version": 1, "text": line}
        self.notify("textDocument/didOpen", {"textDocument": document})
        while (message := self.receive()).get("method") != "textDocument/publishDiagnostics":
            pass
        ranges = [diagnostic["range"] for diagnostic in message["params"]["diagnostics"]]
        return [line[found["start"]["character"] : found["end"]["character"]] for found in ranges]

    def load(self):
        return self.request("pad/load", {"revision": ""})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
