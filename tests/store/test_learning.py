import os
import sqlite3
import stat
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword import Foreword
from foreword.engine.learning import Habit, Learner
from foreword.store import learned, promotion
from foreword.store.learned import LearnedStore
from tests.cli.shell import foreword as command
from tests.cli.shell import json_lines, write_files

PHRASE = "We feed the purple walrus daily. "


@pytest.fixture(autouse=True)
def threshold_of_one(monkeypatch):
    """These tests are about which text counts as a use. test_promotion.py has the threshold."""
    monkeypatch.setattr(promotion, "THRESHOLD", 1)
    monkeypatch.setattr(promotion, "_read_count", lambda sketch, key: 0)


def store():
    return LearnedStore(pytest.fail)


def stored(kind="phrase"):
    return {" ".join(h.words): round(w, 2) for h, w in store().totals().items() if h.kind == kind}


def stored_words():
    return {word for phrase in stored() for word in phrase.split() if word.isalpha()}


def bytes_on_disk():
    return b"".join(path.read_bytes() for path in store().path.parent.rglob("*") if path.is_file())


def type_in(foreword, draft, text, at=None):
    for offset, letter in enumerate(text, len(draft.document) if at is None else at):
        foreword.edit(draft, offset, offset, letter)


def write(text, path=None, **settings):
    foreword = Foreword(**settings)
    draft = foreword.open("", path)
    type_in(foreword, draft, text)
    foreword.close(draft)
    return foreword


def predicted(foreword, text="They saw the purple "):
    return [completion.text for completion in foreword.predict(text)]


def test_a_typed_phrase_counts_next_time_and_in_other_editors():
    running = Foreword()
    assert "walrus" not in predicted(running)
    write(PHRASE * 3)
    assert predicted(Foreword())[0] == predicted(running)[0] == "walrus"
    assert stored()["the purple walrus"] == 3
    assert "walrus" not in predicted(Foreword(learn=False))


def test_an_abbreviation_ends_no_sentence():
    write("We met Dr. Brown today. ")
    assert "dr brown today" in map(str.lower, stored())


def test_each_word_is_learned_once_however_often_it_is_saved():
    foreword = Foreword()
    draft = foreword.open("")
    for letter in "Together we don't carpet the cat":
        type_in(foreword, draft, letter)
        foreword.flush()
    foreword.close(draft)
    words = {phrase: weight for phrase, weight in stored().items() if " " not in phrase}
    assert words == dict.fromkeys(["together", "we", "don't", "carpet", "the"], 1)


def test_opened_pasted_and_deleted_text_is_not_learned():
    foreword = Foreword()
    draft = foreword.open("An opened walrus ")
    type_in(foreword, draft, "swims by a regret")
    foreword.edit(draft, len(draft.document) - 6, len(draft.document), "")
    for pasted in ("pasted purple ", "giraffe"):
        foreword.edit(draft, len(draft.document), len(draft.document), pasted)
    type_in(foreword, draft, "s today. ")
    foreword.close(draft)
    assert stored_words() == {"swims", "by", "a", "today"}


def test_keystrokes_sent_as_whole_lines_count_as_typed():
    foreword = Foreword()
    draft = foreword.open("")
    for length in range(len(PHRASE)):
        foreword.edit(draft, 0, length, PHRASE[: length + 1])
    foreword.close(draft)
    assert "the purple walrus" in stored()


def test_flagged_token_like_and_code_words_are_not_learned():
    secrets = (
        "mountian Xkcdqzv hunter2 horse-battery-staple tiger_lily `otter` fox@example.com 4711"
    )
    write(f"Use {secrets} now. ", "/home/writer/notes.md")
    assert stored_words() == {"use", "now"}
    assert b"4711" not in bytes_on_disk()


def test_a_typo_typed_a_hundred_times_stays_flagged_and_is_not_offered():
    foreword = write("We climbed the mountian. " * 100)
    assert [finding.word for finding in foreword.check("We saw the mountian.")] == ["mountian"]
    assert "mountian" not in predicted(foreword, "We climbed the mount")
    assert b"mountian" not in bytes_on_disk()


def test_an_accepted_completion_counts_as_typed():
    foreword = Foreword()
    draft = foreword.open("")
    type_in(foreword, draft, "Thank you very ")
    best = draft.complete(len(draft.document))[0]
    foreword.edit(draft, best.start, best.end, best.text)
    foreword.close(draft)
    assert stored()["you very much"] == 1


def test_a_picked_fix_comes_first_next_time():
    def fixes(foreword):
        draft = foreword.open("I saw the bloack there.")
        [finding] = draft.findings()
        return draft, finding, [fix.text for fix in draft.fixes(finding)]

    foreword = Foreword()
    wanted = fixes(foreword)[2][1]
    for _ in range(2):
        draft, finding, _ = fixes(foreword)
        foreword.edit(draft, finding.start, finding.end, wanted)
        foreword.close(draft)
    assert stored("fix") == {f"bloack {wanted}": 2}
    assert stored() == {wanted: 2}
    assert fixes(Foreword())[2][0] == wanted


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(0, 99), st.integers(0, 9), st.sampled_from(["paste", "type", ""]))
    )
)
def test_no_sequence_of_edits_learns_a_pasted_word(steps):
    draft = Foreword(learn=False).open("walrus giraffe ")
    learner = Learner(draft)

    def apply_edit(start, end, text):
        removed = draft.document.slice(start, end)
        draft.edit(start, end, text)
        learner.record_edit(start, removed, text)

    for place, length, action in steps:
        start = place % (len(draft.document) + 1)
        end = min(start + length, len(draft.document))
        apply_edit(start, end, "")
        for offset, text in enumerate(
            {"paste": [" walrus giraffe "], "type": " hen "}.get(action, "")
        ):
            apply_edit(start + offset, start + offset, text)
        assert {w for habit in learner.harvest() for w in habit.words}.isdisjoint(
            {"walrus", "giraffe"}
        )


