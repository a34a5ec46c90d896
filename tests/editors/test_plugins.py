"""The plugins agree with the server, and `foreword setup` installs them harmlessly."""

import json
import re
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path

from foreword import __version__
from foreword.formats import find_format
from foreword.settings import SPECS

EDITORS = Path(__file__).parents[2] / "editors"
MANIFEST = json.loads((EDITORS / "vscode" / "package.json").read_text("utf-8"))


def setup(editor, env):
    command = [shutil.which("foreword", path=env["PATH"]), "setup", editor]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_the_packaged_extension_was_built_from_these_sources():
    folder = EDITORS / "vscode"
    sources = [folder / "package.json", folder / "build.mjs", folder / "README.md"]
    with zipfile.ZipFile(folder / "foreword.vsix") as package:
        packed = {name.lower(): package.read(name) for name in package.namelist()}
    for source in [*sources, *folder.glob("src/*")]:
        name = f"extension/{source.relative_to(folder).as_posix()}".lower()
        same = packed.get(name, b"").splitlines() == source.read_bytes().splitlines()
        assert same, f"{source.name} has changed: run `npm run package` in editors/vscode"
    assert MANIFEST["version"] == __version__


def test_the_settings_page_equals_the_servers_settings():
    offered = MANIFEST["contributes"]["configuration"]["properties"]
    extension_only = {"foreword.path", "foreword.number_keys"}
    assert offered.keys() - extension_only == {f"foreword.{name}" for name in SPECS}
    for name, spec in SPECS.items():
        setting = offered[f"foreword.{name}"]
        assert setting["default"] == json.loads(json.dumps(spec.default))
        assert setting["description"] == spec.description
        assert tuple(setting.get("enum", ())) == spec.choices
        assert (setting.get("minimum", 0), setting.get("maximum", 0)) == spec.bounds
        assert (setting["scope"] == "machine") == spec.user_only


def test_the_server_knows_every_language_that_a_plugin_attaches_to():
    neovim = (EDITORS / "neovim/lua/foreword/filetypes.lua").read_text("utf-8")
    languages = re.findall(r"'([\w.]+)',", neovim)
    languages += [event.removeprefix("onLanguage:") for event in MANIFEST["activationEvents"]]
    plain = {name for name in languages if find_format(None, name).name == "plaintext"}
    assert plain == {"text", "plaintext"}


def test_setup_neovim_updates_its_own_files_and_spares_the_users(user_environment):
    env = user_environment()
    for _ in range(2):
        done = setup("neovim", env)
        assert done.returncode == 0
        assert "require('foreword').setup(" in done.stdout
    [installed] = Path(env["XDG_DATA_HOME"]).rglob("init.lua")
    installed.write_text("-- mine")
    done = setup("neovim", env)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert installed.read_text() == "-- mine"


def test_setup_helix_prints_a_configuration_with_a_program_that_exists(user_environment):
    env = user_environment()
    server = tomllib.loads(setup("helix", env).stdout)["language-server"]["foreword"]
    assert shutil.which(server["command"], path=env["PATH"])
    assert list(Path(env["HOME"]).iterdir()) == []


def test_setup_vscode_without_its_command_names_the_package(user_environment):
    env = user_environment()
    env["PATH"] = str(Path(shutil.which("foreword", path=env["PATH"])).parent)
    assert Path(re.search(r"\S.*\.vsix", setup("vscode", env).stdout)[0]).is_file()


def test_doctor_shows_what_is_in_force_and_what_is_wrong(user_environment, tmp_path):
    env = user_environment()
    command = [shutil.which("foreword", path=env["PATH"]), "doctor"]
    (tmp_path / "foreword.toml").write_text('language = "en-GB"')
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0
    for fact in (__version__, "English", 'language +"en-GB"', "neural model +off"):
        assert re.search(fact, done.stdout)
    assert env["FOREWORD_HOME"] in done.stdout

    manifest = Path(env["FOREWORD_HOME"], "packs", "xx", "tables", "manifest.json")
    manifest.parent.mkdir(parents=True)
    manifest.write_text("{")
    done = subprocess.run([*command, "--format", "json"], env=env, capture_output=True)
    assert done.returncode == 1
    assert "damaged" in json.loads(done.stdout)["problems"][0]
