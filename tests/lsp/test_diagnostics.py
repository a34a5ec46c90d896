from random import Random

import pytest

from foreword.lsp.underlines import MAX_SHOWN


@pytest.mark.parametrize("pull", [False, True])
def test_diagnostics_are_pushed_or_pulled_and_never_both(shared_clients, pull):
    client = shared_clients("utf-8", pull) if pull else shared_clients()
    file = client.open("We recieve letters.")
    [found] = file.diagnostics()
    assert (found["code"], found["source"]) == ("misspelling", "foreword")
    assert "recieve" in found["message"]
    assert ("diagnosticProvider" in client.capabilities) == pull
    assert (file.uri in client.published) != pull
    file.close()


def test_closing_clears_the_underlines(client):
    file = client.open("We recieve letters.")
    assert file.flagged() == ["recieve"]
    file.close()
    client.wait_until(lambda: client.published[file.uri]["diagnostics"] == [])


@pytest.mark.parametrize("finish", ["space", "save", "move away", "pause"])
def test_a_word_is_underlined_once_it_is_finished(client, finish):
    file = client.open("A mistaek. We recie")
    file.type("v")
    assert file.flagged() == ["mistaek"]
    if finish == "space":
        file.type(" ")
    elif finish == "save":
        client.notify("textDocument/didSave", {"textDocument": {"uri": file.uri}})
    elif finish == "move away":
        file.cursor = 0
        file.actions(triggerKind=2)
    file.wait_for_flagged(["mistaek", "reciev"])


def test_an_automatic_save_does_not_finish_the_start_of_a_real_word(client):
    file = client.open("I look for")
    file.type("w")
    assert "forward" in file.completions()
    client.notify("textDocument/didSave", {"textDocument": {"uri": file.uri}})
    assert file.flagged() == []


def test_a_pasted_typo_is_underlined_at_once(client):
    file = client.open("")
    file.edit(0, 0, "We recieve")
    assert file.flagged() == ["recieve"]


def test_the_cap_is_announced_once_and_follows_the_writer(client):
    lines = MAX_SHOWN + 200
    file = client.open("We recieve letters.\n\n" * lines)
    assert len(file.diagnostics()) == MAX_SHOWN
    file.type("A mistaek.")
    assert file.diagnostics()[-1]["range"]["start"]["line"] == 2 * lines
    [message] = client.messages
    assert str(MAX_SHOWN) in message


@pytest.mark.parametrize("line_end", ["\n\n", " "])
def test_capped_underlines_stay_those_of_a_fresh_open(client, line_end):
    chance = Random(line_end)
    lines = (f"We recieve {n} lettrs from the 🙂 zorblat, as we did before." for n in range(400))
    file = client.open(line_end.join(lines), "markdown")
    pieces = [
        "",
        " mistaek ",
        " word ",
        "\n",
        "\n\n",
        " `zorblat` ",
        " <!-- foreword:ignore lettrs --> ",
    ]
    at = 0
    for _ in range(12):
        for _ in range(4):
            at = chance.choice([at, at + 40, at + 400, chance.randrange(30_000)]) % 20_000
            file.edit(at, at + chance.choice([0, 2, 700]), chance.choice(pieces))
            file.diagnostics()
        file.edit(at, at, "  ")
        found = file.diagnostics()
        fresh = client.open(file.text[:at] + file.text[at + 2 :], "markdown")
        fresh.edit(at, at, "  ")
        assert found == fresh.diagnostics()
        fresh.close()


@pytest.mark.parametrize(
    "excuse", ["`zorblat`", "<!-- foreword:ignore zorblat -->", "<!-- foreword:disable-file -->"]
)
def test_an_edit_can_excuse_a_word_far_away(client, excuse):
    file = client.open("We saw a zorblat.\n\n" + "It was a fine day.\n\n" * 100, "markdown")
    assert file.flagged() == ["zorblat"]
    end = len(file.text)
    file.edit(end, end, excuse)
    assert file.flagged() == []
    file.edit(end, len(file.text), "")
    assert file.flagged() == ["zorblat"]


def test_hover_names_the_best_fixes(client):
    hover = client.open("We rec‸ieve letters.").at_cursor("hover")
    assert hover["contents"]["value"].startswith("Best fixes for “recieve”: receive")
    assert client.open("We rec‸eive letters.").at_cursor("hover") is None
