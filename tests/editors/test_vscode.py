"""A real VS Code with the packaged extension. The tests share one window, which is slow to open."""

import json
import subprocess

import pytest

from foreword import Foreword
from foreword.settings import Settings
from tests.editors.waiting import eventually

pytest.importorskip("playwright")
from tests.editors.vscode import running_vscode, write_settings

CELL = {"cell_type": "markdown", "metadata": {}, "source": []}
USER_SETTINGS = {
    "foreword.number_keys": True,
    "foreword.abbreviations": {"brg": "Best regards,\n\nAnna Berg"},
}
FILES = {
    ".vscode/settings.json": "{}",  # VS Code may miss a file that is made with its folder.
    "letter.md": "",
    "list.md": "- The first item\n- The second item\n-",
    "script.py": "recieve = 1  # A mistaek.",
    "colours.txt": "The colour of a mistaek, and the color of anothr.\n",
    "book.ipynb": json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 2}),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    (folder / ".vscode").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def window(user_environment, folder):
    env = user_environment("code-server", "chromium")
    write_settings(env, user=USER_SETTINGS, machine={"foreword.learn": False})
    with running_vscode(env, "--disable-workspace-trust") as editor:
        editor.open_window(folder, "letter.md")
        editor.wait_for_status("Foreword: en")
        yield editor


def type_and_see_predictions(editor, text):
    editor.type(text)
    return eventually(editor.suggestions, [found.text for found in Foreword().predict(text)])


def type_and_press_enter_after_a_space(editor):
    editor.type("We recieve it ")
    eventually(editor.suggestions)
    editor.press("Enter")
    eventually(editor.text, "We recieve it \n")
    eventually(editor.flagged, ["recieve"])
    editor.press("Control+'")
    eventually(editor.text, "We receive it \n")


def test_the_story(window):
    editor = window
    editor.open("letter.md")
    type_and_see_predictions(editor, "Thank you very ")
    editor.press("Tab")
    eventually(editor.text, "Thank you very much")

    editor.type_at_once(". Please let me kn")
    eventually(editor.suggestions, lambda words: words[:1] == ["know"])
    eventually(editor.ghost_text, lambda text: text.startswith("ow"))
    editor.press("Escape")  # While the list is open, Tab takes its word.
    eventually(editor.suggestions, [])
    ghost = eventually(editor.ghost_text, lambda text: text.startswith("ow"))
    editor.press("Tab")
    first_line = f"Thank you very much. Please let me kn{ghost}"
    eventually(editor.text, first_line)

    editor.type(" ")
    eventually(editor.suggestions)
    editor.press("Enter")
    eventually(editor.text, first_line + " \n")

    editor.type("🙂 We recieve it")
    eventually(editor.flagged, ["recieve"])
    editor.press("Control+'")
    eventually(editor.text, first_line + " \n🙂 We receive it")
    editor.type(". The zorblat.")  # The cursor stayed where it was.
    eventually(editor.text, first_line + " \n🙂 We receive it. The zorblat.")
    eventually(editor.flagged, ["zorblat"])
    editor.press("Control+Shift+'", "a")
    eventually(editor.flagged, [])

    editor.server().kill()
    editor.type(" A mistaek.")
    eventually(editor.flagged, ["mistaek"])
    editor.press("Control+Home", "Alt+'")
    editor.wait_for_status("(7 selected)")


def test_pressing_the_fix_key_again_cycles_back_to_what_was_typed(window):
    window.new_file()
    window.type("Turn off teh")
    seen = [eventually(window.text, "Turn off teh")]
    for _ in range(Settings().suggestions + 1):
        window.press("Control+'")
        seen.append(eventually(window.text, lambda text: text != seen[-1]))
    assert (seen[1], seen[-1]) == ("Turn off the", "Turn off teh")
    assert len(set(seen)) == len(seen) - 1


def test_a_digit_accepts_that_suggestion_in_an_untitled_file(window):
    window.new_file()
    words = type_and_see_predictions(window, "Thank you for ")
    window.press("2")
    eventually(window.text, f"Thank you for {words[1]}")
    window.type(".")
    eventually(window.text, f"Thank you for {words[1]}.")


