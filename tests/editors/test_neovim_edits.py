"""Accepting a suggestion in a real Neovim gives exactly the text that was offered."""

import pytest

from tests.editors.test_neovim import Neovim, user  # noqa: F401
from tests.editors.waiting import eventually

ABBREVIATIONS = r"{ brg = 'Best regards,\n\nÅsa Berg', addr = 'Main Street 1' }"
LOG = "We use a write-ahead log. The write-ahead log is fast. Flush the "
LIST = "- The first item\n- The second item"


@pytest.fixture
def open_editor(user, tmp_path):  # noqa: F811
    def open_file(text, settings):
        file = tmp_path / "notes.md"
        file.write_text(text, encoding="utf-8")
        return Neovim(file, options=f"{{ settings = {{ learn = false, {settings} }} }}")

    return open_file


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("🙂 We stayed at the hotel.", "$biexpens", "🙂 We stayed at the expensive ‸hotel."),
        ("🙂 What a beful day.", "$bblaau", "🙂 What a beautiful‸ day."),
        ("", "iWe flew to lond", "We flew to London‸"),
        (LOG, "Awri", f"{LOG}write-ahead log‸"),
        ("", "ibrg", "Best regards,\n\nÅsa Berg‸"),
        ("Å  end", "labrg", "Å Best regards,\n\nÅsa Berg‸ end"),
        ("", "iSend it to my addr", "Send it to my Main Street 1‸"),
        (LIST, "Go- ", f"{LIST}\n-   ‸"),
        (LIST, "Go>", f"{LIST}\n>   ‸"),
    ],
)
def test_tab(open_editor, text, keys, expected):
    with open_editor(text, f"abbreviations = {ABBREVIATIONS}") as editor:
        editor.wait_for_server()
        editor.run("setlocal expandtab tabstop=4 softtabstop=4")
        for key in keys:
            editor.press(key)
        editor.press("<Tab>")
        eventually(editor.text, expected)


def test_tab_indents_while_outdated_ghost_text_remains(open_editor):
    with open_editor("Thank you very", "") as editor:
        editor.wait_for_server()
        editor.run("setlocal expandtab tabstop=4 softtabstop=4")
        editor.type("A m")
        eventually(editor.ghost_text, "uch")
        editor.press("<CR>- <Tab>")
        eventually(editor.text, "Thank you very m\n-   ‸")


@pytest.mark.parametrize(
    ("line", "keys", "expected"),
    [
        ("Jag har ett probem med ögonnen", "$b", "Jag har ett probem med ögonen"),
        ("Jag har ett probem med ögonnen 🙂", "$", "Jag har ett probem med ögonen 🙂"),
    ],
)
def test_fix_with_the_cursor_on_a_multibyte_character(open_editor, line, keys, expected):
    with open_editor(line, "language = 'sv'") as editor:
        eventually(editor.flagged, ["probem", "ögonnen"])
        editor.press(keys)
        editor.run("Foreword fix")
        assert editor.nvim.current.line == expected
