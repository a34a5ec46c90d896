"""Which `Foreword` is in charge of a document, and with which of the editor's settings."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from foreword.api import Foreword, find_project
from foreword.lsp.uris import get_path

EditorSettings = dict[str, Any]

# So many projects stay loaded after their last document is closed.
_IDLE_KEPT = 3


class _Place(NamedTuple):
    folder: Path | None  # The workspace folder, whose editor settings apply.
    project: Path | None  # Found from the file, as on the command line, so that the two agree.


class Folders:
    """The workspace's folders. None stands for everything outside them."""

    def __init__(self, **overrides: Any) -> None:
        self.uris: dict[Path | None, str | None] = {None: None}
        self._overrides = overrides
        self._forewords: dict[_Place, Foreword] = {}
        self._shared_settings: EditorSettings = {}
        self._own_settings: dict[Path | None, EditorSettings] = {}

    def __iter__(self) -> Iterator[Foreword]:
        return iter(self._forewords.values())

    def add(self, uri: str) -> None:
        if folder := get_path(uri):
            self.uris[folder] = uri

    def remove(self, uri: str) -> None:
        if folder := get_path(uri):
            self.uris.pop(folder, None)
            self._own_settings.pop(folder, None)
            self._reconfigure()

    def locate(self, uri: str) -> tuple[Foreword, Path | None]:
        """The `Foreword` in charge of a document, and the document's path if it has one."""
        if (path := get_path(uri)) is None:
            return self.default(), None
        folder = next((parent for parent in path.parents if parent in self.uris), None)
        return self._at(_Place(folder, find_project(path.parent) or folder)), path

    def default(self) -> Foreword:
        """The first folder's, which also takes documents without a path."""
        folder = next(filter(None, self.uris), None)
        return self._at(_Place(folder, (folder and find_project(folder)) or folder))

    def drop_idle(self, in_use: Container[Foreword]) -> None:
        idle = [place for place, foreword in self._forewords.items() if foreword not in in_use]
        for place in idle[:-_IDLE_KEPT]:
            if self._forewords[place].is_saved:
                del self._forewords[place]

    def configure_all(self, settings: EditorSettings) -> None:
        self._shared_settings = settings
        self._reconfigure()

    def configure_each(self, settings: dict[Path | None, EditorSettings]) -> None:
        self._own_settings = settings
        self._reconfigure()

    def override(self, **settings: Any) -> None:
        """Set what the user just asked for, above every file and the editor's settings."""
        self._overrides |= settings
        self._reconfigure()

    def _at(self, place: _Place) -> Foreword:
        if place not in self._forewords:
            self._forewords[place] = Foreword(place.project)
            self._forewords[place].waits_for_store = False
            self._configure(place)
        return self._forewords[place]

    def _reconfigure(self) -> None:
        for place in self._forewords:
            self._configure(place)

    def _configure(self, place: _Place) -> None:
        settings = self._shared_settings | self._own_settings.get(place.folder, {})
        self._forewords[place].configure(settings, self._overrides)
