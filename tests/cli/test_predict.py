import pytest

from tests.cli.shell import foreword, json_lines


def predicted(*arguments):
    rows = json_lines(foreword("predict", *arguments, "--format", "json"))
    return {row["word"]: row["probability"] for row in rows}


@pytest.mark.parametrize("text", ["Thank you very", "Thank you very ", "Thank you very mu"])
def test_a_whole_word_is_followed_and_a_part_is_completed(text):
    assert next(iter(predicted(text))) == "much"


def test_people_get_bars():
    lines = foreword("predict", "Thank you very", "--suggestions", 3).out.splitlines()
    assert len(lines) == 3
    assert lines[0].startswith("much") and "%" in lines[0]
    assert len(lines[0]) > len(lines[2])


def test_pack_only_leaves_out_the_document():
    text = "Feed the axolotl. Feed the axolotl. Feed the "
    assert "axolotl" in predicted(text)
    assert "axolotl" not in predicted(text, "--pack-only")


def test_a_tiny_model_gives_the_probabilities_worked_by_hand(tmp_path):
    (tmp_path / "t.txt").write_text("We like tea. We like tea. We like jam. We like.\n")
    options = ["--order", 2, "--smoothing", "mle", "--unknown", "none"]
    assert foreword("train", tmp_path / "t.txt", "--out", tmp_path / "p", *options).returncode == 0
    by_pack = predicted("We like", "--language", tmp_path / "p", "--pack-only")
    assert by_pack == pytest.approx({"tea": 0.5, "jam": 0.25, "</s>": 0.25})
    assert list(predicted("We like", "--language", tmp_path / "p"))[:2] == ["tea", "jam"]
    refusal = foreword("similar", "tea", "--language", tmp_path / "p")
    assert refusal.returncode == 2 and "no word vectors" in refusal.err


@pytest.mark.parametrize(
    ("language", "word", "neighbour"),
    [("en", "Monday", "Friday"), ("da", "mandag", "tirsdag"), ("sv", "tre", "fyra")],
)
def test_similar_words_are_of_a_kind(language, word, neighbour):
    rows = json_lines(foreword("similar", word, "--language", language, "--format", "json"))
    assert neighbour in [row["word"] for row in rows]


def test_a_word_without_a_vector_is_named():
    done = foreword("similar", "zzxqk")
    assert done.returncode == 2 and "zzxqk" in done.err
