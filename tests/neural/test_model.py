"""What the real model adds, on a few sentences."""

import numpy as np
import pytest

from foreword import Foreword
from tests.cli.shell import foreword as run
from tests.cli.shell import json_lines

PET = "My dog has such soft "


@pytest.fixture(scope="module")
def neural(installed_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOREWORD_HOME", str(installed_home))
        foreword = Foreword(neural=True, neural_wait_ms=60_000, learn=False)
        assert foreword.await_neural() == "on"
    return foreword


@pytest.fixture(scope="module")
def plain():
    return Foreword(learn=False)


def words(foreword, text, limit=None):
    return [completion.text for completion in foreword.predict(text, limit)]


def first_fix(foreword, text):
    draft = foreword.open(text)
    (finding,) = draft.findings()
    fix = draft.fixes(finding)[0].text
    foreword.close(draft)
    return fix


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (PET, "fur"),
        ("The bees flew back to their ", "hive"),
        ("Stockholm is the capital and the largest city of ", "Sweden"),
        ("She tuned the strings, picked up the bow and began to play her v", "violin"),
        ("The bees flew back to their HI", "HIVE"),
    ],
)
def test_the_start_of_a_sentence_shapes_its_end(neural, plain, text, word):
    assert word in words(neural, text, 2)
    assert word not in words(plain, text, 1)


def test_a_word_of_several_tokens_is_offered(neural):
    assert "don't" in words(neural, "I am sorry, but I really d", 2)


@pytest.mark.parametrize(
    "text", ["\ufeffDear Ann,\r\n\r\nMy dog has such soft ", "Dear Ann,\r\rMy dog has such soft "]
)
def test_line_ends_and_marks_change_nothing(neural, text):
    assert words(neural, text, 3) == words(neural, "Dear Ann,\n\nMy dog has such soft ", 3)


def test_odd_text_is_survived(neural):
    assert "much" in words(neural, "\0 \ud800 <|endoftext|> " + "🙂" * 400 + ". Thank you very ")
    assert neural.neural_state == "on"


def test_offensive_and_forbidden_words_stay_out(neural, with_model):
    assert "fuck" not in words(neural, "Shut the fuck up. Shut the fuck up. Shut the fu", 50)
    strict = Foreword(neural=True, learn=False, forbidden={"fur": ""})
    assert "fur" not in words(strict, PET, 50)
    assert "skin" in words(strict, PET)


def test_a_listed_word_is_offered(with_model):
    listed = Foreword(neural=True, learn=False, words=["Zorvatex"])
    assert "Zorvatex" in words(listed, "We ordered the parts from Zor")


def test_other_languages_stay_on_the_trigram(neural, plain):
    text = "Jag har bott i den här staden i många år och jag tycker att det är "
    assert neural.predict(text) == plain.predict(text)


def test_a_run_of_capitals_stays_on_the_trigram(neural, plain):
    text = "PLEASE DO NOT FEED THE "
    assert neural.predict(text) == plain.predict(text)


def test_fixes_are_reranked_by_meaning(neural):
    # The two words on each side are the same, so no trigram gets both right.
    assert (
        first_fix(neural, "The captain dropped anchor, and the crew left the big old shp.")
        == "ship"
    )
    assert (
        first_fix(neural, "The grocer sold his last apples, and closed the big old shp.") == "shop"
    )


def test_wrong_words_need_confirming(neural, plain):
    wrong = "We looked, but their is nothing in the box."
    assert [finding.word for finding in neural.check(wrong)] == ["their"]
    right = "In Korea the won of the most recent year lost value."
    assert plain.check(right) and not neural.check(right)


def test_work_starts_once_a_word_may_be_whole(neural, monkeypatch):
    from foreword.neural.link import Link

    asked, ask = [], Link.ask
    monkeypatch.setattr(Link, "ask", lambda *call: asked.append(call[2]) or ask(*call))
    draft = neural.open("Bring an ")
    for letter in "umbrella":
        neural.edit(draft, len(draft.document), len(draft.document), letter)
    assert asked[-1] == "Bring an umbrella "
    assert "Bring an umbr " not in asked
    asked.clear()
    for letter in " wh":
        neural.edit(draft, len(draft.document), len(draft.document), letter)
        offered = [completion.text for completion in draft.complete(len(draft.document))]
    assert "when" in offered
    assert asked == []


def test_ghost_text_gets_longer(neural, plain):
    def ghost(foreword, text):
        return foreword.open(text).continuation(len(text)).split()

    text = "The days of the week are Monday Tuesday Wed"
    assert ghost(neural, text)[:3] == ["nesday", "Thursday", "Friday"]
    assert len(ghost(plain, text)) < 3


def test_a_kept_cache_answers_as_a_fresh_one(installed_home):
    from foreword.neural.network import Network

    network = Network(installed_home / "neural")
    start = "We walked along the river until it got dark. " * 15
    # Eight-bit arithmetic alone moves a probability by up to 0.04.
    fresh = pytest.approx(np.exp(network.next_token(start + "Then we ")), abs=0.08)
    for other in (start + "Then we went home and ", start + "Later she ", start[:200]):
        assert np.exp(network.next_token(other)) != fresh
        network.compare(["It is there.", "It is their."])
        assert np.exp(network.next_token(start + "Then we ")) == fresh


def test_commands_wait_for_the_answer(with_model):
    done = run("predict", "--neural", "--format", "json", PET)
    assert "fur" in [row["word"] for row in json_lines(done)[:2]]
    assert done.err == ""
