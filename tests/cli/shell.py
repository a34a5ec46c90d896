"""Run the real command, as a user does."""

import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "foreword"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX names, links or signals")


def foreword(*arguments, cwd=None, stdin="", **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        input=stdin.encode(),
        capture_output=True,
        timeout=120,
        **options,
    )
    done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    assert "Traceback" not in done.err, done.err
    # For check, fix and learn, whose last line on standard error is the summary.
    *done.messages, done.summary = done.err.splitlines() or [""]
    return done


def run_git(directory, *arguments):
    settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"]
    options = [part for setting in settings for part in ("-c", setting)]
    command = ["git", *options, *map(str, arguments)]
    return os.fsdecode(
        subprocess.run(command, cwd=directory, check=True, capture_output=True).stdout
    )


def commit_files(directory, files):
    """Write and commit `files`, in a new repository if need be, and return the commit's name."""
    write_files(directory, files)
    run_git(directory, "init", "--initial-branch=main")
    run_git(directory, "add", "--all")
    run_git(directory, "commit", "--message=Change")
    return run_git(directory, "rev-parse", "HEAD").strip()


def json_lines(done):
    return [json.loads(line) for line in done.out.splitlines()]


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
