"""A real Neovim, set up as a user would and driven by keys."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pynvim
import pytest

from foreword import Foreword
from tests.editors.waiting import eventually

# Neovim asks for menus and ghost text from timers, and each answer replaces what is on show.
IS_BUSY = """
local busy = vim.iter(vim.lsp.get_clients()):any(function(client)
  return next(client.requests) ~= nil
end)
vim.uv.walk(function(handle)
  busy = busy or (handle:get_type() == 'timer' and handle:is_active())
end)
return busy"""


class Neovim:
    def __init__(self, file, before="", options=""):
        init = file.with_name("init.lua")
        init.write_text(f"{before}\nrequire('foreword').setup({options})")
        argv = [shutil.which("nvim"), "-n", "--embed", "--headless", "-u", str(init), str(file)]
        self.nvim = pynvim.attach("child", argv=argv)
        self.nvim.ui_attach(100, 30, ext_linegrid=True, ext_messages=True)
        self.lua = self.nvim.exec_lua

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(EOFError, OSError):
            self.nvim.command("qall!")
        self.nvim.close()

    def wait_for_server(self):
        eventually(lambda: self.lua("return #vim.lsp.get_clients({ bufnr = 0 })"))

    def press(self, *keys):
        """Return when all that the keys set off has come to rest."""
        for key in keys:
            self.nvim.input(key)
            self.nvim.eval("0")  # Answered once the key has been handled.
        # Twice, since a timer that has just fired may have left its work in the queue.
        eventually(lambda: self.lua(IS_BUSY) or self.lua(IS_BUSY), False)

    def type(self, text):
        self.press(*text)

    def text(self):
        """The buffer, with ‸ at the cursor."""
        lines = self.nvim.current.buffer[:]
        row, column = self.nvim.current.window.cursor
        line = lines[row - 1].encode()
        lines[row - 1] = f"{line[:column].decode()}‸{line[column:].decode()}"
        return "\n".join(lines)

    def menu(self):
        menu = self.nvim.call("complete_info", ["items", "pum_visible"])
        return [item["word"] for item in menu["items"]] if menu["pum_visible"] else []

    def ghost_text(self):
        return self.lua("""
            local space = vim.api.nvim_create_namespace('nvim.lsp.inline_completion')
            local mark = vim.api.nvim_buf_get_extmarks(0, space, 0, -1, { details = true })[1]
            return mark and mark[4].virt_text[1][1] or ''""")

    def flagged(self):
        return self.lua("""
            return vim.tbl_map(function(found)
              return vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
            end, vim.diagnostic.get(0))""")

    def run(self, command):
        return self.nvim.call("execute", command)

    def server(self):
        [process] = psutil.Process(self.nvim.call("getpid")).children()
        return process

    def kill_server(self):
        """Return once Neovim has let go of it."""
        client = self.lua("return vim.lsp.get_clients()[1].id")
        self.server().kill()
        eventually(lambda: self.lua("return vim.lsp.get_client_by_id(...) == nil", client))


@pytest.fixture
def user(user_environment, monkeypatch):
    for name, value in user_environment("nvim").items():
        monkeypatch.setenv(name, value)
    subprocess.run(["foreword", "setup", "neovim"], check=True, capture_output=True)


def test_the_story(user, tmp_path):
    file = tmp_path / "letter.md"
    with Neovim(file) as editor:
        editor.wait_for_server()
        editor.type("iThank you very ")
        predictions = [found.text for found in Foreword().predict("Thank you very ")]
        eventually(editor.menu, predictions)
        editor.press("<C-n>", "<Tab>")
        eventually(editor.text, "Thank you very much‸")

        editor.type(". Please let me kn")
        if editor.lua("return vim.lsp.inline_completion ~= nil"):
            ghost = eventually(editor.ghost_text, lambda text: text.startswith("ow"))
        else:
            ghost = eventually(editor.menu, lambda menu: menu[:1] == ["know"])[0][2:]
        editor.press("<Tab>")
        first_line = f"Thank you very much. Please let me kn{ghost}"
        eventually(editor.text, first_line + "‸")

        editor.type(" ")
        eventually(editor.menu)
        editor.press("<CR>")
        eventually(editor.text, first_line + " \n‸")

        editor.type("🙂 We recieve it")
        eventually(editor.flagged, ["recieve"])
        editor.press("<C-l>")
        eventually(editor.text, first_line + " \n🙂 We receive it‸")
        editor.press("<C-l>")
        eventually(editor.text, lambda text: "We receive it" not in text and text.endswith(" it‸"))

        editor.press("<Esc>")
        editor.type("ccThe zorblat. ")
        eventually(editor.flagged, ["zorblat"])
        editor.press("<Esc>")
        editor.run("Foreword add")
        eventually(editor.flagged, [])
        editor.type("AA mistaek.")
        editor.press("<Esc>")
        editor.run("write")

    with Neovim(file) as editor:
        eventually(editor.flagged, ["mistaek"])


def test_quick_fix_commands_and_health(user, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("We recieve the colour.\nThank you very much\n")
    choose_first = "vim.ui.select = function(items, _, choose) choose(items[1]) end"
    with Neovim(file, choose_first, "{ settings = { language = 'en-US' } }") as editor:
        eventually(editor.flagged, ["recieve", "colour"])
        editor.press("w", "gra")
        eventually(editor.flagged, ["colour"])
        assert "We receive the" in editor.text().replace("‸", "")

        editor.run("Foreword toggle")
        eventually(editor.flagged, [])
        editor.run("Foreword toggle")
        eventually(editor.flagged, ["colour"])
        assert "en-GB" in editor.nvim.call("getcompletion", "Foreword language en", "cmdline")
        editor.run("Foreword language en-GB")
        eventually(editor.flagged, [])

        editor.press("G$hh", "s")  # In the middle of "much".
        editor.type("u")
        eventually(editor.menu, lambda menu: menu[:1] == ["much"])
        editor.press("<C-n>", "<C-y>")
        eventually(editor.text, lambda text: text.endswith("Thank you very much‸"))

        editor.press("<Esc>")
        editor.run("checkhealth foreword")
        eventually(editor.text, lambda text: "language en-GB, neural model off" in text)
        editor.run("help foreword-keys")
        assert Path(editor.nvim.current.buffer.name).name == "foreword.txt"


def test_a_crashed_server_comes_back_as_it_was(user, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("The colour of a mistaek.\n")
    with Neovim(file) as editor:
        eventually(editor.flagged, ["mistaek"])
        editor.run("Foreword language en-US")
        eventually(editor.flagged, ["colour", "mistaek"])
        editor.type("oThank you ")
        editor.kill_server()
        eventually(editor.flagged, ["colour", "mistaek"])
        editor.type("very ")
        eventually(editor.menu, lambda menu: menu[:1] == ["much"])

        editor.press("<Esc>")
        editor.run("Foreword toggle")
        editor.kill_server()
        eventually(lambda: "paused, language en-US" in editor.run("Foreword status"))


def test_a_buffer_that_changed_with_no_server_gets_no_stale_fixes(user, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("A mistaek.\n")
    with Neovim(file, "vim.notify = function(text) vim.g.told = text end") as editor:
        eventually(editor.flagged, ["mistaek"])
        editor.lua("vim.lsp.get_clients()[1]:stop()")
        eventually(editor.flagged, [])
        editor.nvim.current.line = "And anothr."
        editor.run("write")
        assert ":bwipeout" in editor.nvim.vars["told"]
        editor.run("bwipeout")
        editor.run(f"edit {file}")
        eventually(editor.flagged, ["anothr"])


def test_a_fix_that_comes_too_late_leaves_the_text_alone(user, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("Turn off teh light.\n")
    with Neovim(file) as editor:
        eventually(editor.flagged, ["teh"])
        editor.press("$")
        editor.server().suspend()
        try:
            assert "timeout" in editor.run("Foreword fix")
            editor.nvim.current.line = "Now turn off teh light."
        finally:
            editor.server().resume()
        eventually(lambda: "running" in editor.run("Foreword status"))
        assert editor.nvim.current.line == "Now turn off teh light."


def test_code_buffers_get_underlines_and_keep_their_options_and_mappings(user, tmp_path):
    file = tmp_path / "script.py"
    file.write_text("recieve = 1  # A mistaek.\n")
    snapshot = """return { vim.bo.omnifunc, vim.bo.completeopt, vim.bo.complete,
        #vim.api.nvim_buf_get_keymap(0, 'n'), #vim.api.nvim_buf_get_keymap(0, 'i') }"""
    with Neovim(file, options="{ code_filetypes = {} }") as editor:
        untouched = editor.lua(snapshot)
    with Neovim(file) as editor:
        eventually(editor.flagged, ["mistaek"])
        editor.type("A Thank you for teh gift ")
        eventually(editor.flagged, ["mistaek", "teh"])
        assert editor.menu() == []
        assert editor.lua(snapshot) == untouched


def test_a_completion_plugin_keeps_the_menu_and_the_user_their_tab(user, tmp_path):
    before = "package.loaded['blink.cmp'] = {}; vim.keymap.set('i', '<Tab>', 'mine')"
    with Neovim(tmp_path / "notes.md", before) as editor:
        editor.wait_for_server()
        editor.type("iThank you for teh gift ")
        eventually(editor.flagged, ["teh"])
        assert editor.menu() == []
        editor.press("<Tab>")
        assert editor.text().endswith("mine‸")


def test_a_missing_server_is_explained(user, tmp_path):
    before = "vim.notify = function(text) vim.g.told = text end"
    with Neovim(tmp_path / "notes.md", before, "{ cmd = { 'no-such-program' } }") as editor:
        assert "no-such-program was not found" in eventually(lambda: editor.nvim.vars.get("told"))
