import os
import sys
from contextlib import contextmanager
from unittest import mock

import pytest

from foreword import Foreword
from foreword.store.files import write_atomically
from foreword.store.learned import LearnedStore
from foreword.store.pad import PadText
from tests.benchmarks import store_kills
from tests.cli.shell import foreword as command
from tests.cli.shell import write_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")


@contextmanager
def full_disk(room):
    """Let no file grow past `room` bytes: writes then stop halfway, as on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        # Python would leave half of a compiled module behind.
        with (
            mock.patch.object(sys, "dont_write_bytecode", True),
            mock.patch.dict(os.environ, PYTHONDONTWRITEBYTECODE="1"),
        ):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_killing_two_writers_loses_nothing(tmp_path):
    assert store_kills.run(tmp_path, rounds=3)["fixed"] >= 6


@posix_only
def test_a_full_disk_leaves_no_half_word_in_a_list(tmp_path):
    before = "# " + "x" * 200 + "\n"
    foreword = Foreword(write_files(tmp_path, {"foreword-words.txt": before}))
    with pytest.raises(OSError, match=r"foreword-words\.txt"), full_disk(len(before) + 3):
        foreword.add_word("florbnix", "project")
    assert (tmp_path / "foreword-words.txt").read_text() == before


@posix_only
def test_a_full_disk_leaves_a_file_unfixed_and_whole(tmp_path):
    text = "We climbed the mountian.\n"
    write_files(tmp_path, {"docs/a.txt": text})
    with full_disk(10):
        done = command("fix", "--write", cwd=tmp_path)
    assert done.returncode == 2 and "a.txt: File too large" in done.err
    assert "Fixed: 0. Left: 1." in done.err
    assert [path.read_text() for path in (tmp_path / "docs").iterdir()] == [text]


@posix_only
def test_what_a_full_disk_refuses_is_saved_later():
    foreword = Foreword()
    draft = foreword.open("")

    def type_and_save(text):
        for letter in text * 3:
            foreword.edit(draft, len(draft.document), len(draft.document), letter)
        foreword.flush()

    type_and_save("First. ")
    with full_disk(100):
        type_and_save("Second. ")
        type_and_save("Third. ")
    foreword.flush()
    [problem] = foreword.problems
    totals = LearnedStore(pytest.fail).totals()
    assert "cannot be saved" in problem
    assert {h.words[0]: round(w) for h, w in totals.items() if len(h.words) == 1} == dict.fromkeys(
        ["first", "second", "third"], 3
    )


@posix_only
def test_a_full_disk_leaves_the_pads_text_whole(tmp_path):
    pad = PadText(write_files(tmp_path, {"a.txt": "Kept."}) / "a.txt")
    with pytest.raises(OSError, match=r"a\.txt"), full_disk(10):
        pad.save("Too long for the room that is left.", pad.load().revision)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Kept."]


@posix_only
def test_a_new_file_is_as_private_as_the_umask_says(tmp_path):
    before = os.umask(0o077)
    try:
        write_atomically(tmp_path / "new", b"")
    finally:
        os.umask(before)
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o600


def test_a_home_that_cannot_be_written_costs_only_learning(tmp_path, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(write_files(tmp_path, {"file": ""}) / "file" / "home"))
    foreword = Foreword()
    draft = foreword.open("")
    for offset, letter in enumerate("A mountian. "):
        foreword.edit(draft, offset, offset, letter)
    foreword.flush()
    foreword.flush()
    [problem] = foreword.problems
    assert "cannot be saved" in problem and [f.word for f in draft.findings()] == ["mountian"]