@pytest.mark.parametrize(
    ("after", "typed", "expected"),
    [
        ("hotel", "We stayed at the expens", "We stayed at the expensive hotel"),
        ("", "We flew to lond", "We flew to London"),
        ("", "brg", "Best regards,\n\nAnna Berg"),
    ],
)
def test_tab_inserts_the_first_suggestion_and_deletes_nothing(window, after, typed, expected):
    window.new_file()
    window.type(after)
    window.press("Escape", "Home")
    window.type_at_once(typed)
    window.press("Control+Space")
    eventually(window.suggestions)
    window.press("Tab")
    eventually(window.text, expected)


def test_tab_after_a_bullet_indents(window):
    window.open("list.md")
    window.press("Control+End")
    window.type(" The ")
    eventually(window.suggestions)
    window.press("Escape", *["Backspace"] * 5)
    window.type(" ")
    eventually(window.text, lambda text: text.endswith("\n- "))
    eventually(lambda: window.ghost_text() or window.suggestions(), [])
    window.press("Tab")
    eventually(window.text, lambda text: text.endswith("\n-   "))


def test_code_gets_underlines_and_no_list(window):
    window.open("script.py")
    eventually(window.flagged, ["mistaek"])
    window.press("End")
    window.type(" Thank you very ")
    eventually(window.ghost_text, lambda text: text.startswith("much"))
    assert window.suggestions() == []


def test_quick_fix_language_settings_and_pause(window, folder):
    window.open("colours.txt")
    eventually(window.flagged, ["mistaek", "anothr"])
    window.press("Shift+Alt+'")
    window.wait_for_status("(6 selected)")
    # The light bulb's own request, if it were still to come, would cancel the menu's.
    window.page.wait_for_selector(".editor-instance [class*=codicon-][class*=light][class*=bulb]")
    window.press("Control+.")
    window.page.wait_for_selector(".action-widget >> text=Change “anothr” to “another”")
    window.press("Enter")
    eventually(window.flagged, ["mistaek"])

    # A workspace may add words, but cannot have a pack of its own mapped.
    settings = {"foreword.words": ["mistaek"], "foreword.language": str(folder)}
    (folder / ".vscode" / "settings.json").write_text(json.dumps(settings))
    eventually(window.flagged, [])
    assert window.page.locator(".notification-toast", has_text=folder.name).count() == 0

    window.press("Control+Shift+'", "l")
    window.choose("en-GB")
    eventually(window.flagged, ["color"])
    window.press("Control+Shift+'", "p")
    window.wait_for_status("Foreword: paused")
    eventually(window.flagged, [])
    window.press("Control+Shift+'", "p")
    window.wait_for_status("Foreword: en-GB")


def test_a_notebooks_markdown_cell(window):
    window.open("book.ipynb")
    window.page.wait_for_selector(".markdown-cell-row", state="attached")
    window.page.get_by_role("button", name="Add Markdown Cell").first.click()
    window.page.wait_for_selector(".markdown-cell-row .monaco-editor.focused")
    type_and_press_enter_after_a_space(window)


def test_the_commit_message_box(window):
    window.press("Control+Shift+G")
    window.page.wait_for_selector(".scm-view .resource")  # The list of changes has been drawn.
    window.page.click(".scm-input .monaco-editor")
    window.page.wait_for_selector(".scm-input .monaco-editor.focused")
    type_and_press_enter_after_a_space(window)


def test_the_default_keys_collide_with_nothing(window):
    window.press("Control+k", "Control+s")
    commands = window.page.locator(".keybindings-editor .monaco-list-row .command-label")
    for key, uses in {"ctrl+'": 2, "alt+'": 1, "ctrl+shift+'": 3, "shift+alt+'": 1}.items():
        window.page.fill(".keybindings-editor .search-container input", f'"{key}"')
        eventually(
            lambda: [row.split(":")[0] for row in commands.all_inner_texts()], ["Foreword"] * uses
        )
