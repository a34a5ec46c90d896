"""The life cycle, and messages that are malformed, cancelled or out of order."""

import json
import subprocess
import sys

import pytest

from foreword.lsp.stdio import MAX_MESSAGE_BYTES
from tests.lsp.client import TIMEOUT_SECONDS, ServerError

PARSE_ERROR, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED, CONTENT_MODIFIED = -32002, -32800, -32801
START = {"line": 0, "character": 0}
LONG_TEXT = "".join(f"Line {number} has a mistaek in it.\n\n" for number in range(5000))


def error_code(client, id_):
    with pytest.raises(ServerError) as error:
        client.answer(id_)
    return error.value.code


def test_requests_outside_the_session_are_refused(launch):
    client = launch()
    client.notify("textDocument/didClose", {"textDocument": {"uri": "untitled:1"}})
    assert error_code(client, client.ask("foreword/status")) == NOT_INITIALIZED
    client.start()
    assert error_code(client, client.ask("initialize", {"capabilities": {}})) == INVALID_REQUEST
    assert client.request("shutdown") is None
    assert error_code(client, client.ask("foreword/status")) == INVALID_REQUEST
    client.notify("exit")
    assert client.process.wait(TIMEOUT_SECONDS) == 0
    assert client.log == ""


@pytest.mark.parametrize("ending", ["exit", "input closed", "terminated", "editor died"])
def test_any_other_ending_exits_with_status_1(launch, ending):
    waits = [sys.executable, "-c", "input()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE) as editor:
        client = launch().start(processId=editor.pid)
        {
            "exit": lambda: client.notify("exit"),
            "input closed": client.process.stdin.close,
            "terminated": client.process.terminate,
            "editor died": editor.kill,
        }[ending]()
        assert client.process.wait(TIMEOUT_SECONDS) == 1
        editor.kill()
    assert client.log == ""


@pytest.mark.parametrize(
    ("body", "id_", "code"),
    [
        (b"{not json", None, PARSE_ERROR),
        (b'"\xff\xfe"', None, PARSE_ERROR),
        (b"", None, PARSE_ERROR),
        pytest.param(b"[" * 100_000, None, PARSE_ERROR, id="nested"),
        (b"[]", None, INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}', None, INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": true, "method": "shutdown"}', None, INVALID_REQUEST),
        (b'{"jsonrpc": "1.0", "id": "a", "method": "shutdown"}', "a", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": "b", "method": 5}', "b", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": "c", "method": "no/such"}', "c", NOT_FOUND),
        (b'{"jsonrpc": "2.0", "id": "d", "method": "$/unknown"}', "d", NOT_FOUND),
        (b'{"jsonrpc": "2.0", "id": 0, "method": "$/cancelRequest"}', 0, NOT_FOUND),
        (b'{"jsonrpc": "2.0", "id": "", "method": "exit"}', "", NOT_FOUND),
        (b'{"jsonrpc": "2.0", "id": "f", "method": "textDocument/rename"}', "f", NOT_FOUND),
        (b'{"jsonrpc": "2.0", "id": "e", "method": "textDocument/hover"}', "e", INVALID_PARAMS),
    ],
)
def test_a_malformed_message_gets_its_error_and_the_server_lives(client, body, id_, code):
    client.send_body(body)
    assert error_code(client, id_) == code
    assert client.open("We recieve it.").flagged() == ["recieve"]
    assert client.messages == []


def test_a_message_past_the_limit_is_skipped_and_told(client):
    client.send_body(bytes(MAX_MESSAGE_BYTES + 1))
    assert error_code(client, None) == PARSE_ERROR
    assert client.open("We recieve it.").flagged() == ["recieve"]
    assert "limit of 128 MiB" in client.messages[0]


