import pytest

from tests.lsp.client import ServerError


def fix_last_typo(file):
    return file.client.execute("fixLastTypo", file.uri, file.position(file.cursor))


def run(client, action):
    command = action["command"]
    return client.execute(command["command"].removeprefix("foreword."), *command["arguments"])


def test_fixes_come_best_first_and_then_the_commands(client):
    file = client.open("🙂 We rec‸ieve letters.")
    *fixes, add, ignore = file.actions()
    assert all("edit" in fix and "recieve" in fix["title"] for fix in fixes)
    assert [fix["isPreferred"] for fix in fixes] == [True] + [False] * (len(fixes) - 1)
    assert add["command"]["arguments"] == ["recieve", "personal"]
    assert ignore["command"]["command"] == "foreword.ignoreHere"
    client.apply(fixes[0]["edit"])
    assert file.text == "🙂 We receive letters."


def test_with_the_cursor_elsewhere_the_diagnostics_passed_are_meant(client):
    file = client.open("‸We recieve a mistaek.")
    assert file.actions() == []
    titles = [action["title"] for action in file.actions(diagnostics=file.diagnostics())]
    assert "Change “recieve” to “receive”" in titles
    assert "Change “mistaek” to “mistake”" in titles


def test_fix_the_last_typo_cycles_and_ends_with_what_was_typed(client):
    file = client.open("A mistaek. 🙂 Turn off teh‸ light, pleese.")
    expected = [a["edit"]["documentChanges"][0]["edits"][0] for a in file.actions() if "edit" in a]
    file.cursor += len(" light")
    assert len(expected) > 1
    for word in [edit["newText"] for edit in expected] + ["teh", "the"]:
        assert fix_last_typo(file) == word
        assert str(file) == f"A mistaek. 🙂 Turn off {word} light‸, pleese."


def test_after_more_typing_it_moves_on_to_the_typo_before(client):
    file = client.open("A mistaek. Turn off teh")
    fix_last_typo(file)
    file.type(" ")
    fix_last_typo(file)
    assert file.text == "A mistake. Turn off the "
    file.type("light")
    assert fix_last_typo(file) is None


def test_without_arguments_it_acts_where_the_writer_last_typed(client):
    file = client.open("‸\nA mistaek.")
    file.type("Turn off teh ")
    assert client.execute("fixLastTypo") == "the"
    assert client.execute("fixLastTypo") != "the"
    assert file.text.endswith("A mistaek.")


def test_a_fix_is_not_applied_to_text_that_has_changed(client):
    file = client.open("Turn off teh")
    params = {"command": "foreword.fixLastTypo", "arguments": [file.uri, file.position(12)]}
    asked = client.ask("workspace/executeCommand", params)
    file.edit(0, 0, "Now: ")
    assert client.answer(asked) is None
    assert file.text == "Now: Turn off teh"


def test_fix_all_applies_only_sure_fixes(client):
    text = "We will recieve it, becuase the xqzvt is definately here."
    file = client.open(text)
    [action] = file.actions(only=["source.fixAll"])
    client.apply(action["edit"])
    assert file.text == "We will receive it, because the xqzvt is definitely here."
    other = client.open(text)
    assert client.execute("fixAll", other.uri) == 3
    assert other.text == file.text


def test_fix_all_changes_nothing_while_the_settings_are_invalid(launch, tmp_path):
    (tmp_path / "foreword.toml").write_text('words = ["recieve"]\nlanguage = en')
    client = launch().start(folders=[tmp_path])
    file = client.open("We will recieve it.", uri=(tmp_path / "a.txt").as_uri())
    assert file.actions(only=["source.fixAll"]) == []
    with pytest.raises(ServerError, match="settings are invalid"):
        client.execute("fixAll", file.uri)
    assert file.text == "We will recieve it."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("plaintext", "We rec‸ieve it.\nA mistaek.\n"),
        ("markdown", "We rec‸ieve it.\r\nA mistaek.\r\n"),
        ("python", "x = 1  # We rec‸ieve it.\n# A mistaek.\n"),
    ],
)
def test_ignore_here_silences_that_place_alone(client, language, text):
    file = client.open(text, language)
    run(client, file.actions()[-1])
    assert file.flagged() == ["mistaek"]


def test_an_added_word_clears_in_all_files_and_outlasts_a_restart(launch, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir(), second.mkdir()
    client = launch().start(folders=[first, second])
    text = "The zorb‸lat and the quuxle."
    one = client.open(text, uri=(first / "a.txt").as_uri())
    two = client.open(text, uri=(second / "b.txt").as_uri())
    assert one.flagged() == two.flagged() == ["zorblat", "quuxle"]
    [personal] = [a for a in one.actions() if "personal" in a["title"]]
    run(client, personal)
    one.wait_for_flagged(["quuxle"])
    two.wait_for_flagged(["quuxle"])

    two.cursor = two.text.index("quuxle")
    [project] = [a for a in two.actions() if "project" in a["title"]]
    run(client, project)
    two.wait_for_flagged([])
    assert client.stop() == 0

    client = launch().start(folders=[first, second])
    assert client.open(text, uri=one.uri).flagged() == ["quuxle"]
    assert client.open(text, uri=two.uri).flagged() == []


@pytest.mark.parametrize(
    "arguments", [[], ["word", "everywhere"], ["a", "personal", None, 4], [None], [7]]
)
def test_wrong_arguments_are_refused(client, arguments):
    with pytest.raises(ServerError, match="word, scope") as error:
        client.execute("addWord", *arguments)
    assert error.value.code == -32602
