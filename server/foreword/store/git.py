"""Run Git in a repository that is not trusted.

Invariant: no program named by the repository's own configuration runs, and nothing is fetched.
"""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.store.project import ancestors

# A hook inherits these for its own repository; they are wrong in a submodule or a subdirectory.
_DROPPED_VARIABLES = (
    r"GIT_(?:DIR|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|CONFIG|DIFF_OPTS|\w+_PATHSPECS)"
)
_SAFE_OPTIONS = ("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_EMPTY_VARIABLE = "FOREWORD_EMPTY_VALUE"


class GitError(ForewordError):
    """Git is missing, or refused a command."""


class GitResult(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def fields(self) -> list[str]:
        """The output of a command with `-z`."""
        return self.stdout.split("\0")[:-1]


def find_repository(directory: Path) -> Path | None:
    """Return the root of the innermost working tree that holds `directory`, with links resolved."""
    root = ancestors(directory.resolve())[-1]
    return root if os.path.lexists(root / ".git") else None


def run_git(root: Path, *arguments: str, cleared_keys: Iterable[str] = ()) -> GitResult:
    """Run a command in the working tree `root`. Status 1 is an answer; higher ones raise.

    A command that compares files needs `get_filter_keys(root)` as `cleared_keys`.
    """
    import subprocess

    environment = {k: v for k, v in os.environ.items() if not re.fullmatch(_DROPPED_VARIABLES, k)}
    environment |= {
        "GIT_WORK_TREE": str(root),
        "GIT_CEILING_DIRECTORIES": str(root.parent),
        # A partial clone would fetch missing objects with the transport that it configures.
        "GIT_ALLOW_PROTOCOL": "",
        "GIT_NO_LAZY_FETCH": "1",
        "LC_ALL": "C",
        _EMPTY_VARIABLE: "",
    }
    # Unlike `-c`, `--config-env` accepts a key that contains `=`.
    options = [f"--config-env={key}={_EMPTY_VARIABLE}" for key in cleared_keys]
    try:
        process = subprocess.run(
            [_find_executable(), *_SAFE_OPTIONS, *options, *arguments],
            cwd=root,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise GitError(f"Git cannot be started: {error.strerror}") from None
    # File names must survive as they are, and a diff may be in any encoding.
    stdout, stderr = (
        output.decode("utf-8", "surrogateescape") for output in (process.stdout, process.stderr)
    )
    if process.returncode not in (0, 1):
        cause = re.search(r"(?m)^fatal: (.*)", stderr)
        raise GitError(cause[1] if cause else f"Git exited with status {process.returncode}")
    return GitResult(process.returncode, stdout, stderr)


def get_filter_keys(root: Path) -> set[str]:
    """Return the configuration keys of the content filters which the repository itself defines."""
    query = ("config", "-z", "--show-scope", "--name-only", "--get-regexp", r"^filter\.")
    fields = run_git(root, *query).fields
    return {
        f"{key.rpartition('.')[0]}.{name}"
        for scope, key in zip(fields[::2], fields[1::2], strict=True)
        if scope in ("local", "worktree")
        for name in ("clean", "process", "required")
    }


@cache
def _find_executable() -> str:
    """Search the absolute entries of PATH: Windows would try the current directory first."""
    name = "git.exe" if os.name == "nt" else "git"
    for directory in map(Path, os.get_exec_path()):
        path = directory / name
        if path.is_absolute() and path.is_file() and os.access(path, os.X_OK):
            return str(path)
    raise GitError("Git is not installed")
