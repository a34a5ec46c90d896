"""Decide which paths Git ignores: by asking Git in a repository, and with pathspec elsewhere.

Both kinds of rules are asked top down, and never about a path inside an ignored directory.
"""

import re
import sys
import unicodedata
from pathlib import Path

from foreword.store.git import run_git
from foreword.store.patterns import Globs, Report, get_first_verdict
from foreword.store.sources import Sources


class RepositoryRules:
    """What `git ls-files` lists under one directory: files that are tracked or not ignored."""

    def __init__(self, root: Path, directory: Path) -> None:
        scope = directory.resolve().relative_to(root).as_posix()
        command = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        result = run_git(root, "-C", scope, *command)
        # Counting these as listed lets the walk report that they cannot be read.
        unreadable = re.findall(r"could not open directory '(.*)/'", result.stderr)
        prefix = "" if scope == "." else f"{scope}/"
        self._directory = directory
        self._listed_names: set[str] = set()
        for name in (*result.fields, *(name.removeprefix(prefix) for name in unreadable)):
            name = _normalize_name(name.removesuffix("/"))
            while name and name not in self._listed_names:
                self._listed_names.add(name)
                name = name.rpartition("/")[0]
        self.ignores_directory = (
            bool(prefix)
            and not self._listed_names
            and run_git(root, "check-ignore", "--quiet", f"./{scope}").status == 0
        )

    def ignores_path(self, path: Path, is_directory: bool) -> bool:
        if _normalize_name(path.relative_to(self._directory).as_posix()) in self._listed_names:
            return False
        # Git does not list an empty directory either.
        return not (is_directory and _is_empty_tree(path))

    def enter_directory(self, directory: Path) -> RepositoryRules:
        return self


class PatternRules:
    """The ignore files that apply in one directory, innermost first."""

    def __init__(self, report: Report, layers: tuple[tuple[Path, Globs], ...] = ()) -> None:
        self._report = report
        self._layers = layers

    def ignores_path(self, path: Path, is_directory: bool) -> bool:
        return get_first_verdict(
            (globs, path.relative_to(directory).as_posix() + "/" * is_directory)
            for directory, globs in self._layers
        )

    def enter_directory(self, directory: Path) -> PatternRules:
        """Return these rules extended by the ignore files of `directory`."""
        layers = self._layers
        for path in (directory / ".git/info/exclude", directory / ".gitignore"):
            sources = Sources()
            lines = re.split(r"\r?\n", sources.read(path))
            for problem in sources.problems:
                self._report(problem)
            # To Git, a pattern that ends with a backslash is no error and matches nothing.
            if patterns := [line for line in lines if line and line[0] != "#" and line[-1] != "\\"]:
                layers = ((directory, Globs(patterns, str(path), self._report)), *layers)
        return PatternRules(self._report, layers)


IgnoreRules = RepositoryRules | PatternRules


def _is_empty_tree(directory: Path) -> bool:
    errors: list[OSError] = []
    return not any(files for _, _, files in directory.walk(on_error=errors.append)) and not errors


def _normalize_name(name: str) -> str:
    """On macOS and Windows, the index and the disk may differ in case and Unicode composition."""
    if sys.platform in ("darwin", "win32"):
        return unicodedata.normalize("NFC", name).casefold()
    return name
