"""Run the commands in the guides, and compare what they print with what the guides show.

`$ cat FILE` makes the file that it shows. In output, `...` stands for anything.
"""

import re
import shlex
from pathlib import Path

import pytest

from foreword.cli import main
from tests.cli.shell import write_files

DOCS = Path(__file__).parents[2] / "docs"


def transcript(guide):
    for block in re.findall(r"```console\n(.*?)```", guide, re.DOTALL):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


@pytest.mark.parametrize("name", ["ngrams.md", "training.md"])
def test_the_guide_is_true(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    steps = list(transcript((DOCS / name).read_text("utf-8")))
    assert steps
    for line, shown in steps:
        command, _, target = line.partition(" > ")
        program, *arguments = shlex.split(command)
        if program == "cat":
            write_files(tmp_path, {arguments[0]: shown})
            continue
        assert main(arguments) == (arguments[0] == "check"), line
        printed = capsys.readouterr().out
        if target:
            write_files(tmp_path, {target: printed})
        else:
            pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
            assert re.fullmatch(pattern, printed, re.DOTALL), f"{line}\n{printed}"
