import shutil
from contextlib import suppress

import pytest

from foreword.store.files import write_atomically
from foreword.store.packs import shipped
from tests.lsp.client import ServerError

TEXT = "The color of the colour."


def configure(client, **settings):
    client.notify("workspace/didChangeConfiguration", {"settings": {"foreword": settings}})


def test_each_folder_has_its_own_settings_and_outside_edits_are_picked_up(launch, tmp_path):
    british, american = tmp_path / "british", tmp_path / "american"
    british.mkdir(), american.mkdir()
    (british / "foreword.toml").write_text('language = "en-GB"')
    client = launch()
    client.folder_settings[american.as_uri()] = {"language": "en-US"}
    client.start(folders=[british, american])
    one = client.open(TEXT, uri=(british / "a.txt").as_uri())
    two = client.open(TEXT, uri=(american / "a.txt").as_uri())
    one.wait_for_flagged(["color"])
    two.wait_for_flagged(["colour"])

    write_atomically(british / "foreword.toml", b'language = "en-GB"\nexclude = ["a.txt"]')
    one.wait_for_flagged([])
    assert one.completions() == []

    removed = [{"uri": american.as_uri(), "name": "american"}]
    event = {"added": [], "removed": removed}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    two.wait_for_flagged([])


def test_the_editors_settings_apply_at_once_and_a_wrong_one_gets_a_message(launch):
    client = launch().start(settings={"language": "en-US", "sugestions": 2})
    file = client.open(TEXT + " Thank you very ")
    assert file.flagged() == ["colour"]
    [message] = client.messages
    assert "sugestions" in message
    assert "suggestions" in message

    configure(client, language="en-GB", suggestions=2, severity="error", ghost_text=False)
    file.wait_for_flagged(["color"])
    assert file.diagnostics()[0]["severity"] == 1
    assert len(file.completions()) == 2
    file.type("mu")
    assert file.ghost_text() == []


def test_another_editors_word_makes_a_pulling_client_ask_again(launch):
    client = launch().start(pull=True)
    file = client.open("The zorblat.")
    assert file.flagged() == ["zorblat"]
    client.request("foreword/status")
    client.requests.clear()
    launch().start().execute("addWord", "zorblat", "personal")
    client.wait_until(
        lambda: "workspace/diagnostic/refresh" in client.requests and not file.flagged()
    )


def test_switching_language_and_pausing(launch, tmp_path):
    (tmp_path / "foreword.toml").write_text('language = "en-US"')
    client = launch().start(folders=[tmp_path])
    file = client.open(TEXT + " Thank you ", uri=(tmp_path / "a.txt").as_uri())
    assert file.flagged() == ["colour"]
    client.execute("setLanguage", "en-GB")
    file.wait_for_flagged(["color"])
    with pytest.raises(ServerError, match="en-GB"):
        client.execute("setLanguage", "klingon")

    assert client.execute("pause") is True
    client.wait_until(lambda: client.published[file.uri]["diagnostics"] == [])
    file.type("for teh ")
    assert file.completions() == []
    status = client.request("foreword/status", {"uri": file.uri})
    assert (status["language"], status["paused"], status["neural"]) == ("en-GB", True, "off")

    assert client.execute("pause") is False
    file.wait_for_flagged(["color", "teh"])


def test_a_damaged_pack_gives_a_message_and_requests_are_still_answered(launch, tmp_path):
    tables = tmp_path / "home" / "packs" / "en" / "tables"
    tables.mkdir(parents=True)
    shutil.copy(shipped("dictionaries") / "en" / "tables" / "manifest.json", tables)
    client = launch().start()
    file = client.open("We recieve it.")
    client.wait_until(lambda: client.messages)
    assert "damaged" in client.messages[0]
    with suppress(ServerError):
        file.completions()
    assert (client.stop(), client.log) == (0, "")


def test_checking_strings_applies_to_files_that_are_already_open(launch):
    client = launch().start()
    file = client.open("print('We recieve it')", "python")
    assert file.flagged() == []
    configure(client, check_strings=True)
    file.wait_for_flagged(["recieve"])
