import pytest


def test_the_list_survives_an_editors_own_ranking(client):
    answer = client.open("Thank you very mu").at_cursor("completion")
    items = answer["items"]
    assert answer["isIncomplete"]
    assert items[0]["label"] == "much"
    assert len(items) > 1
    assert {item["filterText"] for item in items} == {"mu"}
    assert sorted(items, key=lambda item: item["sortText"]) == items
    assert [item["textEdit"]["newText"] for item in items] == [item["label"] for item in items]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Thank you very ‸", "Thank you very much‸"),
        ("🙂 Thank you very mu‸ch indeed", "🙂 Thank you very much‸ indeed"),
        ("One.\r\nThank you very m‸\r\n", "One.\r\nThank you very much‸\r\n"),
    ],
)
def test_accepting_the_first_item(client, before, after):
    file = client.open(before)
    file.apply(file.at_cursor("completion")["items"][0]["textEdit"])
    assert str(file) == after


def test_in_code_only_a_started_word_of_a_comment_opens_the_list(client):
    assert "much" in client.open("x = 1  # Thank you very mu", "python").completions()
    assert client.open("x = 1  # Thank you very ", "python").completions() == []
    assert client.open("thanks = mu", "python").completions() == []


@pytest.mark.parametrize(("text", "language"), [("", "plaintext"), ("# ", "python")])
def test_ghost_text_extends_what_was_typed(client, text, language):
    file = client.open(text + "Thank you very mu", language)
    [ghost] = file.ghost_text()
    assert ghost["insertText"].startswith("ch")
    assert file.span(ghost["range"]) == (file.cursor, file.cursor)


def test_ghost_text_never_covers_other_text(client):
    assert client.open("Thank you very mu‸ indeed").ghost_text() == []


def test_typed_phrases_count_after_a_restart(launch):
    client = launch().start()
    assert "lighthouse" not in client.open("We saw the purple ").completions()
    client.open("").type("We saw the purple lighthouse.\n" * 3)
    assert client.stop() == 0
    assert "lighthouse" in launch().start().open("We saw the purple ").completions()


@pytest.mark.parametrize("sync", ["keys", "one edit", "full text"])
def test_the_next_word_survives_every_kind_of_sync(client, sync):
    file = client.open("We stayed at the ‸hotel last night.")
    if sync == "keys":
        file.type("expens")
    elif sync == "one edit":
        file.edit(file.cursor, file.cursor, "expens")
    else:
        file.text, file.cursor = file.text.replace("hotel", "expenshotel"), file.cursor + 6
        file.change({"text": file.text})
    file.apply(file.at_cursor("completion")["items"][0]["textEdit"])
    assert str(file) == "We stayed at the expensive ‸hotel last night."


@pytest.mark.parametrize(
    ("language", "marker"),
    [
        *(("markdown", marker) for marker in ("- ", "  * ", "12. ", "1) ", "- [x] ", "> - ", "")),
        *(("plaintext", marker) for marker in ("• ", "(a) ", "iv. ", "1.2 ", "  ", "\t")),
        ("restructuredtext", "#. "),
        ("asciidoc", "** "),
        ("org", "- [ ] "),
        ("typst", "+ "),
        ("latex", "\\item "),
    ],
)
def test_nothing_takes_tab_at_an_indentable_position(client, language, marker):
    file = client.open(f"{marker}The first item.\n" * 3 + marker, language)
    assert file.ghost_text() == []
    for trigger_kind in (2, 3):
        assert file.at_cursor("completion", context={"triggerKind": trigger_kind})["items"] == []
    assert file.at_cursor("completion", context={"triggerKind": 1})["items"]
    file.type("The ")
    assert file.at_cursor("completion", context={"triggerKind": 2})["items"][0]["label"] == "first"
