"""Commands replace only their own files, and keep what they make from the user's text private."""

import os
import stat
from pathlib import Path

import pytest

from foreword.cli import main
from foreword.store import packs
from foreword.store.packs import load_pack
from tests.cli.shell import foreword, write_files
from tests.cli.test_pack import DICTIONARY
from tests.cli.test_train import ARPA, PETS
from tests.training.recipes.kitchen import write_recipe

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"a.txt": PETS, "b.txt": "Birds fly south."}))
    previous_umask = os.umask(0o022)
    yield
    os.umask(previous_umask)


def run_train(*arguments):
    return main(["train", "--no-vectors", *arguments])


def read_tree(directory="."):
    return {path: path.read_bytes() for path in Path(directory).rglob("*") if path.is_file()}


def get_modes(*paths):
    return {stat.S_IMODE(Path(path).stat().st_mode) for path in paths}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("out", "mine"),
        ("out/tables", "mine"),
        ("out/tables/manifest.json", '{"mine":1}'),
        ("out/tables/results.table", "mine"),
        ("out/tables/results.20240101.table", "mine"),
        ("m.arpa", "My notes."),
        ("m.arpa", b"\0\1"),
        ("m.arpa", ARPA),
        ("m.arpa/notes.txt", "mine"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_train_refuses_to_replace_another_file_before_it_reads(name, content, capsys):
    write_files(Path(), {name: content, "empty.txt": ""})
    before = read_tree()
    assert run_train("empty.txt", "--out", "out", "--arpa", "m.arpa") == 2
    assert capsys.readouterr().err.startswith(f"foreword: {Path(name).parts[0]}")
    assert read_tree() == before


@pytest.mark.parametrize("arpa", ["m.arpa", "m.arpa.gz", "out/m.xz"])
def test_retraining_replaces_only_the_earlier_output(arpa):
    assert run_train("a.txt", "--out", "out", "--arpa", arpa) == 0
    first_model = Path(arpa).read_bytes()
    others = ["out/tables/results.table", "out/tables/results.20240101.table", f"{arpa}.part"]
    write_files(Path(), dict.fromkeys(others, "mine"))
    file_count = len(read_tree())
    assert run_train("b.txt", "--out", "out", "--arpa", arpa) == 0
    assert "birds" in load_pack("./out").vocabulary and Path(arpa).read_bytes() != first_model
    assert [Path(name).read_text() for name in others] == ["mine"] * 3
    assert len(read_tree()) == file_count


@pytest.mark.parametrize("manifest", [None, "{"], ids=["interrupted", "damaged"])
def test_an_incomplete_pack_can_be_trained_again(manifest):
    run_train("b.txt", "--out", "expected")
    run_train("a.txt", "--out", "out")
    Path("out", packs.MANIFEST).unlink()
    write_files(Path("out"), {"tables/.foreword-0123456789ab.tmp": "half"})
    if manifest:
        write_files(Path("out"), {packs.MANIFEST: manifest})
    assert run_train("b.txt", "--out", "out") == 0
    assert sorted(read_tree("out").values()) == sorted(read_tree("expected").values())


@posix_only
def test_a_trained_pack_is_private_even_over_a_world_readable_one():
    for _ in range(2):
        assert run_train("a.txt", "--out", "out", "--arpa", "m.arpa") == 0
        files = ["m.arpa", *read_tree("out")]
        assert (get_modes("out", "out/tables"), get_modes(*files)) == ({0o700}, {0o600})
        for path in map(Path, ["out", "out/tables", *files]):
            path.chmod(0o755 if path.is_dir() else 0o644)


@posix_only
def test_the_users_own_directory_keeps_its_mode():
    Path().chmod(0o755)
    assert run_train("a.txt", "--out", ".") == 0
    assert (get_modes("."), get_modes("tables")) == ({0o755}, {0o700})


@posix_only
@pytest.mark.parametrize(("texts", "modes"), [([], {0o755, 0o644}), (["t.txt"], {0o700, 0o600})])
def test_a_built_pack_is_private_if_it_holds_the_users_text(home, texts, modes):
    write_files(Path(), DICTIONARY | {"t.txt": "La hundo vidas la katoj.\n" * 20})
    assert main(["pack", "build", "eo.dic", *texts]) == 0
    assert get_modes(*(home / "packs").rglob("*")) == modes


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("pack build eo.dic", "packs/eo/tables/manifest.json"),
        ("neural remove", "neural/notes.txt"),
        ("neural remove", "neural/tokenizer.json"),
        ("neural install .", "neural/manifest.json"),
    ],
)
def test_a_users_file_in_the_data_directory_is_kept(home, arguments, name, capsys):
    write_files(Path(), DICTIONARY)
    write_files(home, {name: '{"mine":1}'})
    assert main(arguments.split()) == 2
    assert str(home / name) in capsys.readouterr().err
    assert read_tree(home) == {home / name: b'{"mine":1}'}


def test_rebuild_keeps_a_notice_that_the_user_wrote(tmp_path):
    environment = os.environ | write_recipe(tmp_path)
    write_files(tmp_path, {"pack/NOTICE.md": "Mine."})
    done = foreword("pack", "rebuild", "./pack", "--cache", "cache", env=environment)
    assert done.returncode == 2 and "NOTICE.md: not written by Foreword" in done.err
    assert Path("pack/NOTICE.md").read_text() == "Mine." and not Path("cache").exists()


def test_setup_keeps_a_users_file_that_is_named_as_neovims_help_index(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert main(["setup", "neovim"]) == 0
    [plugin] = tmp_path.glob("*/site/pack/foreword/start/foreword")
    write_files(plugin, {"tags": "mine"})
    assert main(["setup", "neovim"]) == 2
    assert (plugin / "tags").read_text() == "mine"
