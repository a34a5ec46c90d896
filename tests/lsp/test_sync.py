"""The server's copy of a text stays equal to the editor's, whatever the text and the edits."""

import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.lsp.client import ServerError

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
PIECES = [
    *["We ", "recieve ", "the ", "teh ", "letters", " mistaek", ". ", " ", "naïve ", "Febuary "],
    *["\n", "\n\n", "\r\n", "\r", "\f", "\u2028", "\x85", "🙂", "e\u0301", "\0", "\ufeff"],
    *["`", "```\n", "# ", '"""', "<!--", "-->", "It is a long line of plain words. " * 12],
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), texts), max_size=8)
languages = st.sampled_from(["plaintext", "markdown", "python"])
seeded = settings(
    derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck)
)


def addressable(text, offset):
    """LSP has no position between the CR and the LF of a line end."""
    offset = min(offset, len(text))
    return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")


@pytest.mark.parametrize("encoding", ENCODINGS)
@seeded
@given(text=texts, edits=edits, language=languages)
def test_edits_equal_a_fresh_open(shared_clients, encoding, text, edits, language):
    client = shared_clients(encoding, pull=encoding == "utf-8")
    file = client.open(text, language)
    for number, (share, length, new) in enumerate(edits):
        start = addressable(file.text, int(share * len(file.text)))
        file.edit(start, addressable(file.text, start + length), new)
        if number % 2:
            file.diagnostics()
    # The last word is finished, and its place shows that the two texts are equally long.
    file.edit(len(file.text), len(file.text), " # wrod \n")
    found = file.diagnostics()
    file.close()
    fresh = client.open(file.text, language)
    assert found == fresh.diagnostics()
    fresh.close()


@pytest.mark.parametrize("encoding", ENCODINGS)
@seeded
@given(before=st.text("🙂€ \n\r\f\u2028.", max_size=12), after=st.text("🙂 \r\n.", max_size=6))
def test_a_fix_changes_that_word_alone(shared_clients, encoding, before, after):
    client = shared_clients(encoding, pull=encoding == "utf-8")
    file = client.open(f"{before} We will rec‸ieve it {after}")
    client.apply(file.actions()[0]["edit"])
    assert file.text == f"{before} We will receive it {after}"
    file.close()


def test_the_editor_and_the_command_line_agree(shared_clients, tmp_path):
    client = shared_clients("utf-32")  # The command line counts code points too.
    samples = []
    seeded(given(texts)(lambda text: samples.append(text.replace("\0", ""))))()
    in_editor = set()
    for number, text in enumerate(samples):
        suffix, language = [("txt", "plaintext"), ("md", "markdown"), ("py", "python")][number % 3]
        path = tmp_path / f"{number}.{suffix}"
        path.write_bytes(text.encode())
        file = client.open(text.removeprefix("\ufeff"), language, path.as_uri())
        for found, word in zip(file.diagnostics(), file.flagged(), strict=True):
            start = found["range"]["start"]
            in_editor.add((path.name, start["line"] + 1, start["character"] + 1, word))
        file.close()
    check = [sys.executable, "-m", "foreword", "check", "--format", "json", "."]
    output = subprocess.run(check, cwd=tmp_path, capture_output=True, check=False).stdout
    rows = map(json.loads, output.splitlines())
    assert in_editor == {(row["path"], row["line"], row["column"], row["word"]) for row in rows}
    assert len(in_editor) > 10


def test_places_past_the_end_mean_the_end(client):
    file = client.open("We rec\r\nteh")
    for line, text in [(0, "ieve it."), (7, " end.")]:
        past = {"line": line, "character": 99}
        file.change({"range": {"start": past, "end": past}, "text": text})
    file.text = "We recieve it.\r\nteh end."
    assert file.flagged() == ["recieve", "teh"]


def test_whole_texts_are_accepted_as_changes(client):
    file = client.open("We recieve it, and it is good.")
    file.text = "We receive it, and it is a mistaek."
    file.change({"text": file.text})
    assert file.flagged() == ["mistaek"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        pytest.param("plaintext", "It is a plain né word. " * 45_000, id="megabyte line"),
        pytest.param("plaintext", "a" * 500_000, id="long word"),
        pytest.param("plaintext", "e" + "\u0301" * 50_000, id="combining marks"),
        pytest.param("markdown", "> " * 50_000 + "[(*" * 20_000, id="deep nesting"),
        pytest.param("javascript", "/* " * 50_000, id="unclosed comments"),
        pytest.param("markdown", "\ud800 a\udfffb \0\0 c\0d " * 100, id="surrogates and NULs"),
    ],
)
def test_pathological_texts_are_answered(client, language, text):
    file = client.open(text + "‸\n\nWe recieve it.", language)
    file.type("x")
    file.completions(), file.ghost_text(), file.actions(), file.at_cursor("hover")
    assert file.diagnostics()[-1]["range"]["start"] == {"line": 2, "character": 3}
    assert not any("internal error" in message for message in client.messages)


def test_nesting_past_the_limit_is_told_and_nothing_is_fixed_unasked(client):
    file = client.open("We will recieve it.\n\n" + "{" * 101, "latex")
    assert file.flagged() == ["recieve"]
    with pytest.raises(ServerError, match="nested deeper"):
        client.execute("fixAll", file.uri)
    [message] = client.messages
    assert "nested deeper than the limit of 100" in message


def test_a_text_past_the_limit_is_refused_with_a_message(client):
    file = client.open("a " * 16_000_001)
    client.wait_until(lambda: client.messages)
    assert "limit" in client.messages[0]
    assert file.request("completion", position={"line": 0, "character": 1})["items"] == []
