"""Decide which paths the configuration leaves unchecked."""

import re
from pathlib import Path

from foreword.store.configuration import Configuration
from foreword.store.patterns import Globs, Report, get_first_verdict
from foreword.store.wordlists import PROJECT_LIST


class Exclusions:
    """The `exclude` patterns and the word lists of one configuration.

    As in Git, the last matching pattern decides, and an excluded directory's contents cannot be
    included again.
    """

    def __init__(self, configuration: Configuration, report: Report) -> None:
        self._root = next(iter(configuration.projects), None)
        self._word_lists = configuration.entries.lists
        # To Git, `./docs` matches nothing; but that is how a shell completes the name.
        self._rules = [
            (base, Globs([re.sub(r"^(!?)\./", r"\1/", glob) for glob in globs], "exclude", report))
            for base, globs in reversed(configuration.exclude_rules)
        ]
        self._directory_verdicts: dict[Path, bool] = {}

    def matches_path(self, path: Path, *, is_directory: bool) -> bool:
        """Tell whether the absolute `path` is excluded or is a word list."""
        if path.name == PROJECT_LIST or path in self._word_lists:
            return True
        if not self._rules:
            return False
        suffix = "/" * is_directory
        if self._root is None or not path.is_relative_to(self._root):
            # Outside the projects, only the name counts.
            return get_first_verdict((globs, path.name + suffix) for _, globs in self._rules)
        parents = reversed(path.parents[: len(path.parts) - len(self._root.parts)])
        return any(map(self._matches_directory, parents)) or self._matches_entry(path, suffix)

    def _matches_directory(self, directory: Path) -> bool:
        if directory not in self._directory_verdicts:
            self._directory_verdicts[directory] = self._matches_entry(directory, "/")
        return self._directory_verdicts[directory]

    def _matches_entry(self, path: Path, suffix: str) -> bool:
        return get_first_verdict(
            (globs, path.relative_to(base).as_posix() + suffix)
            for base, globs in self._rules
            if base and path != base and path.is_relative_to(base)
        )
