"""Who is let in, and what they can reach."""

import os
import stat
import subprocess
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.lsp.pad.running import COMMAND, Client, RequestFailed, RunningPad


@pytest.fixture(scope="module")
def pad(tmp_path_factory):
    with RunningPad(tmp_path_factory.mktemp("home")) as running:
        yield running


def get(pad, path, **headers):
    connection = HTTPConnection("127.0.0.1", pad.port, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        response.read()
        return response


def test_the_page_needs_the_token_and_its_own_host(pad):
    page = pad.url.removeprefix(pad.origin)
    assert pad.url.startswith("http://127.0.0.1:")
    assert get(pad, page).status == 200
    assert "frame-ancestors 'none'" in get(pad, page).headers["Content-Security-Policy"]
    assert [get(pad, path).status for path in ("/", "/?token=x", "/?token=%C3%A6")] == [403] * 3
    assert get(pad, page, Host=f"other.example:{pad.port}").status == 403


@pytest.mark.skipif(os.name != "posix", reason="`echo` stands in for a browser")
def test_the_browser_is_given_an_address_that_works_once(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo")
    with RunningPad(tmp_path, command=COMMAND[:-1]) as pad:
        given = pad.process.stdout.readline().strip().removeprefix(pad.origin)
        assert pad.url.partition("token=")[2] not in given
        assert get(pad, given + "x").status == 403
        assert get(pad, given).headers["Location"] == pad.url
        assert get(pad, given).status == 403


@pytest.mark.parametrize("path", ["/../../pyproject.toml", "/%2e%2e/pad/main.js", "/index.html"])
def test_only_the_pages_own_files_are_served(pad, path):
    assert get(pad, "/main.js").status == 200
    assert get(pad, path).status == 404


def test_the_socket_needs_both_token_and_origin(pad):
    attempts = [
        (pad.socket_url, None),
        (pad.socket_url, "http://other.example"),
        (pad.socket_url, f"http://127.0.0.1:{pad.port + 1}"),
        (pad.socket_url + "x", pad.origin),
        (pad.socket_url.partition("?")[0], pad.origin),
    ]
    for url, origin in attempts:
        with pytest.raises(InvalidStatus, match="403"), connect(url, origin=origin, proxy=None):
            pass


def test_a_plain_client_is_served_and_its_exit_ends_only_its_session(pad):
    with Client(pad) as client:
        assert client.flagged_words("untitled:1", "A lovly day. Thank y")[0] == "lovly"
        place = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 20}}
        assert client.request("textDocument/completion", place)["items"][0]["label"] == "you"
        client.request("shutdown")
        client.notify("exit", None)
    with Client(pad) as client:
        assert client.load()["text"] == ""


def test_a_client_cannot_bring_in_other_files(pad, tmp_path):
    (tmp_path / "foreword.toml").write_text('words = ["lovly"]')
    (tmp_path / "note.txt").write_text("Private.")
    uri = (tmp_path / "note.txt").as_uri()
    options = {"language": str(tmp_path)}
    with Client(pad, rootUri=tmp_path.as_uri(), initializationOptions=options) as client:
        assert client.flagged_words(uri, "A lovly day.") == ["lovly"]
        assert client.request("foreword/status")["language"] == "en"
        with pytest.raises(RequestFailed):
            command = {"command": "foreword.addWord", "arguments": ["lovly", "project", uri]}
            client.request("workspace/executeCommand", command)
        for method in ("pad/configure", "pad/keyboard"):
            with pytest.raises(RequestFailed, match="no language"):
                client.request(method, {**options, "suggestions": 5, "abbreviations": {}})
        client.request("pad/save", {**client.load(), "uri": uri, "text": ""})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["foreword.toml", "note.txt"]
    assert (tmp_path / "note.txt").read_text() == "Private."


def test_malformed_requests_are_refused(pad):
    with Client(pad) as client:
        for method in ("pad/save", "pad/outlook", "pad/prefer", "pad/phrase"):
            with pytest.raises(RequestFailed, match="Invalid Params"):
                client.request(method, [])


def test_a_second_pad_has_another_address_and_each_outlasts_a_restart(pad):
    with RunningPad(pad.home) as second:
        address = second.url
        assert second.port != pad.port
        assert address.partition("?")[2] != pad.url.partition("?")[2]
        second.kill()
        second.start()
        assert second.url == address
    if os.name == "posix":
        assert stat.S_IMODE((pad.home / "pad" / "addresses.json").stat().st_mode) == 0o600


def test_a_pad_that_cannot_start_says_why_in_one_line(pad, tmp_path):
    causes = {"cannot listen": ["--port", str(pad.port)], "not a regular file": [str(tmp_path)]}
    for cause, arguments in causes.items():
        result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)
        assert (result.returncode, result.stdout) == (2, "")
        assert cause in result.stderr
        assert len(result.stderr.splitlines()) == 1
