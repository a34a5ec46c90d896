"""VS Code waits for a slow server, and gets a new one when the old one dies or hangs."""

import pytest

from tests.editors.waiting import eventually

pytest.importorskip("playwright")
from tests.editors.vscode import running_vscode, write_settings

MORE_THAN_A_PIPE_HOLDS = "This line is fine.\n" * 30_000
SLOW_TO_START = (
    '#!/bin/sh\nuntil [ -e "$0.go" ]; do sleep 0.1; done\nexec ~/.local/bin/foreword "$@"'
)


def test_underlines_come_back_after_a_crash_or_a_hang(user_environment, tmp_path):
    env = user_environment("code-server", "chromium")
    (tmp_path / "first.txt").write_text("A mistaek, and teh end.")
    (tmp_path / "idle.txt").write_text("And anothr.")
    (tmp_path / "long.txt").write_text("We recieve it.\n" + MORE_THAN_A_PIPE_HOLDS)
    (tmp_path / "hung.txt").write_text("It is wierd.")
    program = tmp_path / "slow"
    program.write_text(SLOW_TO_START)
    program.chmod(0o755)
    write_settings(env, machine={"foreword.path": str(program)})
    with running_vscode(env, "--disable-workspace-trust") as editor:
        editor.open_window(tmp_path, "first.txt")
        editor.wait_for_status("Foreword: starting")
        server = editor.server()
        assert str(program) in server.cmdline()
        editor.run("Foreword: Restart")
        eventually(editor.servers, lambda servers: servers and server not in servers)
        editor.page.wait_for_selector(".monaco-editor.focused[data-uri$='first.txt']")
        editor.press("Control+End", "Control+'")
        (tmp_path / "slow.go").touch()
        eventually(editor.text, "A mistaek, and the end.")
        eventually(editor.flagged, ["mistaek"])

        editor.server().kill()
        editor.open("idle.txt")
        eventually(editor.flagged, ["anothr"])

        # Suspended, it leaves the editor in the middle of writing the file to it.
        server = editor.server()
        server.suspend()
        editor.open("long.txt")
        eventually(editor.text, lambda text: text.startswith("We recieve"))
        server.kill()
        eventually(editor.flagged, ["recieve"])

        server = editor.server()
        server.suspend()
        editor.open("hung.txt")
        editor.run("Foreword: Restart")
        eventually(editor.flagged, ["wierd"])
        eventually(editor.servers, lambda servers: server not in servers)
