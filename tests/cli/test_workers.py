import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.cli.shell import COMMAND, posix_only

# The workers of `check` block on these pipes for ever, as on a task that takes long.
PIPE_NAMES = ["a.txt", "b.txt"]
SPAWNING_PROGRAM = """
import sys
from pathlib import Path
from foreword.workers import start_workers
with start_workers(2, "killed") as pool:
    list(pool.map(Path.read_text, map(Path, sys.argv[1:])))
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize(
    "command",
    [[*COMMAND, "check", "--jobs=2", "large.md"], [sys.executable, "-c", SPAWNING_PROGRAM]],
    ids=["check", "spawn"],
)
def test_busy_workers_end_with_the_parent(tmp_path, command, name):
    (tmp_path / "large.md").write_text("```\n" + "x = 1\n" * 80_000 + "```\n")
    for pipe_name in PIPE_NAMES:
        os.mkfifo(tmp_path / pipe_name)
    parent = psutil.Popen([*command, *PIPE_NAMES], cwd=tmp_path, stderr=subprocess.PIPE)
    # Opening a pipe returns once a worker has opened the other end.
    with (tmp_path / PIPE_NAMES[0]).open("w"), (tmp_path / PIPE_NAMES[1]).open("w"):
        children = parent.children(recursive=True)
        assert len(children) >= 2
        parent.send_signal(getattr(signal, name))
        # Every descendant holds standard error, so it closes when the last one has exited.
        parent.communicate(timeout=30)
    assert parent.returncode in (130, -getattr(signal, name))
