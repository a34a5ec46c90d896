import re
from pathlib import Path

import pytest

from foreword.cli import main
from foreword.errors import ForewordError
from foreword.training.count_tables import read_counts
from foreword.training.foreign import kind_of
from tests.cli.shell import write_files

EXPECTED = [(["the", "cat"], 1200), (["the", "dog"], 3)]
TABLES = {
    "header": "ngram\tcount\nthe cat\t1200\nthe dog\t3\n",
    "titles": "Bigrams, 2024\t\nExported\t2025\n\t\nN-gram\tFrequency\nthe cat\t1200\nthe dog\t3",
    "title without header": "Bigram counts\n\nthe cat\t1200\nthe dog\t3\n",
    "commas": "the cat,1200\nthe dog,3\n",
    "semicolons": "sep=;\nthe cat;1.200\nthe dog;3,00\n",
    "quoted": '"ngram","count"\n"the cat","1,200"\n"the dog","3"\n',
    "quoted tabs": '"the cat"\t"1,200.00"\n"the dog"\t"3"\n',
    "thousands": "the cat\t1,200\nthe dog\t3\n",
    "no-break space": "the cat;1\xa0200\nthe dog;3\n",
    "decimals": "the cat\t1200.0\nthe dog\t3.0\n",
    "exponents": "the cat\t1.2E+03\nthe dog\t3,00E+00\n",
    "empty cells": ",ngram,count,,\n,the cat,1200,,\n,,,,\n,the dog,3,,\n,,,,\n",
    "other columns": ",count,ngram,share\n0,1200,the cat,99.7%\n1,3,the dog,0.3%\n",
    "notes": "Bigram,Note,Count\nthe cat,see above,1200\nthe dog,,3\n",
    "word columns": "w1;w2;antal\nthe;cat;1200\nthe;dog;3\n",
    "total": "ngram,count\nthe cat,1200\nthe dog,3\nTotal,1203\n",
    "spaces": "ngram count\nthe cat 1200\nthe dog 3\n",
}


def write_table(directory, name, content):
    return write_files(directory, {name: content}) / name


@pytest.mark.parametrize("name", ["a.txt", "A.CSV"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", TABLES)
def test_a_spreadsheets_table_is_read_as_counts(tmp_path, layout, encoding, name):
    path = write_table(tmp_path, name, TABLES[layout].replace("\n", "\r\n").encode(encoding))
    assert kind_of([path]) == "counts"
    assert list(read_counts(path)) == EXPECTED


def test_a_table_in_a_directory_gives_the_same_model_as_a_plain_count_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"plain.counts": "the cat 1200\nthe dog 3\n", "tables/a.txt": TABLES["quoted"]}
    write_files(tmp_path, files)
    for name in ("plain.counts", "tables"):
        assert main(["train", name, "--out", "pack", "--arpa", f"{name}.arpa"]) == 0
    assert Path("tables.arpa").read_text() == Path("plain.counts.arpa").read_text()


@pytest.mark.parametrize("command", ["pack build eo.dic", "train a.txt --out pack --held-out"])
def test_a_table_is_refused_where_only_prose_can_be_used(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(write_files(tmp_path, {"a.txt": "The cat sat.", "b.csv": TABLES["commas"]}))
    assert main([*command.split(), "b.csv"]) == 2
    assert "b.csv: holds counts" in capsys.readouterr().err


def test_punctuation_and_numbers_in_a_toolkits_file_are_words(tmp_path):
    path = write_table(tmp_path, "a", '" the "\t5\nin\t1990\t4\nyes , 12\t3\n"the\t2\n')
    expected = [(['"', "the", '"'], 5), (["in", "1990"], 4), (["yes", ",", "12"], 3), (['"the'], 2)]
    assert (kind_of([path]), list(read_counts(path))) == ("counts", expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("the cat\t5\nthe dog\t1.200\n", ":2: the count '1.200' is ambiguous"),
        ("the cat;5\nthe dog;1,200\n", ":2: the count '1,200' is ambiguous"),
        ("the cat\t5,000\nthe dog\t3,000\n", ":1: the count '5,000' is ambiguous"),
        ("the cat\t5\nthe dog\t2.5\n", ":2: expected an n-gram's words and a whole count"),
        ("the cat\t5\nthe dog\t-2\n", ":2: expected an n-gram's words and a whole count"),
        ("the cat\t#N/A\nthe dog\t2\n", ":1: expected an n-gram's words and a whole count"),
        ("the cat\t\nthe dog\t2\n", ":1: expected an n-gram's words and its count"),
        ("cat,5\ndog,1,200\n", ":2: several cells are numbers"),
        ("1\tcat\t5\n2\tdog\t3\n", ":1: several cells are numbers"),
        ("word,count\ncat,5\ndog,1,200\n", ":3: more cells than the header's 2"),
        ("ngram\tcount\nthe cat\tn/a\n", ":2: expected an n-gram's words and a whole count"),
        ("word,class,count\ncat,noun,5\n", ":2: expected one column of n-grams"),
        ("5\tthe cat\n3\tthe dog\n", ":1: expected an n-gram's words and a whole count"),
        ("cat\t5\nngram\tcount\nthe\t3\n", ":2: expected an n-gram's words and a whole count"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_line_number(tmp_path, content, message):
    path = write_table(tmp_path, "a.txt", content)
    assert kind_of([path]) == "counts"
    with pytest.raises(ForewordError, match=re.escape(f"a.txt{message}")):
        list(read_counts(path))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "We met on May 5, 2020\nWe parted on June 6, 2021\n"),
        ("a.txt", "It costs 1,200\nIt weighs 3,400\n"),
        ("a.txt", "Chapter 1\n\nChapter 2\n"),
        ("a.txt", "Preface\t1\nThe cat\t2\n\n" + "The cat sat on the mat. " * 9),
        ("a.txt", "Keep count\nWe counted 12\nThen we slept.\nThen we woke.\nThen we ate.\n"),
        ("a.txt", "\tThe cat sat.\n\tThe dog ran.\n"),
        ("a.tsv", "1\tThe cat sat.\n2\tThe dog ran.\n3\tWho ate the fish?\n"),
        ("a.csv", 'author,text\nAnn,"The cat sat, and slept."\n'),
    ],
)
def test_prose_is_not_taken_for_counts(tmp_path, name, content):
    assert kind_of([write_table(tmp_path, name, content)]) == "text"
