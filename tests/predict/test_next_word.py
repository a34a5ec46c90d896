"""Completion directly before other letters: the next word stays, a word's own suffix is reused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword import Foreword
from foreword.text.difference import difference

HEAD, TAIL = "We stayed at the ", " last night."
WORDS = ["hotel", "a", "I", "in", "it", "able", "Anna", "McDonald", "Åland", "hotle", "teh"]
# Without edit history, these are indistinguishable from the endings of longer words.
ENDINGS = ["ther", "ful", "ing", "s"]
PREFIXES = ["expens", "h", "ho", "comf", "wit", "ex", "ban", "sav", "b", "Gran", "a", "fisi"]


def get_results(draft, offset):
    text = draft.document.text
    return [text[:start] + word + text[end:] for start, end, word, _ in draft.complete(offset)]


@pytest.fixture(scope="module")
def foreword():
    return Foreword(learn=False)


@settings(max_examples=200)
@given(
    st.sampled_from(PREFIXES), st.sampled_from(WORDS + ENDINGS), st.integers(1, 6), st.booleans()
)
def test_typing_before_a_word_never_deletes_it(foreword, prefix, word, edit_length, is_full_sync):
    draft = foreword.open(HEAD + word + TAIL)
    for index in range(0, len(prefix), edit_length):
        offset, letters = len(HEAD) + index, prefix[index : index + edit_length]
        edited = HEAD + prefix[:index] + letters + word + TAIL
        edit = (
            difference(draft.document.text, edited) if is_full_sync else (offset, offset, letters)
        )
        draft.edit(*edit)
        for result in get_results(draft, offset + len(letters)):
            assert result.startswith(HEAD) and result.endswith(f" {word}{TAIL}")
    foreword.close(draft)


@settings(max_examples=150)
@given(st.sampled_from(PREFIXES), st.sampled_from(WORDS))
def test_without_history_the_next_word_stays_or_nothing_changes(foreword, prefix, word):
    text = HEAD + prefix + word + TAIL
    draft = foreword.open(text)
    for result in get_results(draft, len(HEAD + prefix)):
        assert result.endswith(f" {word}{TAIL}") or result == text
    foreword.close(draft)


@pytest.mark.parametrize(
    ("fixture", "expected"),
    [
        (f"{HEAD}expens‸hotel{TAIL}", f"{HEAD}expensive hotel{TAIL}"),
        ("It is an expens‸hotle.", "It is an expensive hotle."),
        ("It is an expens‸Hilton.", "It is an expensive Hilton."),
        ("You will rec‸ve it.", "You will receive it."),
        ("What a b‸ful day.", "What a beautiful day."),
        ("We leave to‸day.", "We leave today."),
        ("I do‸'t know.", "I don't know."),
    ],
)
def test_the_first_result_without_history(foreword, fixture, expected):
    draft = foreword.open(fixture.replace("‸", ""))
    assert get_results(draft, fixture.index("‸"))[0] == expected
    foreword.close(draft)


def test_a_suffix_that_is_a_word_is_reused_after_edits_within_its_word(foreword):
    draft = foreword.open("It is a comfortable bed.")
    for offset in (15, 14, 13):
        draft.edit(offset - 1, offset, "")
    assert get_results(draft, 12)[0] == "It is a comfortable bed."
    foreword.close(draft)
