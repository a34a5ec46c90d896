"""Take in the words that a project has already listed for cspell.

Only data is read: a configuration written in JavaScript would have to be run.
"""

import os
import re
from pathlib import Path
from typing import Any

from foreword.store.sources import Sources
from foreword.store.wordlists import Entries

CONFIG_NAMES = (
    "cspell.json",
    ".cspell.json",
    "cSpell.json",
    "cspell.jsonc",
    "cspell.config.json",
    "cspell.yaml",
    "cspell.yml",
    "cspell.config.yaml",
    "cspell.config.yml",
)
NESTED_CONFIGS = (".vscode/cspell.json", ".vscode/settings.json", "package.json")
MAX_CONFIG_BYTES = 300_000


def read_cspell(project: Path, boundary: Path, sources: Sources, entries: Entries) -> None:
    """Add the words of `project`'s cspell configurations, and of their lists inside `boundary`."""
    lists: dict[Path, None] = {}
    for name in CONFIG_NAMES + NESTED_CONFIGS:
        path = project / name
        if config := _read_config(path, boundary, sources):
            sources.used_files.append(path)
        if name in CONFIG_NAMES:
            entries.lists.add(path)
        entries.add_lines(_items(config, "words", str) + _items(config, "ignoreWords", str))
        for entry in _items(config, "flagWords", str):
            entries.forbid(entry)
        in_use = set(_items(config, "dictionaries", str))
        for definition in _items(config, "dictionaryDefinitions", dict):
            label, location = definition.get("name"), definition.get("path")
            if isinstance(label, str) and label in in_use and _is_word_list(location):
                lists[Path(os.path.normpath(path.parent / location))] = None
    for path in lists:
        # Judged by its name first: on Windows, merely asking about a path can reach the network.
        if path.is_relative_to(boundary):
            entries.read(path, sources, boundary)
        else:
            sources.problems.append(f"{path}: leads out of the project, and is not used")


def _is_word_list(location: object) -> bool:
    return (
        isinstance(location, str)
        and location.isprintable()
        and not location.endswith((".gz", ".trie"))
    )


def _read_config(path: Path, project: Path, sources: Sources) -> dict[str, Any]:
    text = sources.read(path, project, MAX_CONFIG_BYTES)
    shared = path.name in ("settings.json", "package.json")
    if not text.strip() or (shared and '"cspell' not in text.lower()):
        return {}
    try:
        config = _parse_yaml(text) if path.suffix in (".yaml", ".yml") else _parse_json(text)
    except (ValueError, RecursionError) as error:
        sources.problems.append(f"{path}: {' '.join(str(error).split())}")
        return {}
    if path.name == "package.json" and isinstance(config, dict):
        config = config.get("cspell")
    if not isinstance(config, dict):
        return {}
    return {key.removeprefix("cSpell."): value for key, value in config.items()}


def _parse_json(text: str) -> object:
    """Parse JSON with comments and trailing commas; the JSON5 libraries take seconds for a list."""
    import json

    for extra in (r"//[^\n]*|/\*.*?(?:\*/|\Z)", r",(?=\s*[}\]])"):
        text = re.sub(rf'(?s)("(?:\\.|[^"\\])*"?)|{extra}', r"\1", text)
    return json.loads(text)


def _parse_yaml(text: str) -> object:
    import yaml

    try:
        # The base loader builds only strings, lists and tables, and so keeps the word "no".
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(error) from None


def _items(config: dict[str, Any], key: str, kind: type) -> list[Any]:
    value = config.get(key)
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []
