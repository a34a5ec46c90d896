import bz2
import gzip
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.errors import ForewordError
from foreword.text.tokens import BREAK, OBJECT, PAD, sentences
from foreword.training import inputs, reading
from foreword.training.corpus import Passage
from foreword.training.passages import tokenise
from foreword.training.reading import find_files, read_corpus
from tests.cli.shell import commit_files, foreword, write_files

ABBREVIATIONS = frozenset({"dr"})
BITS = [*" \n\t.,!?-—:(’'_<>éJ3²", "word", "Dr", "  ", "<s>", "</s>", "\u0301", BREAK, OBJECT, PAD]
TEXT = "Søren’s café opened.\nIt is\nbusy.\n\nA title\n\nThe end.\n"
TOKENS = "<s> søren's café opened </s> <s> it is busy </s> <s> a title </s> <s> the end </s>"


def tokens_in(*paths, **options):
    corpus = read_corpus(find_files(paths, pytest.fail), ABBREVIATIONS, **options)
    words = sorted(corpus.frequencies())
    return " ".join(words[id] for ids in corpus.encoded(words) for id in ids)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(BITS), max_size=40).map("".join))
def test_bulk_tokenising_equals_the_tokenizer(prose):
    quick, plain = tokenise(prose, ABBREVIATIONS), Passage.of(sentences(prose, ABBREVIATIONS))
    assert [quick.forms[id] for id in quick.ids] == [plain.forms[id] for id in plain.ids]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.encode()),
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.txt", TEXT.encode("utf-16")),
        ("a.txt", TEXT.encode("cp1252")),
        ("a.txt.gz", gzip.compress(TEXT.encode(), mtime=0)),
        ("a.txt.bz2", bz2.compress(TEXT.encode())),
        (
            "a.md.xz",
            lzma.compress(f"```\nno prose\n```\n{TEXT}".replace("busy", "*busy*").encode()),
        ),
    ],
    ids=range(7),
)
def test_storage_makes_no_difference(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    for binary in ("photo.png", "._a.txt"):
        (tmp_path / binary).write_bytes(b"\0\1")
    assert tokens_in(tmp_path, tmp_path / name) == TOKENS


def test_large_files_are_streamed_in_order_through_several_processes(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(inputs, "_BLOCK_LENGTH", 200)
    monkeypatch.setattr(reading, "_BATCH_LENGTH", 200)
    parts = [f"{TEXT}\n{'x' * n}.\n\n" for n in range(2, 30)]
    (tmp_path / "a.gz").write_bytes(gzip.compress("".join(parts).encode()))
    expected = " ".join(f"{TOKENS} <s> {'x' * n} </s>" for n in range(2, 30))
    assert tokens_in(tmp_path / "a.gz") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_large_file_is_decoded_as_its_start_is_wherever_that_ends(
    tmp_path, monkeypatch, encoding
):
    (tmp_path / "a.txt").write_bytes((TEXT * 3).encode(encoding))
    for limit in range(30, 130):
        monkeypatch.setattr(inputs, "MAX_FILE_BYTES", limit)
        assert "".join(inputs.read_blocks(tmp_path / "a.txt")) == TEXT * 3


def test_lines_are_sentences_on_request_or_without_punctuation(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("one\ntwo\n")
    assert tokens_in(file) == "<s> one </s> <s> two </s>"
    file.write_text("one\ntwo.\n")
    assert tokens_in(file) == "<s> one two </s>"
    assert tokens_in(file, by_line=True) == "<s> one </s> <s> two </s>"


def test_a_truncated_archive_is_named(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(TEXT.encode())[:-12])
    with pytest.raises(ForewordError, match=r"a\.gz: cannot be read"):
        tokens_in(tmp_path / "a.gz")


def test_sensitive_paths_are_left_out_even_if_named(tmp_path):
    names = ["passwords.txt.gz", "secrets/b.txt", "hr/c.txt"]
    write_files(tmp_path, dict.fromkeys(["a.txt", *names], TEXT))
    write_files(tmp_path, {"foreword.toml": 'exclude = ["hr/", "*.toml"]'})
    for paths in ([""], ["a.txt", *names], ["a.txt", names[0], "secrets", "hr"]):
        messages = []
        files = find_files([tmp_path / path for path in paths], messages.append)
        assert files == [tmp_path / "a.txt"]
        for name in ("passwords.txt.gz", "secrets", "hr"):
            assert any(message.startswith(str(tmp_path / name)) for message in messages)
    with pytest.raises(ForewordError, match=r"every file is skipped \(secret\)"):
        find_files([tmp_path / "secrets"], messages.append)


def test_training_uses_no_excluded_ignored_or_generated_text(tmp_path):
    sentence = "The zebra gets a raise.\n"
    files = {
        "foreword.toml": 'exclude = ["hr/"]',
        ".gitignore": "drafts/",
        "docs/a.txt": TEXT,
        "docs/hr/b.txt": sentence,
        "docs/drafts/c.txt": sentence,
        "docs/d.md": "<!-- @generated -->\n" + sentence,
    }
    commit_files(tmp_path, files)
    train = ["train", "docs", "--out=pack", "--no-vectors"]
    assert foreword(*train, "--arpa=model.arpa", cwd=tmp_path).returncode == 0
    model = (tmp_path / "model.arpa").read_text("utf-8")
    assert "busy" in model and "zebra" not in model
    held_out = foreword(*train, "--held-out=docs/hr/b.txt", cwd=tmp_path)
    assert held_out.returncode == 2 and "every file is skipped (excluded)" in held_out.err
