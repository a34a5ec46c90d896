"""Which documents may inform learning and other documents, through a server over stdio."""

import os
import sqlite3
from contextlib import closing

import pytest

from foreword.store.learned import LearnedStore
from tests.cli.shell import write_files
from tests.lsp.client import SERVE, Client
from tests.lsp.test_settings import configure

PHRASE = "walrus pickle lantern orbit.\n\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The home directory of the servers that `launch` starts."""
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def get_stored_phrases():
    return {" ".join(entry.words) for entry in LearnedStore(pytest.fail).totals()}


def is_offered_elsewhere(client):
    file = client.open("I saw a pic")
    file.diagnostics()
    offered = file.completions()
    file.close()
    return "pickle" in offered


@pytest.mark.parametrize(
    ("uri", "is_private"),
    [
        ("file:///srv/notes/a.txt", False),
        ("untitled:Untitled-1", False),
        ("vscode-notebook-cell:/srv/notes/a.ipynb#W0", False),
        ("vscode-remote://ssh-remote%2Bbox/srv/notes/a.txt", False),
        ("vscode-scm:git/scm0/input?rootUri%3Dfile%253A%252F%252F%252Fsrv%252Fnotes", False),
        ("file:///srv/notes/credentials.txt", True),
        ("file:///srv/notes/a;passwords.txt", True),
        ("file:///srv/l%C3%B6senord/a.txt", True),
        ("file:///srv/hr.txt", True),
        ("file:///tmp/a.txt", True),
        ("untitled:/srv/notes/passwords.txt", True),
        ("untitled:passwords.txt", True),
        ("untitled:hr.txt", True),
        ("untitled:c%3A%5Cprivate%5Ca.txt", True),
        ("vscode-notebook-cell:/srv/secrets/a.ipynb#W0", True),
        ("vscode-remote://ssh-remote%2Bbox/srv/%2Essh/a.txt", True),
        ("git:/a.txt?%7B%22path%22%3A%22%2Fsrv%2Fvault%2Fa.txt%22%7D", True),
        ("scp://box//tmp/a.txt", True),
        ("oil:///srv/private/", True),
        ("buffer://passwords.txt", True),
    ],
)
def test_one_policy_decides_learning_and_sharing_for_every_scheme(launch, uri, is_private):
    client = launch().start(settings={"exclude": ["hr.txt"]})
    assert not is_offered_elsewhere(client)
    file = client.open(PHRASE * 9, uri=uri)
    file.diagnostics()
    assert is_offered_elsewhere(client) != is_private
    file.type(PHRASE * 3)
    client.stop()
    assert ("walrus pickle lantern" in get_stored_phrases()) != is_private


def test_a_cell_or_revision_has_the_settings_of_its_file(launch, tmp_path):
    write_files(tmp_path, {"a/foreword.toml": 'exclude = ["/hr/"]\nwords = ["zorblat"]'})
    client, text = launch().start(), "We recieve zorblat."
    project = (tmp_path / "a").as_uri().removeprefix("file://")
    for template in ("vscode-notebook-cell:{}/{}/a.ipynb#W0", "fugitive://{}/.git//0/{}/a.md"):
        assert client.open(text, "markdown", template.format(project, "hr")).flagged() == []
        checked = client.open(text, "markdown", template.format(project, "docs"))
        assert checked.flagged() == ["recieve"]


@pytest.mark.parametrize("settings", [{"exclude": ["a.txt"]}, {"exclude": 1}])
def test_the_policy_follows_the_settings(launch, settings):
    client = launch().start()
    file = client.open(PHRASE * 9, uri="file:///srv/notes/a.txt")
    file.diagnostics()
    assert is_offered_elsewhere(client)
    configure(client, **settings)
    assert not is_offered_elsewhere(client)
    file.type(PHRASE * 3)
    configure(client)
    assert is_offered_elsewhere(client)
    client.stop()
    assert get_stored_phrases() == set()


def test_nothing_is_learned_or_shared_while_a_settings_file_is_invalid(launch, home):
    write_files(home, {"foreword.toml": "learn = false\nlanguage = en"})
    client = launch().start()
    file = client.open("")
    file.type(PHRASE * 9)
    file.diagnostics()
    assert not is_offered_elsewhere(client)
    client.stop()
    assert get_stored_phrases() == set()


def test_a_locked_store_delays_no_request_and_is_written_later(launch):
    store = LearnedStore(pytest.fail)
    store.save({})
    with closing(sqlite3.connect(store.path, isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        client = launch().start()
        file = client.open("")
        file.type(PHRASE * 3)
        file.close()
        assert "much" in client.open("Thank you very ").completions()
        # A server that had waited for the lock would have reported its timeout by now.
        assert client.messages == []
        client.wait_until(lambda: any("cannot be saved" in text for text in client.messages))
    client.stop()
    assert "walrus pickle lantern" in get_stored_phrases()


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_checking_continues_without_a_writable_temporary_directory():
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *SERVE]
    with Client(command, os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}) as client:
        file = client.start().open("We recieve letters. ", uri="file:///srv/notes/a.txt")
        file.type("Thank you very ")
        assert file.flagged() == ["recieve"] and "much" in file.completions()
