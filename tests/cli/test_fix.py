import io
import os
import random
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from foreword.cli import main
from foreword.cli.patch import Replacement, print_patch
from foreword.store.files import TextFile
from tests.cli.shell import COMMAND, foreword, posix_only, write_files

TYPO = "We recieve letters.\n"
WRONG = "We climbed the mountian – “twice”.\r\n\r\nThe zzqx was `mountian`.\nNo line end"
RIGHT = WRONG.replace("the mountian", "the mountain")


def test_write_changes_the_sure_words_and_no_other_byte(tmp_path):
    marks = {"utf-8": "\ufeff", "utf-16-le": "\ufeff", "utf-16-be": "\ufeff", "cp1252": ""}
    write_files(tmp_path, {f"{e}.md": (mark + WRONG).encode(e) for e, mark in marks.items()})
    done = foreword("fix", "--write", cwd=tmp_path)
    assert (done.returncode, done.summary) == (
        1,
        "Files checked: 4. Findings: 8. Fixed: 4. Left: 4.",
    )
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.*")} == {
        f"{e}.md": (mark + RIGHT).encode(e) for e, mark in marks.items()
    }


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
def test_write_keeps_permissions_and_links_and_respects_read_only(tmp_path):
    write_files(tmp_path, {"real.md": WRONG, "locked.md": WRONG})
    (tmp_path / "real.md").chmod(0o751)
    (tmp_path / "locked.md").chmod(0o444)
    (tmp_path / "link.md").symlink_to("real.md")
    done = foreword("fix", "--write", "locked.md", "link.md", cwd=tmp_path)
    assert done.returncode == 2 and "locked.md: The file is read-only" in done.err
    assert (tmp_path / "locked.md").read_bytes() == WRONG.encode()
    assert (tmp_path / "link.md").is_symlink()
    assert (tmp_path / "real.md").read_bytes() == RIGHT.encode()
    assert stat.S_IMODE((tmp_path / "real.md").stat().st_mode) == 0o751


def test_diff_changes_nothing_and_applies_as_a_patch(tmp_path):
    path = write_files(tmp_path, {"a.md": WRONG.encode("utf-8-sig")}) / "a.md"
    done = foreword("fix", "--diff", cwd=tmp_path)
    assert done.returncode == 1 and path.read_bytes() == WRONG.encode("utf-8-sig")
    apply = ["git", "-c", "core.autocrlf=false", "apply", "-p0"]
    subprocess.run(apply, input=done.stdout, cwd=tmp_path, check=True)
    assert path.read_bytes() == RIGHT.encode("utf-8-sig")


def test_write_filters_standard_input(tmp_path):
    assert (
        foreword("fix", "--write", "-", "--stdin-name=a.md", cwd=tmp_path, stdin=WRONG).out == RIGHT
    )


def test_write_passes_excluded_standard_input_on_unchanged(tmp_path):
    flags = ["--stdin-name=vendor/a.md", "--exclude=vendor"]
    done = foreword("fix", "--write", "-", *flags, cwd=tmp_path, stdin=WRONG)
    assert (done.returncode, done.out) == (0, WRONG)


def test_a_diff_marks_the_end_of_a_name_with_spaces(tmp_path):
    done = foreword("fix", "--diff", cwd=write_files(tmp_path, {"my notes.md": WRONG}))
    assert done.out.startswith("--- my notes.md\t\n+++ my notes.md\t\n")


def test_an_added_word_is_not_asked_about_in_its_other_forms_or_projects(tmp_path):
    text = "We like zzqx, and zzqx's friends.\n"
    files = {f"{name}/a.txt": text for name in "ab"} | {"b/foreword.toml": ""}
    done = foreword("fix", cwd=write_files(tmp_path, files), stdin="p\n")
    assert (done.returncode, done.out.count("[misspelling]")) == (0, 1)


def test_adding_a_forbidden_word_does_not_settle_it(tmp_path):
    write_files(tmp_path, {"a.txt": "We utilize it.\n"})
    assert foreword("fix", "--forbidden=utilize", cwd=tmp_path, stdin="a\n").returncode == 1


def test_the_interview_applies_each_kind_of_answer(tmp_path):
    words = ["mountian", "zzqa", "zzqb", "zzqb", "zzqc", "zzqd", "zzqe", "zzqe", "zzqf", "zzqg"]
    write_files(tmp_path, {"a.txt": "".join(f"We climbed the {word}.\n" for word in words)})
    answers = ["?", "1", "e", "hill", "a", "p", "", "i", "q"]
    done = foreword("fix", "a.txt", cwd=tmp_path, stdin="\n".join(answers) + "\n")
    lines = (tmp_path / "a.txt").read_text().splitlines()
    assert [line.split()[-1][:-1] for line in lines] == ["mountain", "hill", *words[2:]]
    assert (tmp_path / "foreword-words.txt").read_text() == "zzqb\n"
    assert (Path(os.environ["FOREWORD_HOME"]) / "words.txt").read_text() == "zzqc\n"
    assert (done.returncode, done.summary) == (
        1,
        "Files checked: 1. Findings: 10. Fixed: 2. Left: 3.",
    )


