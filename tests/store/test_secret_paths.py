from pathlib import Path

import pytest

from foreword.store.privacy import is_secret
from tests.cli.shell import write_files


@pytest.mark.parametrize(
    "directory",
    [
        *("private", "Confidential", "tokens", "my-passwords", "lösenord", "PrivateNotes"),
        *("api_keys", "keys2", ".ssh", "hemmeligt", "private/2026/letters"),
    ],
    ids=ascii,
)
def test_a_directory_name_applies_to_all_files_under_it(directory):
    assert is_secret(Path("/home/writer", directory, "a.txt").absolute())


@pytest.mark.parametrize(
    "path",
    ["/private/var/www/a.txt", "/home/pin/a.txt", "/Users/key/notes/a.txt", "/srv/monkeys/a.txt"],
)
def test_system_and_ordinary_directories_are_ordinary(path):
    assert not is_secret(Path(path))


def test_directories_above_the_home_directory_are_ignored(tmp_path, monkeypatch):
    home = tmp_path / "encrypted" / "writer"
    assert is_secret(home / "a.txt")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    assert not is_secret(home / "a.txt") and is_secret(home / "private" / "a.txt")


def test_a_software_project_may_have_an_ambiguous_name(tmp_path):
    write_files(tmp_path, {"tokens/package.json": "", "passwords/package.json": ""})
    assert not is_secret(tmp_path / "tokens") and not is_secret(tmp_path / "tokens" / "a.md")
    assert is_secret(tmp_path / "passwords") and is_secret(tmp_path / "passwords" / "a.md")
