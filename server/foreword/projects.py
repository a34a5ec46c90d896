"""The projects that the files of one command belong to, each loaded once."""

from pathlib import Path
from typing import Any

from foreword.api import Foreword, find_project
from foreword.store.project import absolute


class ProjectCache:
    """One `Foreword` per project. `settings` take precedence over all files."""

    def __init__(self, **settings: Any) -> None:
        self.instances: dict[Path, Foreword] = {}
        self._settings = settings
        self._by_directory: dict[Path, Foreword] = {}

    def get_foreword(self, path: Path) -> Foreword:
        """Return the instance with the settings that apply to `path`."""
        if path.parent not in self._by_directory:
            project = find_project(absolute(path).parent) or Path.cwd()
            if project not in self.instances:
                # What one person has typed must not change what CI reports.
                self.instances[project] = Foreword(project, **self._settings, learn=False)
            self._by_directory[path.parent] = self.instances[project]
        return self._by_directory[path.parent]

    def excludes_path(self, path: Path, is_directory: bool) -> bool:
        return self.get_foreword(path).excludes(path, is_folder=is_directory)

    @property
    def has_valid_configuration(self) -> bool:
        """Whether all projects loaded so far have valid settings."""
        return all(foreword.has_valid_configuration for foreword in self.instances.values())

    def drain_problems(self) -> list[str]:
        """Return the problems found since the last call."""
        problems = []
        for foreword in self.instances.values():
            problems += foreword.problems
            foreword.problems.clear()
        return problems