@pytest.mark.parametrize(
    "name",
    [
        *(".env.local", "MyPasswords.txt", "api-keys.md", "diary.txt.gpg", ".ssh/notes", "id_rsa"),
        *("seed phrase.txt", "recovery-codes.txt", "sshkey.txt", "pw.txt", "adgangskoder.txt"),
        *("lösenord.txt", "lo\u0308senord.txt", "Losenord.txt", "hemligheter.md"),
    ],
    ids=ascii,
)
def test_nothing_is_learned_in_files_named_as_secrets(name):
    write(f"# {PHRASE}", Path("/home/writer", name))
    assert not store().path.exists()


def test_nothing_is_learned_in_temporary_folders_or_when_turned_off(tmp_path):
    write(PHRASE, tmp_path / "notes.txt")
    write(PHRASE, learn=False)
    assert not store().path.exists()
    write(PHRASE, "/home/writer/keyboard-monkeys.txt")
    assert stored()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_store_is_private():
    write(PHRASE)
    assert stat.S_IMODE(store().path.stat().st_mode) == 0o600


def test_weights_fade_with_age(monkeypatch):
    write(PHRASE)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 180 * 86_400)
    assert stored()["walrus"] == 0.25
    monkeypatch.setattr(time, "time", lambda: now + 1000 * 86_400)
    assert stored() == {}


def test_the_store_is_bounded_and_keeps_the_strongest():
    write(PHRASE * 2)
    for batch in range(2):
        store().save({Habit("phrase", "en", (f"w{batch}", f"w{n}")): 1 for n in range(30_000)})
    kept = stored()
    assert len(kept) == learned.ROWS_AFTER_PRUNING and kept["the purple walrus"] == 2


@pytest.mark.parametrize("damage", ["header", "truncated", "row"])
def test_a_damaged_store_is_set_aside_with_a_message(damage):
    write(PHRASE)
    path = store().path
    if damage == "row":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE log SET weight = 'walrus'")
    else:
        path.write_bytes(
            b"junk" + path.read_bytes() if damage == "header" else path.read_bytes()[:5000]
        )
    damaged = path.read_bytes()
    [problem] = write("A new start. ").problems
    [copy] = store().damaged_copies()
    assert str(copy) in problem and copy.read_bytes() == damaged
    assert stored_words() == {"a", "new", "start"}


def test_a_store_of_a_newer_version_is_left_alone():
    write(PHRASE)
    with closing(sqlite3.connect(store().path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = bytes_on_disk()
    assert "newer Foreword" in write(PHRASE).problems[0]
    assert bytes_on_disk() == before


@pytest.mark.parametrize("arguments", [["forget", "Walrus"], ["clear"]])
def test_forgotten_text_leaves_the_disk_and_is_not_written_back(arguments):
    running = write(PHRASE * 3 + "The walrus's lunch. ")
    draft = running.open("")
    type_in(running, draft, "Yet another walrus ")
    assert command("learned", *arguments).returncode == 0
    running.flush()
    type_in(running, draft, "sleeps here. ")
    running.close(draft)
    assert b"walrus" not in bytes_on_disk()
    assert "walrus" not in predicted(running)
    assert "sleeps here" in stored() and ("the purple" in stored()) == (arguments != ["clear"])


def test_learn_imports_files_and_learned_shows_them(tmp_path):
    files = {"mine/a.md": PHRASE * 2 + "A mountian. `otter`", "mine/passwords.txt": "giraffe "}
    write_files(tmp_path, files)
    assert command("learn", "mine", cwd=tmp_path).out.strip() == "Words learned: 13."
    refused = command("learn", "mine/passwords.txt", cwd=tmp_path)
    assert refused.returncode == 2 and "passwords.txt: not learned" in refused.err
    assert stored_words() == {"we", "feed", "the", "purple", "walrus", "daily", "a"}
    row = {"kind": "phrase", "language": "en", "text": "the purple walrus", "weight": 2}
    assert row in json_lines(command("learned", "export"))
    command("learned", "forget", "purple walrus")
    lines = [line.split(maxsplit=2) for line in command("learned", "list").out.splitlines()]
    assert ["2.00", "en", "walrus daily"] in lines and b"purple walrus" not in bytes_on_disk()


def test_learn_picks_files_as_check_does_and_names_the_secret_ones(tmp_path):
    files = {
        "mine/a.md": "We like zzqx.",
        "mine/foreword-words.txt": "zzqx\n",
        "mine/._a.md": b"\0\5",
        "mine/made.go": "// Code generated by a tool. DO NOT EDIT.",
        "mine/vault/b.md": PHRASE,
    }
    done = command("learn", "mine", "mine/a.md", cwd=write_files(tmp_path, files))
    assert (done.returncode, done.out.strip()) == (0, "Words learned: 3.")
    assert "vault: not learned" in done.err
    assert command("learn", "-", cwd=tmp_path / "mine/vault", stdin=PHRASE).returncode == 2
    assert stored_words() == {"we", "like", "zzqx"}


def test_learn_says_when_learning_is_turned_off(tmp_path, home):
    write_files(home, {"foreword.toml": "learn = false"})
    assert "learn = false" in command("learn", "-", cwd=tmp_path, stdin=PHRASE).err
