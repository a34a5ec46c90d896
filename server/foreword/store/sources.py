"""Read the files that configure Foreword, and notice when one of them changes."""

from pathlib import Path

from foreword.errors import ForewordError
from foreword.store.files import Stamp, describe, read_text, stamp


class Sources:
    """The files that were looked for in one load, and the problems that they had."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.used_files: list[Path] = []  # The settings files and word lists with content.
        self._stamps: dict[Path, Stamp] = {}

    def watch(self, path: Path) -> Stamp:
        """Have `changed` notice when this file is made, changed or removed."""
        return self._stamps.setdefault(path, stamp(path))

    def read(self, path: Path, project: Path | None = None, max_bytes: int | None = None) -> str:
        """Return a file's text: nothing if it is missing, or has a problem, which is noted.

        A file of a `project` is read only if it really lies inside it.
        """
        status = self.watch(path)
        if status is None:
            return ""
        try:
            if project:
                path = confine(path, project)
            # Opening a pipe would wait for ever.
            if not path.is_file():
                raise ForewordError(f"{path}: not a regular file")
            if max_bytes and status[1] > max_bytes:
                raise ForewordError(f"{path}: larger than the limit of {max_bytes:,} bytes")
            return read_text(path).text
        except (ForewordError, OSError) as error:
            self.problems.append(describe(error))
            return ""

    def changed(self) -> bool:
        """Tell whether loading again could give another result."""
        return any(stamp(path) != before for path, before in self._stamps.items())


def confine(path: Path, project: Path) -> Path:
    """Return where a project's path leads, if that is inside the project and not in Git's files."""
    try:
        real = path.resolve()
    except RuntimeError:
        raise ForewordError(f"{path}: a loop of symbolic links") from None
    root = project.resolve()
    if not real.is_relative_to(root) or ".git" in map(str.lower, real.relative_to(root).parts):
        raise ForewordError(f"{path}: leads out of the project, and is not used")
    return real
