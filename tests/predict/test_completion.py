"""Completion through the engine, on the shipped packs. ‸ marks the cursor."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foreword import Foreword, ForewordError


def at_cursor(foreword, fixture, name="note.txt"):
    draft = foreword.open(fixture.replace("‸", ""), name)
    return draft, fixture.index("‸")


def completions(fixture, name="note.txt", limit=None, foreword=None, **options):
    draft, offset = at_cursor(foreword or Foreword(**options), fixture, name)
    for _ in draft.analyse():
        pass
    found = draft.complete(offset, limit)
    draft.close()
    return found


def words(fixture, **options):
    return [completion.text for completion in completions(fixture, **options)]


def accepted(fixture, **options):
    start, end, word, _ = completions(fixture, **options)[0]
    text = fixture.replace("‸", "")
    return text[:start] + word + text[end:]


def chance(word, fixture, **options):
    found = completions(fixture, limit=60, **options)
    return next((offer.probability for offer in found if offer.text == word), 0)


@pytest.mark.parametrize(
    ("fixture", "result"),
    [
        ("Thank you very ‸", "Thank you very much"),
        ("Thank you\nvery ‸", "Thank you\nvery much"),
        ("She drank a glass of wa‸", "She drank a glass of water"),
        ("It was the Second World Wa‸", "It was the Second World War"),
        ("That was 20 y‸", "That was 20 years"),
        ("We flew to lond‸", "We flew to London"),
        ("Tomorr‸", "Tomorrow"),
        ("THANK YOU VERY MU‸", "THANK YOU VERY MUCH"),
        ("I bought an ipho‸", "I bought an iPhone"),
        ("It is written in JavaS‸", "It is written in JavaScript"),
        ("We met Mr McZorran. I like Mr McZ‸", "We met Mr McZorran. I like Mr McZorran"),
        ("It’s odd, and I don’‸", "It’s odd, and I don’t"),
        ("You will rec‸ieve a letter.", "You will receive a letter."),
        ("Thank you very mu‸ch indeed.", "Thank you very much indeed."),
        ("Thank you very ‸for coming.", "Thank you very much for coming."),
        ("🙂 Thank you very m‸", "🙂 Thank you very much"),
    ],
)
def test_the_first_completion_fits(fixture, result):
    assert accepted(fixture) == result


def test_a_sentence_opens_with_capitals():
    assert all(word[0].isupper() for word in words("That is all. ‸"))


def test_a_word_after_a_comma_brings_its_space():
    assert all(word[0] == " " and word[1].isalpha() for word in words("Well,‸"))


def test_lists_are_ranked_probabilities_without_the_typed_word():
    found = completions("I think the‸", limit=12)
    chances = [completion.probability for completion in found]
    assert len(found) == 12
    assert chances == sorted(chances, reverse=True)
    assert 0 < sum(chances) < 1
    assert "the" not in [completion.text for completion in found]


@pytest.mark.parametrize("fixture", ["Run `the ‸` now.", "```\nthe ‸\n```", "It weighs 12k‸"])
def test_nothing_is_offered_where_no_word_can_be(fixture):
    assert words(fixture, name="note.md") == []


def test_the_word_after_the_cursor_counts():
    assert words("She ate ‸ apple.")[0] in ("an", "the")
    assert chance("an", "She ate ‸ apple.") > 3 * chance("an", "She ate ‸ banana.")


def test_a_typed_capital_asks_for_a_name():
    assert chance("Paris", "They talked about Pa‸") > 3 * chance("Paris", "They talked about pa‸")


def test_the_documents_phrases_come_first():
    text = "We calibrate the purple spectrometer daily. Today we calibrate the purple ‸"
    assert words(text)[0] == "spectrometer"


def test_text_after_the_cursor_lends_its_words():
    assert words("Check the spe‸\n\nThe spectrometer hums. The spectrometer is old.")[0] == (
        "spectrometer"
    )


def test_recent_words_outrank_older_ones():
    filler = "It rained all day and nobody came. " * 20
    older = f"I saw a marmot. {filler} I saw a marlin. Then came the mar‸"
    newer = f"I saw a marlin. {filler} I saw a marmot. Then came the mar‸"
    assert chance("marmot", newer) > chance("marlin", newer)
    assert chance("marmot", older) < chance("marlin", older)


def test_a_used_word_lifts_its_inflections():
    used = chance("hibernating", "Bears hibernate in winter. Ours are hi‸")
    assert used > 3 * chance("hibernating", "Bears sleep in winter. Ours are hi‸")


def test_words_from_beyond_the_window_are_offered():
    text = "We met Zorvathek. " + "It rained all day and nobody came.\n\n" * 1200 + "Ask Zor‸"
    assert "Zorvathek" in words(text)


def open_counted(foreword, text):
    draft = foreword.open(text)
    for _ in draft.analyse():
        pass
    return draft


def test_frequent_words_of_other_open_documents_count_until_closed():
    foreword = Foreword()
    other = open_counted(foreword, "We met Zorvathek. " * 3)
    assert "Zorvathek" in words("Ask Zor‸", foreword=foreword)
    foreword.close(other)
    assert "Zorvathek" not in words("Ask Zor‸", foreword=foreword)


@pytest.mark.parametrize("fixture", ["walrus ‸", "walrus pickle ‸", "a pi‸", "zorb‸", "Ask Zorb‸"])
def test_text_used_twice_has_no_effect_on_another_document(fixture):
    foreword = Foreword()
    expected = completions(fixture, foreword=foreword, limit=30)
    open_counted(foreword, "walrus pickle lantern orbit with Zorblatix\n\n" * 2)
    assert completions(fixture, foreword=foreword, limit=30) == expected


def test_a_phrase_typed_a_few_times_comes_first_next_time():
    assert "marmalade" not in words("With warm ‸")
    foreword = Foreword()
    draft = foreword.open("")
    for offset, letter in enumerate("With warm marmalade. " * 3):
        foreword.edit(draft, offset, offset, letter)
    foreword.close(draft)
    assert words("With warm ‸")[0] == "marmalade"


@pytest.mark.parametrize("typo", ["recieve", "Recieve", "fucking"])
def test_misspelled_and_offensive_words_are_never_offered(typo):
    fixture = f"We {typo} it. " * 100 + f"We {typo[:3]}‸"
    assert typo.lower() not in [word.lower() for word in words(fixture, limit=30)]


def test_a_contraction_is_not_offered_without_its_apostrophe():
    assert {"can't", "cant"}.intersection(words("I can‸", limit=30)) == {"can't"}
    assert "cant" in words("I can‸", words=["cant"])
    assert "ill" in words("She fell il‸")


def test_the_users_lists_count():
    assert "frobnitzer" in words("Use the frob‸", words=["frobnitzer"])
    assert "GitLumen" in words("Open gitl‸", words=["GitLumen"])
    assert "much" not in words("Thank you very ‸", forbidden={"much": ""})


def test_regions_have_their_own_spellings():
    assert words("Her favourite col‸", language="en-GB")[0] == "colour"
    assert "colour" not in words("Her favorite col‸", language="en-US")


@pytest.mark.parametrize("offset", [-1, 6])
def test_an_offset_outside_the_text_is_refused(offset):
    with pytest.raises(ForewordError, match="outside the text"):
        Foreword().open("Hello").complete(offset)


def test_abbreviations_expand():
    assert words("Call me asap‸", abbreviations={"ASAP": "at once"})[0] == "at once"
    options = {"abbreviations": {"brb": "be right back"}}
    assert accepted("Wait, brb‸", **options) == "Wait, be right back"
    assert accepted("Brb‸", **options) == "Be right back"


@pytest.mark.parametrize(
    ("language", "fixture", "word"),
    [
        ("en", "It is hard fisi‸", "physical"),
        ("en", "That is not nesse‸", "necessary"),
        ("en", "You will recie‸", "receive"),
        ("en", "The sheer abstrusen‸", "abstruseness"),
        ("da", "Det er ogsa‸", "også"),
        ("da", "Kan du hjael‸", "hjælpe"),
        ("da", "Jeg ved ikke vorfo‸", "hvorfor"),
        ("sv", "Det finns många mannisk‸", "människor"),
        ("sv", "Kan du jälp‸", "hjälpa"),
        ("sv", "Vi läste om pingvinforskn‸", "pingvinforskning"),
    ],
)
def test_rare_and_misspelled_starts_reach_the_word(language, fixture, word):
    assert word in words(fixture, language=language)


def test_forgiven_words_come_after_exact_ones():
    exact = [word.lower().startswith("wich") for word in words("I know wich‸", limit=12)]
    assert exact == sorted(exact, reverse=True)
    assert True in exact and False in exact


def test_the_next_letters_are_a_distribution():
    draft, offset = at_cursor(Foreword(), "Thank you very m‸")
    letters = draft.next_letters(offset)
    assert next(iter(letters)) == "u"
    assert sum(letters.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("fixture", "ghost"),
    [
        ("Thank you very m‸", "uch"),
        ("The ‸", ""),
        ("Thank you very m‸uch", ""),
        ("Thank you.‸", ""),
        ("We clean the old brass lamp. " * 4 + "We clean the o‸", "ld brass lamp"),
        ("We flew to Lond‸", "on"),
        ("We flew to lond‸", ""),
        ("I bought an ipho‸", ""),
        ("We use a write-ahead log. The write-ahead log is fast. Flush the wri‸", "te-ahead log"),
        ("We take the read/write lock. " * 4 + "We take the re‸", "ad/write lock"),
        ("We clean the brass & copper. " * 4 + "We clean the br‸", "ass"),
    ],
)
def test_ghost_text_shows_only_what_is_likely(fixture, ghost):
    draft, offset = at_cursor(Foreword(), fixture)
    assert draft.continuation(offset) == ghost


def test_ghost_text_does_not_guess_the_separator_of_a_learned_pair():
    foreword = Foreword(learn=False)
    for ngram in [("the", "write"), ("flush", "the", "write"), ("write", "ahead")]:
        foreword.engine.habits.add("en", ngram, 50)
    foreword.engine.habits.add("en", ("the", "write", "ahead"), 50)
    foreword.engine.habits.add("en", ("write",), 50)
    draft, offset = at_cursor(foreword, "Flush the wri‸")
    assert draft.continuation(offset) == "te"


PIECES = [
    "the ",
    "cat",
    "Dr. ",
    ". ",
    "\n",
    "\n\n",
    "Paris ",
    ", ",
    "3",
    "'",
    "é",
    "`",
    "sat " * 60,
]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(0, 1.5), st.integers(0, 9), st.sampled_from(PIECES))))
@example([(0, 0, "the "), (1, 0, "the "), (0, 0, "the "), (0.375, 0, ". ")])
def test_after_any_edits_the_window_is_that_of_a_fresh_open(edits):
    def window(draft, offset):
        place = draft.writing.place(offset, foreword.engine.packs[0])
        found = place and place.completer.outlook.window
        return found and [found.numbering.tokens[slot] for slot in found.slots]

    foreword = Foreword(learn=False)
    draft, cursor = foreword.open(""), 0
    for share, removed, text in edits:
        start = min(int(share * len(draft.document)), len(draft.document))
        draft.edit(start, min(start + removed // 7, len(draft.document)), text)
        draft.complete(cursor := start + len(text))
    edited, text = window(draft, cursor), draft.document.text
    draft.close()
    assert edited == window(foreword.open(text), cursor)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "a" * 500_000,
        "e" + "\u0301" * 50_000,
        "\0 \ufffc",
        "İ",
        "ß" * 70,
        "\u00ad'",
        "字字字字",
    ],
    ids=range(9),
)
def test_odd_text_gets_spans_within_it(text):
    draft = Foreword().open(text)
    for offset in {0, len(text) // 2, len(text)}:
        assert all(0 <= c.start <= offset <= c.end <= len(text) for c in draft.complete(offset))
        assert "\0" not in draft.continuation(offset)
        assert sum(draft.next_letters(offset).values()) < 1.001
