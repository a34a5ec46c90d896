"""Text is stored in clear from its third use, and deleted text is retracted."""

import itertools
import random
import secrets
import sqlite3
import time
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword import Foreword
from foreword.engine.learning import Habit, Learner, habits_in
from foreword.store.promotion import UseCounter
from foreword.store.sketch import Sketch
from tests.cli.shell import foreword as command
from tests.store.test_learning import bytes_on_disk, predicted, store, stored, type_in, write

PHRASE = "walrus pickle lantern orbit.\n\n"


@pytest.fixture(autouse=True)
def seeded_sketch(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
    monkeypatch.setattr(secrets, "randbelow", rng.randrange)


def is_on_disk():
    return any(word.encode() in bytes_on_disk() for word in ("walrus", "pickle", "lantern"))


@pytest.mark.parametrize("uses_per_process", [[1, 1, 1], [2, 1], [1, 2], [3]])
def test_a_phrase_is_stored_at_its_third_use(uses_per_process):
    for use_count in uses_per_process:
        assert not is_on_disk() and "pickle" not in predicted(Foreword(), "walrus ")
        write(PHRASE * use_count)
    assert stored()["walrus pickle lantern"] == stored()["orbit"] == 3
    assert predicted(Foreword(), "walrus ")[0] == "pickle"


def test_an_isolated_triple_is_stored_at_its_fifth_use():
    for _ in range(5):
        assert not is_on_disk()
        write("Walrus pickle. ")
    assert stored()["walrus pickle"] == 3


def test_a_single_use_of_stored_words_adds_no_row():
    write("Walrus. Pickle. Lantern. Orbit. " * 3)
    before = stored()
    write(PHRASE)
    assert stored() == before


def test_a_fix_is_stored_at_its_third_pick():
    for _ in range(3):
        assert b"bloack" not in bytes_on_disk()
        foreword = Foreword()
        draft = foreword.open("I saw the bloack there.")
        [finding] = draft.findings()
        assert "block" in [fix.text for fix in draft.fixes(finding)]
        foreword.edit(draft, finding.start, finding.end, "block")
        foreword.close(draft)
    assert stored("fix") == {"bloack block": 3}


@pytest.mark.parametrize("use_count", [1, 3])
def test_text_deleted_after_a_save_leaves_no_trace(use_count):
    foreword = Foreword()
    draft = foreword.open("")
    for _ in range(3):
        type_in(foreword, draft, PHRASE * use_count)
        foreword.flush()
        assert is_on_disk() == (use_count == 3)
        foreword.edit(draft, 0, len(draft.document), "")
        foreword.flush()
        assert not is_on_disk() and "pickle" not in predicted(foreword, "walrus ")
    write(PHRASE * 2)
    assert not is_on_disk()


def test_reformatting_retracts_nothing():
    foreword = Foreword()
    draft = foreword.open("")
    type_in(foreword, draft, PHRASE * 3)
    foreword.flush()
    foreword.edit(draft, 0, len(draft.document), draft.document.text.replace(" ", "  "))
    foreword.close(draft)
    assert stored()["walrus pickle lantern"] == 3


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 99),
            st.integers(0, 12),
            st.sampled_from(["", " red hen ", " the red hen. ", "\n\n"]),
        ),
        max_size=20,
    )
)
def test_the_counted_uses_never_exceed_those_in_the_text(edits):
    draft = Foreword(learn=False).open("")
    learner, counts = Learner(draft), Counter()
    for offset, length, text in edits:
        start = offset % (len(draft.document) + 1)
        removed = draft.document.slice(start, min(start + length, len(draft.document)))
        draft.edit(start, start + len(removed), "")
        learner.record_edit(start, removed, "")
        for index, letter in enumerate(text, start):
            draft.edit(index, index, letter)
            learner.record_edit(index, "", letter)
        counts.update(learner.harvest())
        assert Counter() <= counts <= habits_in(draft)


@pytest.mark.parametrize("arguments", [["forget", "walrus"], ["clear"]])
def test_forgetting_resets_the_counts(arguments):
    running = write(PHRASE * 2)
    assert command("learned", *arguments).returncode == 0
    draft = running.open("")
    type_in(running, draft, PHRASE * 2)
    running.close(draft)
    assert not is_on_disk()


def test_a_dictionary_attack_on_a_new_sketch_finds_mostly_false_triples():
    sketch = Sketch.create_random()
    sketch.set_count("a b c", 1)
    assert sum(sketch.get_count(f"a b {number}") > 0 for number in range(7776)) > 40


def test_a_saturated_sketch_promotes_no_text_that_was_typed_once():
    sketch = Sketch.create_random()
    for number in range(50_000):
        sketch.set_count(str(number), 1 + number % 2)
    words = [f"w{number}" for number in range(3000)]
    triples = zip(words, words[1:], words[2:], strict=False)
    changes = dict(zip((Habit("phrase", "en", t) for t in triples), itertools.repeat(1)))
    assert UseCounter().add_uses(changes, sketch)[1] == {}


def test_a_store_without_a_sketch_keeps_every_entry():
    with closing(sqlite3.connect(store().path)) as database, database:
        database.executescript(
            "CREATE TABLE log (id INTEGER PRIMARY KEY, kind, language, words, weight, day);"
            "CREATE TABLE state (edition, erasures);"
            "INSERT INTO state VALUES (77, 2); PRAGMA user_version = 1"
        )
        rows = [
            ("phrase", "en", "walrus"),
            ("phrase", "en", "walrus pickle"),
            ("fix", "", "teh the"),
        ]
        today = time.time() / 86_400
        database.executemany(f"INSERT INTO log VALUES (NULL, ?, ?, ?, 1, {today})", rows)
    foreword = Foreword()
    draft = foreword.open("")
    type_in(foreword, draft, PHRASE * 3)
    foreword.flush()
    assert stored()["walrus pickle"] == 4
    foreword.edit(draft, 0, len(draft.document), "")
    foreword.close(draft)
    assert stored() == {"walrus": 1, "walrus pickle": 1} and stored("fix") == {"teh the": 1}


def test_a_failure_in_learning_is_reported_and_the_edit_is_made(monkeypatch):
    monkeypatch.setattr(Learner, "record_edit", lambda *_, **__: {}["walrus"])
    foreword = Foreword()
    draft = foreword.open("")
    type_in(foreword, draft, PHRASE)
    assert (draft.document.text, foreword.problems) == (PHRASE, ["Learning failed with KeyError"])
