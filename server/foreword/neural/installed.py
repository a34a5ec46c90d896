"""Where the installed model is, and what its folder holds."""

import json
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.store.home import data_folder

FORMAT_VERSION = 1
GRAPH, TOKENIZER, _MANIFEST = "graph.onnx", "tokenizer.json", "manifest.json"
# The graph's caches hold so many tokens.
MOST_TOKENS = 1024
_REINSTALL = "run `foreword neural install`"


class Manifest(NamedTuple):
    name: str
    languages: list[str]  # Without regions.
    first_token: int  # What a document starts with.
    checksums: dict[str, int]
    version: int = FORMAT_VERSION

    def write(self, folder: Path) -> None:
        (folder / _MANIFEST).write_text(json.dumps(self._asdict(), indent=1), "utf-8")

    def verify(self, folder: Path) -> None:
        """Refuse changed files: damaged weights would load, and give nonsense."""
        if not self.checksums.items() <= checksums(folder).items():
            raise _damaged(folder)


def model_folder() -> Path:
    return data_folder() / "neural"


def check_model_directory(directory: Path) -> None:
    """Raise if `directory`, which is about to be deleted, holds files that are not a model's."""
    if not directory.exists():
        return
    names = {path.name for path in directory.iterdir()} - {".DS_Store"}
    # A damaged model still has its manifest, or its graph and weights.
    is_model = names >= {GRAPH, "weights"}
    with suppress(ForewordError):
        is_model = is_model or bool(read_manifest(directory))
    if foreign_names := names - {GRAPH, TOKENIZER, "weights", _MANIFEST} if is_model else names:
        path = directory / min(foreign_names)
        raise ForewordError(f"{path}: not installed by Foreword; move it and try again")


def require_extra(*modules: str) -> None:
    """Raise an error that names the cause if one of `modules` is not installed."""
    if all(map(find_spec, modules)):
        return
    command = '`pip install ".[neural]"` in a clone of Foreword'
    if sys.version_info >= (3, 15):
        raise ForewordError(
            "the neural model needs onnxruntime, which has no build for Python 3.15 or later;"
            f" with Python 3.14, run {command}"
        )
    raise ForewordError(f"the neural extra is missing; run {command}")


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = Manifest(**json.loads((folder / _MANIFEST).read_bytes()))
    except FileNotFoundError:
        raise ForewordError(f"no model is installed; {_REINSTALL}") from None
    except OSError, ValueError, TypeError:
        raise _damaged(folder) from None
    if manifest.version != FORMAT_VERSION:
        raise ForewordError(f"the model is for another version of Foreword; {_REINSTALL}")
    return manifest


def checksums(folder: Path) -> dict[str, int]:
    found = {}
    for path in folder.iterdir():
        with path.open("rb") as file:
            found[path.name] = 0
            while chunk := file.read(1 << 20):
                found[path.name] = zlib.crc32(chunk, found[path.name])
    return found


def _damaged(folder: Path) -> ForewordError:
    return ForewordError(f"the model in {folder} is damaged; {_REINSTALL}")
