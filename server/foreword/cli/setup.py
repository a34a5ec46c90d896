"""Install the plugin for an editor, or print the lines to add. Nothing of yours is overwritten."""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from foreword.errors import ForewordError
from foreword.store.packs import shipped

_VSCODE_PROGRAMS = ("code", "code-insiders", "codium", "code-server")
# Holds the checksum of what was installed, which tells an old version from one the user changed.
_RECEIPT = ".foreword-checksum"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("editor", choices=_EDITORS)


def run(args: argparse.Namespace) -> int:
    _EDITORS[args.editor]()
    return 0


def _vscode() -> None:
    package = shipped("editors") / "vscode" / "foreword.vsix"
    program = next(filter(None, map(shutil.which, _VSCODE_PROGRAMS)), None)
    if program is None:
        print('In VS Code, run "Extensions: Install from VSIX..." and choose:')
        print(f"\n    {package}\n")
    elif subprocess.run([program, "--install-extension", package, "--force"]).returncode:
        raise ForewordError(f"{program} could not install {package}")
    if (server := _server()) != "foreword":
        print("foreword is not on the usual PATH, so add this to your user settings:")
        print(f'\n    "foreword.path": {json.dumps(server)}\n')


def _neovim() -> None:
    target = _neovim_data_folder() / "site" / "pack" / "foreword" / "start" / "foreword"
    receipt = target / _RECEIPT
    if target.exists():
        if not receipt.is_file() or receipt.read_text("ascii") != _checksum(target):
            raise ForewordError(f"{target} holds changes of yours; move it away and try again")
        shutil.rmtree(target)
    shutil.copytree(shipped("editors") / "neovim", target)
    receipt.write_text(_checksum(target), "ascii")
    server = _server()
    options = "" if server == "foreword" else f"{{ cmd = {{ [[{server}]], 'serve' }} }}"
    print(f"Installed the plugin in {target}\nAdd this line to your init.lua:")
    print(f"\n    require('foreword').setup({options})\n")


def _helix() -> None:
    lines = (shipped("editors") / "helix" / "languages.toml").read_text("utf-8")
    print("# Add these lines to languages.toml in Helix's configuration folder.\n")
    print(lines.replace('command = "foreword"', f"command = {json.dumps(_server())}"), end="")


_EDITORS = {"vscode": _vscode, "neovim": _neovim, "helix": _helix}


def _server() -> str:
    """How an editor can start this program, though it knows nothing of an active environment."""
    scripts = Path(sysconfig.get_path("scripts"))
    is_virtual = sys.prefix != sys.base_prefix
    usual = [
        folder for folder in os.get_exec_path() if not (is_virtual and Path(folder) == scripts)
    ]
    if shutil.which("foreword", path=os.pathsep.join(usual)):
        return "foreword"
    return shutil.which("foreword", path=scripts) or str(Path(sys.argv[0]).absolute())


def _neovim_data_folder() -> Path:
    """What Neovim's `stdpath("data")` gives."""
    name = os.environ.get("NVIM_APPNAME") or "nvim"
    if sys.platform == "win32":
        return Path(os.environ.get("XDG_DATA_HOME") or os.environ["LOCALAPPDATA"], f"{name}-data")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share", name)


def _checksum(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink():  # The plugin has none, so it is the user's.
            digest.update(os.fsencode(name))
        elif path.is_file() and name not in (_RECEIPT, "doc/tags"):  # Neovim rewrites doc/tags.
            digest.update(os.fsencode(name) + path.read_bytes())
    return digest.hexdigest()