def test_odd_but_harmless_messages(client):
    message = {"jsonrpc": "2.0", "id": "x", "method": "foreword/status", "params": {"jsonrpc": 1}}
    client.send_body(json.dumps(message).encode(), header=b"content-length")
    assert client.answer("x")["paused"] is False
    client.notify("$/cancelRequest", {"id": 123456})
    client.notify("$/cancelRequest", {})
    client.notify("no/such")
    client.notify("shutdown")
    client.send({"id": "never asked", "result": None})
    file = client.open("We recieve it.")
    with pytest.raises(ServerError):
        file.request("hover", position={"line": -1, "character": 0})
    assert file.request("completion", position={"line": 99, "character": 99})["isIncomplete"]
    file.close()
    file.type("x")
    assert file.completions() == file.actions() == []
    assert client.messages == []


def test_a_value_of_the_wrong_type_is_not_made_into_text(client):
    file = client.open("We recieve it.")
    file.change({"text": None})
    file.edit(0, 0, "")
    assert file.flagged() == ["recieve"]
    with pytest.raises(ServerError):
        client.request("textDocument/hover", {"textDocument": {"uri": 5}, "position": START})


def test_what_a_newer_client_or_another_server_adds_is_passed_over(launch):
    capabilities = {
        "textDocument": {"completion": {"completionItemKind": {"valueSet": [99]}}, "hover": 5},
        "workspace": {"workspaceEdit": {"failureHandling": "new", "documentChanges": True}},
    }
    file = launch().start(capabilities=capabilities, trace="new").open("We rec‸ieve it.")
    assert file.at_cursor("completion", context={"triggerKind": 99})["items"]
    foreign = {"range": {"start": START, "end": {"line": 0, "character": 2**53}}, "message": {}}
    assert "receive" in file.actions(diagnostics=[foreign], triggerKind=99)[0]["title"]


@pytest.mark.parametrize(
    "uri",
    ["file://[odd/a.txt", "file:///a%00b", "file:///\ud800/a", "file:///" + "a" * 5000],
    ids=["bracket", "NUL", "surrogate", "long"],
)
def test_a_document_is_checked_whatever_its_address(client, uri):
    assert client.open("We recieve it.", uri=uri).flagged() == ["recieve"]
    assert client.messages == []


def test_every_spelling_of_an_address_finds_the_project(client, tmp_path):
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b" / "foreword-words.txt").write_text("zorblat")
    path = (tmp_path / "a b").as_uri().removeprefix("file://")
    for uri in (f"file://localhost{path}/a.txt", f"file:{path}/a.txt", f"file://{path}/x/../a.txt"):
        assert client.open("A zorblat and a mistaek.", uri=uri).flagged() == ["mistaek"]


def test_a_projects_files_cannot_put_a_button_in_a_message(client, tmp_path):
    (tmp_path / "foreword.toml").write_text('"[Mend](command:run)" = 1')
    client.open("", uri=(tmp_path / "a.txt").as_uri())
    client.wait_until(lambda: client.messages)
    assert "[Mend] (command:run)" in client.messages[0]


def test_a_long_request_can_be_cancelled_or_overtaken(shared_clients):
    client = shared_clients("utf-8", pull=True)
    with client.together():
        file = client.open(LONG_TEXT)
        pull = client.ask("textDocument/diagnostic", {"textDocument": {"uri": file.uri}})
        client.send({"id": pull, "result": "an answer to its own request"})
        client.notify("$/cancelRequest", {"id": pull})
        fix_all = client.ask("workspace/executeCommand", {"command": "foreword.fixAll"})
        file.edit(0, 0, "Edited. ")
    assert error_code(client, pull) == CANCELLED
    assert error_code(client, fix_all) == CONTENT_MODIFIED
    pull = client.ask("textDocument/diagnostic", {"textDocument": {"uri": file.uri}})
    file.close()
    assert client.answer(pull)["kind"] == "full"


def test_no_text_reaches_the_log(client):
    file = client.open("My confidential secrett.")
    file.change({"range": {"start": "confidential"}, "text": None}, {"confidential": 1})
    client.send_body(b'{"confidential')
    assert error_code(client, None) == PARSE_ERROR
    with pytest.raises(ServerError):
        client.execute("addWord", "confidential", "confidential")
    assert "confidential" not in client.log
