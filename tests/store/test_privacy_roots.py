"""A project's own name disables learning and training only if it says what the project holds."""

import pytest

from foreword.store.privacy import is_secret
from tests.cli.shell import foreword, write_files


@pytest.mark.parametrize(
    ("project", "path", "expected_status"),
    [
        ("password-reset-service", "a.txt", 0),
        ("password-reset-service", "old-passwords-2024/a.txt", 2),
        ("my-old-passwords", "a.txt", 2),
        ("private-notes", "a.txt", 2),
    ],
)
def test_a_long_name_above_the_working_directory_is_a_topic(
    tmp_path, project, path, expected_status
):
    directory = write_files(tmp_path / project, {path: "The zebra gets a raise."})
    assert foreword("learn", path, cwd=directory).returncode == expected_status
    assert ("zebra" in foreword("learned", "list").out) == (expected_status == 0)


@pytest.mark.parametrize("name", ["my-private-notes", "passwords-backup-2024", "privat", "nycklar"])
def test_for_typed_text_only_a_manifest_makes_a_name_a_topic(tmp_path, name):
    assert is_secret(tmp_path / name / "a.txt")
    write_files(tmp_path, {"password-reset-service/package.json": "{}"})
    assert not is_secret(tmp_path / "password-reset-service" / "a.txt")
