"""Keep a client of the pad away from every file but FILE."""

from pathlib import Path
from typing import Any

from foreword.api import Foreword
from foreword.errors import ForewordError
from foreword.lsp.folders import EditorSettings, Folders

# The others can name a folder, or are for the user's own files to set.
_CLIENT_SETTINGS = ("language", "severity", "suggestions", "abbreviations", "ghost_text")


class PadFolders(Folders):
    """No workspace and no project: only the user's own settings and word lists apply."""

    def __init__(self, file: Path | None, flags: dict[str, Any]) -> None:
        super().__init__(**flags)
        self._file = file
        self._flags = flags

    def add(self, uri: str) -> None:
        """A client's folders are not taken."""

    def locate(self, uri: str) -> tuple[Foreword, Path | None]:
        is_file = self._file is not None and uri == self._file.as_uri()
        return self.default(), self._file if is_file else None

    def configure_all(self, settings: EditorSettings) -> None:
        super().configure_all(self._vetted(settings))

    def configure_each(self, settings: dict[Path | None, EditorSettings]) -> None:
        super().configure_each({folder: self._vetted(own) for folder, own in settings.items()})

    def choose(self, language: str | None, **settings: Any) -> None:
        """Take the page's choices. With no language, the flag or the user's settings decide."""
        if language and language not in self.default().languages():
            raise ForewordError(f"no language {language!r} is installed")
        self.override(language=language or self._flags.get("language"), **settings)

    def _vetted(self, settings: EditorSettings) -> EditorSettings:
        vetted = {name: settings[name] for name in _CLIENT_SETTINGS if name in settings}
        if vetted.get("language") not in self.default().languages():
            vetted.pop("language", None)
        return vetted
