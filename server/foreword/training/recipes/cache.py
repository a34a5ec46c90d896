"""Fetch packages with their registries' own clients, and keep what was read from them.

Invariant: nothing is read from an archive whose hash differs from its pin, and
an entry of the cache appears whole, by rename, or not at all.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from foreword.errors import ForewordError
from foreword.store.files import write_atomically
from foreword.training.recipes.recipe import Package, Source


@dataclass(frozen=True)
class Registry:
    download: list[str]  # Leaves the archive somewhere under the current folder.
    archive: str
    unpack: Callable[[Path, Path], object]


def _unpack_deb(archive: Path, folder: Path) -> None:
    _run(["dpkg-deb", "--extract", str(archive), str(folder)], archive.parent)


def _unpack_wheel(archive: Path, folder: Path) -> None:
    shutil.unpack_archive(archive, folder, "zip")


def _unpack_tar(archive: Path, folder: Path) -> None:
    shutil.unpack_archive(archive, folder, filter="data")


def _unpack_conda(archive: Path, folder: Path) -> None:
    # micromamba has already unpacked it, which takes minutes.
    archive.with_name(archive.name.removesuffix(".tar.bz2")).rename(folder)


# Platforms are fixed so that every machine gets the same archive.
_PIP = "download --no-deps --only-binary=:all: --python-version=3.11"
_PIP += " --platform=manylinux_2_28_x86_64 {name}=={version}"
_CONDA = "micromamba create --yes --prefix ./env --channel conda-forge --platform linux-64"
_CONDA += " --no-deps --download-only {name}={version}"

REGISTRIES = {
    "debian": Registry(["apt-get", "download", "{name}={version}"], "*.deb", _unpack_deb),
    "npm": Registry(["npm", "pack", "{name}@{version}"], "*.tgz", _unpack_tar),
    "pypi": Registry([sys.executable, "-m", "pip", *_PIP.split()], "*.whl", _unpack_wheel),
    "conda-forge": Registry(_CONDA.split(), "*.tar.bz2", _unpack_conda),
}


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)

    def unpacked(self, package: Package) -> Path:
        """The folder that holds the package's files, fetched first if need be."""
        folder = self.folder / package.sha256
        if not folder.exists():
            if package.registry not in REGISTRIES:
                raise ForewordError(f"{package.name}: no registry is called {package.registry}")
            with TemporaryDirectory(dir=self.folder) as temporary:
                archive = _download(package, Path(temporary))
                files = Path(temporary, "files")
                REGISTRIES[package.registry].unpack(archive, files)
                files.rename(folder)
        return folder

    def files(self, source: Source) -> list[Path]:
        """The source's files, in an order that is the same on every machine."""
        found = [
            path
            for folder in [*map(self.unpacked, source.packages)] or [source.folder]
            for pattern in source.paths
            for path in sorted(folder.glob(pattern))
            if path.is_file() and not any(map(path.match, source.skip))
        ]
        if not found:
            raise ForewordError(f"{source.name}: no file matches {', '.join(source.paths)}")
        return found

    def text(self, name: str, key: str, lines: Iterable[str]) -> Path:
        """A file of the lines, which are asked for only when `key` is new."""
        path = self.folder / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.txt"
        if not path.exists():
            write_atomically(path, "\n".join(lines).encode(errors="replace"))
        return path


def _download(package: Package, folder: Path) -> Path:
    registry = REGISTRIES[package.registry]
    _run([w.format(name=package.name, version=package.version) for w in registry.download], folder)
    for archive in folder.rglob(registry.archive):
        with archive.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == package.sha256:
                return archive
    raise ForewordError(f"{package.name} {package.version} does not have the recipe's SHA-256")


def _run(command: list[str], folder: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise ForewordError(f"rebuilding this pack needs the program {command[0]}")
    result = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        env=os.environ | {"CONDA_PKGS_DIRS": str(folder)},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode:
        reason = result.stderr.strip().rpartition("\n")[2]
        raise ForewordError(f"`{' '.join(command)}` failed: {reason}")
