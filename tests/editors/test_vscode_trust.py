"""What VS Code may run from a workspace. This needs a window of its own, with trust turned on."""

import json
import re
from pathlib import Path

import pytest

from tests.editors.waiting import eventually

pytest.importorskip("playwright")
from tests.editors.vscode import running_vscode, write_settings


def test_a_workspaces_program_is_run_only_once_it_is_trusted(user_environment, tmp_path):
    env = user_environment("code-server", "chromium")
    program = tmp_path / ".venv" / "bin" / "foreword"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran")
    program.chmod(0o755)
    (tmp_path / ".vscode").mkdir()
    Path(tmp_path, ".vscode", "settings.json").write_text(
        json.dumps({"foreword.path": str(program)})
    )
    (tmp_path / "notes.txt").write_text("A mistaek.")
    write_settings(env, user={"security.workspace.trust.startupPrompt": "never"})
    with running_vscode(env) as editor:
        editor.open_window(tmp_path, "notes.txt")
        eventually(editor.flagged, ["mistaek"])
        assert not (tmp_path / "ran").exists()
        editor.run("Workspaces: Manage Workspace Trust")
        editor.page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
        eventually((tmp_path / "ran").exists)
