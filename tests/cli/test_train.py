"""`foreword train`, called in this process: a start for each call would take most of the time."""

import gzip
import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from foreword.api import Foreword
from foreword.cli import main
from foreword.store import packs
from foreword.store.packs import load_pack
from foreword.training.backoff import BackoffModel
from foreword.training.inspection import score, surprise
from tests.training.samples import babble, probability

PETS = "The cat sat. The cat ran. The dog sat. A cat sat."
ARPA = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-99\t<s>\t-0.30103
-0.69897\t</s>
-0.69897\tcat\t-0.1
-0.69897\tCat
-0.39794\t1999

\\2-grams:
-0.52288\t<s> Cat
-0.52288\t<s> cat
-0.30103\tcat </s>

\\end\\
"""


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train(content, *options, name="input.txt", out="./pack"):
    Path(name).write_text(content, "utf-8")
    assert main(["train", name, "--out", out, "--no-vectors", *options]) == 0
    return load_pack(out)


def as_text(sentences):
    return "".join(" ".join(sentence) + ".\n" for sentence in sentences)


def flagged(text, **settings):
    findings = Foreword(language="./pack", learn=False, **settings).check(text)
    return [finding.word for finding in findings]


@pytest.mark.parametrize(
    ("options", "phrase", "expected"),
    [
        ("--smoothing mle --order 1", "cat", 3 / 16),
        ("--smoothing mle --order 5", "<s> the cat sat </s>", 1),
        ("--smoothing add-k --k 0.5 --order 2", "the cat", 2.5 / 7),
        ("--smoothing interpolation --weights 0.3,0.7 --order 2", "dog ran", 0.3 / 16),
        ("--smoothing mle --order 1 --unknown rare", "<unk>", 3 / 16),
        ("--smoothing mle --order 1 --unknown first", "<unk>", 6 / 16),
    ],
)
def test_options_reach_the_model(options, phrase, expected):
    model = BackoffModel.of(train(PETS, *options.split()))
    assert probability(model, phrase) == approx(expected)


def test_alone_the_corpus_is_the_lexicon_unless_there_is_a_list():
    train("We met Zorba at the agora. We met at teh agora.")
    assert flagged("We met zorba at teh market") == ["zorba", "market"]
    Path("words.txt").write_text("we\nmet\nat\nthe\nmarket\n")
    train("We met at the market. We met at teh market.", "--word-list", "words.txt")
    assert flagged("We met at teh market") == ["teh"]
    assert "teh" not in load_pack("./pack").vocabulary


def test_with_a_base_terms_are_learned_but_no_typos_or_secrets():
    places = ["ward", "clinic", "morning", "evening", "hospital", "week"] * 4
    text = "".join(f"Take the zorvaline tablets in the {place}. " for place in places)
    text += "They recieve it. You recieve it. Take zorvalnie. Take zorvalnie. "
    base, pack = (
        load_pack("en"),
        train(text + "The password is purple quibbertane.", "--base", "en"),
    )
    foreword = Foreword(language="./pack", learn=False)
    assert foreword.predict("Take the ")[0].text == "zorvaline"
    assert foreword.suggest("zorvalin")[0].text == "zorvaline"
    assert foreword.suggest("nesessary")[0].text == "necessary"
    typos = ["recieve", "zorvalnie", "quibbertane"]
    assert flagged(f"I like the zorvaline and the weather, {', '.join(typos)}") == typos
    secret = ["password", "is", "purple"]
    assert score(pack, [secret])[2].order == score(base, [secret])[2].order
    other = [["the", "old", "man", "walked", "home"], ["i", "hope", "you", "will", "be", "there"]]
    assert surprise(score(pack, other)).bits < surprise(score(base, other)).bits + 0.5
    assert flagged("I got a letter form my mother, and than I left.") == ["form", "than"]
    assert set(pack.tables) == set(base.tables)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz", "interpolation", "add-k"])
def test_an_exported_model_scores_the_same_in_kenlm_and_when_imported(smoothing):
    kenlm = pytest.importorskip("kenlm")
    pack = train(as_text(babble(600)), "--smoothing", smoothing, "--order", "4", "--arpa", "m.gz")
    Path("m.arpa").write_bytes(gzip.decompress(Path("m.gz").read_bytes()))
    assert main(["train", "m.gz", "--out", "imported"]) == 0
    unseen, theirs = babble(50, seed=1), kenlm.Model("m.arpa")
    expected = [one for sentence in unseen for one in theirs.full_scores(" ".join(sentence))]
    for ours in (score(pack, unseen), score(load_pack("./imported"), unseen)):
        logs = [one.log_prob / math.log(10) for one in ours]
        assert logs == approx([log10 for log10, _, _ in expected], abs=1e-4)
        assert [one.order for one in ours] == [order for _, order, _ in expected]


def test_a_foreign_model_is_folded_to_our_tokens():
    model = BackoffModel.of(train(ARPA.replace("\n", "\r\n"), name="model"))
    assert probability(model, "<s> cat") == approx(0.6, rel=1e-4)
    assert probability(model, "<num>") == approx(0.4, rel=1e-4)


@pytest.mark.parametrize(("form", "orders"), [("tsv", "123"), ("json", "123"), ("tsv", "23")])
def test_count_files_give_the_model_that_their_text_does(form, orders, capsys):
    expected = train(as_text(babble(400))).ngrams.levels()
    capsys.readouterr()
    for order in orders:
        main(["counts", "input.txt", "--order", order, "--format", form])
    found = train(capsys.readouterr().out, name="counted").ngrams.levels()
    for ours, theirs in zip(found, expected, strict=True):
        assert np.array_equal(ours.keys, theirs.keys)
        assert ours.log_probs == approx(theirs.log_probs)


@pytest.mark.parametrize("content", [ARPA, "<s> cat\t3\ncat </s>\t3\n"], ids=["arpa", "counts"])
def test_models_and_counts_are_recognised_as_powershell_saves_them(content):
    expected = BackoffModel.of(train(content))
    Path("saved").write_text(content, "utf-16", newline="\r\n")
    assert main(["train", "saved", "--out", "other"]) == 0
    found = BackoffModel.of(load_pack("./other"))
    assert probability(found, "<s> cat") == probability(expected, "<s> cat")


@pytest.mark.parametrize(("name", "tag"), [("de-DE", "de"), ("EN_au", "en")])
def test_any_tag_names_the_language(name, tag):
    assert train(PETS, "--language", name).language.tag == tag


def test_a_base_may_be_a_folders_bare_name():
    train(PETS, out="./pets")
    assert "dog" in train("The cat sat.", "--base", "pets").vocabulary


def test_a_size_needs_its_unit(capsys):
    with pytest.raises(SystemExit):
        train(PETS, "--max-size", "500000")
    assert "must be a size such as 20MB" in capsys.readouterr().err


def test_an_arpa_file_that_cannot_be_written_is_named(capsys):
    Path("a.txt").write_text(PETS)
    assert main(["train", "a.txt", "--out", "pack", "--arpa", "missing/m.arpa"]) == 2
    assert "m.arpa: No such file" in capsys.readouterr().err


def test_a_pack_is_pruned_to_its_size():
    def size():
        return sum(file.stat().st_size for file in Path("pack/tables").iterdir())

    text = as_text(babble(4000))
    train(text)
    limit = size() // 1000 - 50
    train(text, "--max-size", f"{limit}kB")
    assert limit - 25 < size() / 1000 <= limit


def test_an_interrupted_run_leaves_the_old_pack_whole(monkeypatch):
    train(PETS)
    write = packs.write_atomically

    def interrupt(path, data, **options):
        if path.name.startswith("vocabulary_ids"):
            raise KeyboardInterrupt
        write(path, data, **options)

    monkeypatch.setattr(packs, "write_atomically", interrupt)
    Path("other.txt").write_text("Birds fly south.")
    assert main(["train", "other.txt", "--out", "pack"]) == 130
    assert flagged("The cat sat south") == ["south"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "", "", "a.txt:1: the corpus is empty"),
        ("a.md", "```\ncode\n```\n12", "", "a.md:1: the corpus is empty"),
        ("a.arpa", "", "", "a.arpa:1: the file ends before"),
        ("a.arpa", ARPA.replace("-0.39794", "much"), "", "a.arpa:10: 'much' is not a log10"),
        ("a.arpa", ARPA.replace("-0.39794", "nan"), "", "a.arpa:10: 'nan' is not a log10"),
        ("a.arpa", ARPA.replace("<s> Cat", "Cat"), "", "a.arpa:13: expected a log probability"),
        ("a.arpa", ARPA.replace("cat </s>", "cat dog"), "", "a.arpa:15: 'dog' is not among"),
        ("a.arpa", ARPA.replace("2=3", "2=4"), "", "a.arpa:17: the header promises 4"),
        ("a.arpa", ARPA[:-7], "", "a.arpa:15: the file ends before"),
        ("a.counts", "the cat\t3\n\nthe dog\tmany\n", "", "a.counts:3: expected an n-gram"),
        ("a.txt", PETS, "--smoothing katz --k 2", "--k is for"),
        ("a.txt", PETS, "--rare-below 3", "--rare-below is for"),
        ("a.txt", PETS, "--weights 0.5,0.5", "--weights needs 3 numbers"),
        ("a.txt", PETS, "--max-size 1kB", "the pack cannot be smaller than"),
        ("a.txt", PETS, "--arpa a.txt", "would overwrite an input"),
    ],
    ids=range(15),
)
def test_bad_input_gets_one_line_and_makes_no_pack(name, content, options, message, capsys):
    Path(name).write_text(content)
    assert main(["train", name, "--out", "pack", *options.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not Path("pack").exists()


def test_evaluate_follows_its_definitions(capsys):
    def evaluate(name, content, *options):
        Path(name).write_text(content)
        capsys.readouterr()
        assert main(["evaluate", name, "--language", "./pack", "--format", "json", *options]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    train(PETS, "--smoothing", "mle", "--order", "2")
    # With one suggestion, "the" and "sat" cost a key each, "dog" two, and "quietly" all eight.
    (row,) = evaluate("a.txt", "The dog sat quietly.", "--suggestions", "1")
    assert row["keystrokes_saved"] == approx(1 - (1 + 2 + 1 + 8) / (4 + 4 + 4 + 8))
    assert (row["false_alarms"], row["unknown_rate"]) == (250, 0.25)
    assert (row["zero_probability"], row["perplexity"]) == (1, None)
    (row,) = evaluate("a.txt", "The cat ran.")
    assert row["perplexity"] == approx((3 / 4 * 2 / 3 * 1 / 3) ** -0.25)

    mistakes = [("The caat sat", "cat"), ("The caat sat", "dog"), ("The cat  sat", "dog")]
    lines = [
        json.dumps({"text": text, "start": 4, "end": 8, "right": right}) for text, right in mistakes
    ]
    (row,) = evaluate("a.jsonl", "\n".join(lines))
    assert (row["flagged"], row["first_fix_accuracy"]) == approx((2 / 3, 1 / 3))
