"""Find the project that a directory belongs to, and the projects that enclose it."""

import os
import re
import stat
from pathlib import Path

from foreword.store.cspell import CONFIG_NAMES
from foreword.store.sources import Sources
from foreword.store.wordlists import PROJECT_LIST

SETTINGS_FILE = "foreword.toml"
MAX_SETTINGS_BYTES = 1_000_000


def absolute(path: str | os.PathLike[str]) -> Path:
    """Return the path in full and without `..`, but with its links as the user named them."""
    return Path(os.path.normpath(Path(path).absolute()))


def ancestors(folder: Path) -> list[Path]:
    """Return the folder and those above it, nearest first, up to the top of its Git repository."""
    found = []
    for ancestor in (folder, *folder.parents):
        found.append(ancestor)
        if os.path.lexists(ancestor / ".git"):
            break
    return found


def find_project(folder: Path) -> Path | None:
    """Return the nearest directory with settings or a word list."""
    sources = Sources()
    return next((each for each in ancestors(folder) if _is_project(each, sources)), None)


def find_project_chain(directory: Path, sources: Sources) -> list[Path]:
    """Return the directories whose files apply in `directory`, outermost first.

    The last is its project, or `directory` itself if it has none. The top of a Git repository
    encloses every project in it.
    """
    chain: list[Path] = []
    for candidate in ancestors(directory):
        is_repository = os.path.lexists(candidate / ".git")
        if chain and not is_repository and _is_shared(candidate):
            break
        if _is_project(candidate, sources) or (chain and is_repository):
            chain.insert(0, candidate)
    return chain or [directory]


def _is_project(directory: Path, sources: Sources) -> bool:
    return settings_file(directory, sources) is not None or any(
        sources.watch(directory / name) for name in (PROJECT_LIST, *CONFIG_NAMES)
    )


def _is_shared(directory: Path) -> bool:
    """Tell whether `directory` has the sticky bit: any user may have put a file in /tmp."""
    try:
        return bool(directory.stat().st_mode & stat.S_ISVTX)
    except OSError:
        return False


def settings_file(folder: Path, sources: Sources) -> Path | None:
    """Return the file in this very folder that holds Foreword's settings, if there is one."""
    own, shared = folder / SETTINGS_FILE, folder / "pyproject.toml"
    if sources.watch(own):
        return own
    # Most pyproject.toml files say nothing of Foreword, and their faults are not its business.
    sources.watch(shared)
    text = Sources().read(shared, folder, MAX_SETTINGS_BYTES)
    return shared if re.search(r"""tool["'.\]\s]+foreword""", text) else None
