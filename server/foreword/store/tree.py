"""Find the files to read under the paths that the user names, and record what is skipped.

Invariant: `_get_skip_reason` decides for a walk and for filtered paths alike, so both skip the
same files.
"""

import os
import stat
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path

from foreword.formats import find_format, known_format
from foreword.store.files import describe
from foreword.store.generated import has_generated_name
from foreword.store.git import GitError, find_repository
from foreword.store.gitignore import IgnoreRules, PatternRules, RepositoryRules
from foreword.store.patterns import Report
from foreword.store.privacy import is_secret
from foreword.store.project import absolute, ancestors, find_project

VERSION_CONTROL_NAMES = {".git", ".hg", ".jj", ".svn"}
DEPENDENCY_NAMES = {"__pycache__", "node_modules"}
# Files that mark their directory as a virtual environment or a cache.
DEPENDENCY_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")


class SkipReason(StrEnum):
    BINARY = "binary"
    DEPENDENCY = "dependency or cache"
    EXCLUDED = "excluded"
    FAILED = "failed"
    GENERATED = "generated"
    IGNORED = "ignored by Git"
    INVALID_SETTINGS = "invalid settings"
    SECRET = "secret"
    SPECIAL = "special file"
    SYMLINK = "symbolic link"
    UNCHANGED = "unchanged"
    UNKNOWN_FORMAT = "unknown format"
    VERSION_CONTROL = "version control"