def test_a_file_edited_during_the_interview_is_not_overwritten(tmp_path):
    path = write_files(tmp_path, {"a.txt": "We climbed the mountian.\n"}) / "a.txt"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "fix", "a.txt"], cwd=tmp_path, **pipes) as process:
        process.stdout.readline()
        path.write_text("Newer work.")
        _, errors = process.communicate(b"1\n")
    assert (process.returncode, path.read_text()) == (2, "Newer work.")
    assert b"changed since it was read" in errors


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("last_answer", [b"", b"i\n"], ids=["at-prompt", "between-prompts"])
def test_answers_survive_a_signal(tmp_path, name, last_answer):
    rest = "\nThe goverment is here.\n" * 300
    path = write_files(tmp_path, {"a.md": TYPO + rest}) / "a.md"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "fix", "a.md"], cwd=tmp_path, bufsize=0, **pipes) as process:
        process.stdin.write(b"1\n")
        assert any(b"goverment" in line for line in process.stdout)
        process.stdin.write(last_answer)
        process.send_signal(getattr(signal, name))
        process.wait(60)
    assert path.read_text() == "We receive letters.\n" + rest
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_a_signal_during_the_write_of_an_answer_waits_for_it(tmp_path, monkeypatch):
    path = write_files(tmp_path, {"a.md": TYPO * 2}) / "a.md"
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\n"))
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGINT))
    assert main(["fix", str(path)]) == 1
    assert path.read_text() == "We receive letters.\n" + TYPO


@pytest.mark.parametrize(
    "command",
    [
        ["fix", "--write"],
        ["fix", "--diff"],
        ["fix"],
        ["learn"],
        ["train", "--out=pack", "--arpa=model.arpa"],
    ],
    ids=["write", "diff", "interactive", "learn", "train"],
)
def test_invalid_settings_of_any_project_prevent_all_writes(tmp_path, home, command):
    files = dict.fromkeys(["a.md", "z/vendor/a.md"], TYPO)
    files["z/foreword.toml"] = 'exclude = ["vendor/"]\nlanguage = en'
    done = foreword(*command, ".", cwd=write_files(tmp_path, files), stdin="1\n1\n")
    assert (done.returncode, done.out) == (2, "")
    assert "foreword.toml" in done.messages[0] and "the settings are invalid" in done.err
    written = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in written} == files
    assert not list(home.glob("learned*"))


@pytest.mark.parametrize(
    ("settings", "flag", "text"),
    [
        ("language = en", "--stdin-name=a.md", TYPO),
        ("", "--language=nowhere", TYPO),
        ("", "--stdin-name=a.md", "\0" + TYPO),
        ("", "--stdin-name=a.tex", "{" * 200 + TYPO),
        ("", "--stdin-name=a.md", TYPO * 1_700_000),
    ],
    ids=["settings", "flag", "binary", "nesting", "size"],
)
def test_piped_text_is_passed_on_after_a_failure(tmp_path, settings, flag, text):
    write_files(tmp_path, {"foreword.toml": settings})
    done = foreword("fix", "--write", "-", flag, cwd=tmp_path, stdin=text)
    assert (done.returncode, done.out == text) == (2, True)


@posix_only
@pytest.mark.parametrize("name", ["a b.md", 'a"\\b.md', "a\t\n\x1b.md", "café.md"])
def test_a_patch_of_several_hunks_applies_whatever_the_file_name(tmp_path, name):
    text = "".join(TYPO + "It is fine.\n" * gap for gap in (0, 1, 6, 7, 20, 0))
    path = write_files(tmp_path, {name: text}) / name
    patch = foreword("fix", "--diff", cwd=tmp_path).stdout
    assert patch.count(b"\n@@ ") == 3
    subprocess.run(["git", "apply", "-p0"], input=patch, cwd=tmp_path, check=True)
    assert path.read_text() == text.replace("recieve", "receive")


def test_patches_apply_for_replacements_that_add_and_remove_lines(tmp_path, capfdbinary):
    rng = random.Random(1)
    expected = {}
    for name in map(str, range(200)):
        text = "".join(rng.choices("ab\n\n\r", k=rng.randint(2, 80)))
        offsets = sorted(
            rng.sample(range(len(text) + 1), 2 * rng.randint(1, min(len(text) // 2, 4)))
        )
        replacements = [
            Replacement(start, end, rng.choice(["", "x", "x\n", "\nx\ny"]))
            for start, end in zip(offsets[::2], offsets[1::2], strict=True)
        ]
        write_files(tmp_path, {name: text})
        print_patch(name, TextFile(text), replacements)
        for start, end, new_text in reversed(replacements):
            text = text[:start] + new_text + text[end:]
        expected[name] = text.encode()
    sys.stdout.flush()
    apply = ["git", "-c", "core.autocrlf=false", "apply", "-p0", "--whitespace=nowarn"]
    subprocess.run(apply, input=capfdbinary.readouterr().out, cwd=tmp_path, check=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == expected
