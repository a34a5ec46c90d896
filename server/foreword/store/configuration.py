"""Gather the settings and word lists that apply in a folder.

Invariant: loading never fails. What is wrong is left out, and noted in `sources.problems`.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from foreword.errors import ForewordError
from foreword.settings import SPECS, Settings, checked
from foreword.store.cspell import read_cspell
from foreword.store.files import Stamp, describe
from foreword.store.home import config_folder
from foreword.store.pack_directory import MANIFEST
from foreword.store.packs import installed_languages, load_pack, pack_markers
from foreword.store.project import (
    MAX_SETTINGS_BYTES,
    SETTINGS_FILE,
    absolute,
    find_project_chain,
    settings_file,
)
from foreword.store.sources import Sources
from foreword.store.wordlists import PROJECT_LIST, Entries, personal_list


class ExcludeRule(NamedTuple):
    """One source's `exclude` patterns, and the directory that they are relative to."""

    directory: Path | None
    patterns: tuple[str, ...]


class Configuration(NamedTuple):
    """All that the user and the project have asked for."""

    projects: list[Path]  # Outermost first.
    settings: Settings
    exclude_rules: list[ExcludeRule]  # Weakest first.
    entries: Entries
    packs: dict[Path, Stamp]  # Differs once a pack has been replaced.
    sources: Sources

    @property
    def project(self) -> Path | None:
        """The innermost project."""
        return self.projects[-1] if self.projects else None


def user_settings_file() -> Path:
    """Return the path of the user's own settings."""
    return config_folder() / SETTINGS_FILE


def load_configuration(
    folder: Path | None, editor: Mapping[str, Any], overrides: Mapping[str, Any]
) -> Configuration:
    """Lay the sources of settings over each other, weakest first, and read the word lists."""
    sources = Sources()
    chain = find_project_chain(folder, sources) if folder else []
    boundaries = _get_boundaries(chain)
    user_file = user_settings_file()
    # Not the current folder: in an editor that is the project, which could then supply the pack.
    home = user_file.parent
    # Each source's values, and the directories that its `exclude` is relative to.
    layers = [
        (_vet(_read_settings(user_file, None, sources), str(user_file), sources, home), chain),
        (_vet(editor, "The editor's settings", sources, home), chain),
    ]
    for directory, boundary in boundaries.items():
        if (path := settings_file(directory, sources)) and path != user_file:
            values = _read_settings(path, boundary, sources)
            layers.append((_vet(values, str(path), sources, None), [directory]))
    layers.append((_vet(overrides, "", sources, Path()), _find_current_project(chain)))
    settings = Settings()
    rules = []
    for values, directories in layers:
        settings = settings.overlay(values)
        if patterns := values.get("exclude"):
            bases: Sequence[Path | None] = directories or [None]
            rules += [ExcludeRule(base, patterns) for base in bases]
    own = [Path(name) / MANIFEST for name in (settings.language, *settings.languages)]
    markers = [*pack_markers(), *filter(Path.is_absolute, own)]
    packs = {path: sources.watch(path) for path in markers}
    entries = _read_words(settings, boundaries, sources)
    return Configuration(chain, settings, rules, entries, packs, sources)


def vet_overrides(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return settings that were given as flags or keywords, or raise if one is wrong."""
    sources = Sources()
    valid = _vet(values, "", sources, Path())
    if sources.problems:
        raise ForewordError(sources.problems[0])
    return valid


def _get_boundaries(chain: list[Path]) -> dict[Path, Path]:
    """Map each project to the directory that its paths and symbolic links may not lead out of."""
    is_repository = chain and os.path.lexists(chain[0] / ".git")
    return {directory: chain[0] if is_repository else directory for directory in chain}


def _find_current_project(chain: list[Path]) -> list[Path]:
    """Return the last project in `chain` that holds the working directory, or else the last."""
    with suppress(FileNotFoundError):  # The working directory may have been deleted.
        chain = list(filter(Path.cwd().is_relative_to, chain)) or chain
    return chain[-1:]


def _read_words(settings: Settings, boundaries: Mapping[Path, Path], sources: Sources) -> Entries:
    entries = Entries()
    entries.read(personal_list(), sources)
    for directory, boundary in boundaries.items():
        read_cspell(directory, boundary, sources, entries)
        entries.read(directory / PROJECT_LIST, sources, boundary)
    entries.add_lines(settings.words)
    entries.forbidden |= settings.forbidden
    return entries


def _read_settings(path: Path, project: Path | None, sources: Sources) -> Mapping[str, Any]:
    text = sources.read(path, project, MAX_SETTINGS_BYTES)
    if not text:
        return {}
    sources.used_files.append(path)
    import tomllib

    # The parser's time and memory grow with the square of a dotted key's length.
    dots = [line.count(".") + 1 for line in text.split("\n")]
    try:
        if max(dots) * sum(dots) > 10**7:
            raise ValueError("its keys are nested too deeply")
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        sources.problems.append(f"{path}: {error}")
        return {}
    if path.name != SETTINGS_FILE:
        tools = table.get("tool")
        table = tools.get("foreword", {}) if isinstance(tools, dict) else {}
    elif table.pop("tool", None) or table.pop("foreword", None):
        sources.problems.append(f"{path}: settings stand under no heading in this file")
    if not isinstance(table, dict):
        sources.problems.append(f"{path}: tool.foreword must be a table")
        return {}
    return table


def _vet(
    values: Mapping[str, Any], origin: str, sources: Sources, pack_base: Path | None
) -> dict[str, Any]:
    """Return a source's usable values. A project's has no `pack_base` for folders to start from."""

    def report(problem: str) -> None:
        sources.problems.append(f"{origin}: {problem}" if origin else problem)

    valid = checked(values, report)
    for name, value in list(valid.items()):
        try:
            if SPECS[name].user_only and not pack_base:
                raise ForewordError(f"{name} is ignored, since only your own settings may set it")
            if name == "language":
                valid[name] = pack_name(value, pack_base)
            elif name == "languages":
                valid[name] = tuple(pack_name(each, pack_base) for each in dict.fromkeys(value))
        except (ForewordError, OSError) as error:
            report(describe(error))
            del valid[name]
    return valid


def pack_name(name: str, base: Path | None) -> str:
    """Return the tag or the full folder of a pack that can be loaded."""
    if not name.isprintable():
        raise ForewordError(f"{name[:60]!r} names no language")
    is_local = base and (base / name / MANIFEST).is_file() and name not in installed_languages()
    if is_local or Path(name).name != name:
        if not base:
            raise ForewordError(f"{name[:60]!r}: only your own settings may name a pack's folder")
        name = str(absolute(base / os.path.expanduser(name)))  # noqa: PTH111 (it never raises)
    load_pack(name)
    return name