class FileFinder:
    """Selects the files of one run."""

    def __init__(
        self,
        excludes: Callable[[Path, bool], bool],
        report_error: Report,
        report_warning: Report,
        *,
        skip_secrets: bool = False,
        get_name: Callable[[Path], str] = lambda path: path.name,
    ) -> None:
        """`excludes` takes a path and `is_directory`; `get_name` gives the name of the format."""
        self.skipped: dict[Path, SkipReason] = {}
        self.has_valid_ignore_files = True
        self._excludes = excludes
        self._report_error = report_error
        self._report_warning = report_warning
        self._skip_secrets = skip_secrets
        self._get_name = get_name
        self._working_directory: Path | None = None
        self._rules: dict[tuple[Path, Path], IgnoreRules] = {}

    def find_files(self, path: Path, *, filtered: bool = False) -> Iterator[Path]:
        """Yield the file `path`, or the files under the directory `path`, sorted by name.

        With `filtered`, `path` itself is skipped if a walk of the current directory would skip it.
        """
        is_directory = path.is_dir()
        top = absolute(path)
        self._working_directory = top.parent if path.is_absolute() else Path.cwd()
        if filtered and os.path.lexists(path) and not _is_commit_message(path):
            top = _get_walk_start(path)
            reason = self._get_first_skip_reason(top, absolute(path))
        elif filtered and not known_format(path.name):
            reason = SkipReason.UNKNOWN_FORMAT
        else:
            reason = None if is_directory else self.get_policy_reason(path)
        if reason:
            self.skipped[path] = reason
        elif is_directory:
            yield from self._walk_directory(top, path)
        else:
            yield path

    def get_policy_reason(self, path: Path, is_directory: bool = False) -> SkipReason | None:
        """Return the reason to skip `path` that holds even if the user names it."""
        if self._skip_secrets and is_secret(absolute(path), self._working_directory):
            return SkipReason.SECRET
        return SkipReason.EXCLUDED if self._excludes(path, is_directory) else None

    def _walk_directory(self, top: Path, start: Path) -> Iterator[Path]:
        pending = [start]
        while pending:
            directory = pending.pop()
            try:
                names = sorted(set(os.listdir(directory)) - VERSION_CONTROL_NAMES)  # noqa: PTH208
            except OSError as error:
                self._report_error(describe(error))
                self.skipped[directory] = SkipReason.FAILED
                continue
            full_directory = absolute(directory)
            rules = self._get_rules(top, full_directory)
            subdirectories = []
            for name in names:
                path = directory / name
                if reason := self._get_skip_reason(full_directory / name, rules):
                    self.skipped[path] = reason
                elif path.is_dir():
                    subdirectories.append(path)
                else:
                    yield path
            pending += reversed(subdirectories)

    def _get_first_skip_reason(self, top: Path, path: Path) -> SkipReason | None:
        """Return the reason why a walk of `top` does not reach `path`."""
        directory = top
        for name in path.relative_to(top).parts:
            if reason := self._get_skip_reason(directory / name, self._get_rules(top, directory)):
                return reason
            directory /= name
        return None

    def _get_skip_reason(self, path: Path, rules: IgnoreRules) -> SkipReason | None:
        """Decide about one directory entry, given as an absolute `path`."""
        try:
            mode = path.lstat().st_mode
        except OSError:
            mode = stat.S_IFREG  # Reading it will report the error.
        is_directory = stat.S_ISDIR(mode)
        # A link leads to a file that is checked anyway, or to one outside the tree.
        if stat.S_ISLNK(mode) or path.is_junction():
            return SkipReason.SYMLINK
        if not is_directory and not stat.S_ISREG(mode):
            return SkipReason.SPECIAL
        if path.name in VERSION_CONTROL_NAMES:
            return SkipReason.VERSION_CONTROL
        if rules.ignores_path(path, is_directory):
            return SkipReason.IGNORED
        if is_directory:
            markers = (path / name for name in DEPENDENCY_MARKERS)
            if path.name in DEPENDENCY_NAMES or any(map(os.path.lexists, markers)):
                return SkipReason.DEPENDENCY
        elif has_generated_name(name := self._get_name(path)):
            return SkipReason.GENERATED
        elif not known_format(name):
            return SkipReason.UNKNOWN_FORMAT
        return self.get_policy_reason(path, is_directory)

    def _get_rules(self, top: Path, directory: Path) -> IgnoreRules:
        """Return the rules for the entries of `directory` in a walk of `top`."""
        if (top, directory) not in self._rules:
            # A submodule or a nested repository has rules of its own.
            if directory == top or os.path.lexists(directory / ".git"):
                rules = self._load_rules(directory)
            else:
                rules = self._get_rules(top, directory.parent).enter_directory(directory)
            self._rules[top, directory] = rules
        return self._rules[top, directory]

    def _load_rules(self, directory: Path) -> IgnoreRules:
        """Return the rules where a walk starts. A user who names an ignored directory wants it."""
        no_rules = rules = PatternRules(self._report_ignore_file_error)
        if root := find_repository(directory):
            try:
                repository_rules = RepositoryRules(root, directory)
                if not repository_rules.ignores_directory:
                    return repository_rules
            except GitError as error:
                if "not a git repository" not in str(error):
                    self._report_warning(f"{root}: reading .gitignore files without Git: {error}")
                parents = ancestors(directory)[1:]
                for parent in reversed(parents if root in map(Path.resolve, parents) else []):
                    rules = rules.enter_directory(parent)
                    if rules.ignores_path(parent / directory.parts[len(parent.parts)], True):
                        return no_rules.enter_directory(directory)
        return rules.enter_directory(directory)

    def _report_ignore_file_error(self, message: str) -> None:
        self.has_valid_ignore_files = False
        self._report_error(message)


def _get_walk_start(path: Path) -> Path:
    """Return the directory whose walk a filtered `path` is judged by."""
    full_path, current_directory = absolute(path), Path.cwd()
    if not path.is_absolute() or full_path.is_relative_to(current_directory):
        return Path(os.path.commonpath([current_directory, full_path]))
    outermost = ancestors(full_path.parent)[-1]
    if os.path.lexists(outermost / ".git"):
        return outermost
    return find_project(full_path.parent) or full_path.parent


def _is_commit_message(path: Path) -> bool:
    """A `commit-msg` hook passes a file in `.git`, and must not pass without checking it."""
    return ".git" in path.parts and find_format(path.name, None).name == "git-commit"
