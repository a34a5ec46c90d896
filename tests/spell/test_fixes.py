from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foreword import Foreword
from foreword.spell.reading import Reading


@pytest.fixture(scope="module")
def foreword():
    return Foreword(learn=False)


def fixes(foreword, text):
    """Return each finding's fixes, by its word."""
    draft = foreword.open(text)
    found = {
        finding.word: [fix.text for fix in draft.fixes(finding)] for finding in draft.findings()
    }
    foreword.close(draft)
    return found


def corrected(foreword, text, sure=False):
    draft = foreword.open(text)
    for finding in reversed(draft.findings()):
        if fix := draft.sure_fix(finding) if sure else draft.fixes(finding)[0]:
            text = text[: finding.start] + fix.text + text[finding.end :]
    foreword.close(draft)
    return text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("turn off the ligt", "turn off the light"),
        ("too heavy for me to ligt", "too heavy for me to lift"),
        ("The box is too heavy for me to ligt.", "The box is too heavy for me to lift."),
        (
            "Turn off the ligt. It is too heavy for me to ligt.",
            "Turn off the light. It is too heavy for me to lift.",
        ),
        ("She drank a cup of cofe.", "She drank a cup of coffee."),
        ("We met at a smal cofe on the corner.", "We met at a small cafe on the corner."),
        ("It was a fisical test.", "It was a physical test."),
        ("I do not know the kwestion.", "I do not know the question."),
        ("He is my dest frend.", "He is my best friend."),
        ("Most ofthe guests had alot to say.", "Most of the guests had a lot to say."),
        ("Det er ihvertfald ikke rigtigt.", "Det er i hvert fald ikke rigtigt."),
        ("We left early inorderto see it.", "We left early in order to see it."),
        ("Jeg bor i københavn og ikke i tyskland.", "Jeg bor i København og ikke i Tyskland."),
        ("Ofcourse. Atleast it works.", "Of course. At least it works."),
        ("She drived us home and buyed two sheeps.", "She drove us home and bought two sheep."),
        ("He has swimmed there, and I hitted it.", "He has swum there, and I hit it."),
        ("Han drikkede et glas vand.", "Han drak et glas vand."),
        ("Hon skrivade ett brev till mig.", "Hon skrev ett brev till mig."),
        ("He sank into dispair.", "He sank into despair."),
        ("Beleive me, it is HUMOROSU.", "Believe me, it is HUMOROUS."),
        ("We flew to london with an ipohne.", "We flew to London with an iPhone."),
        ("It’s late and we couldnt stay.", "It’s late and we couldn’t stay."),
        ("It's late and we couldnt stay.", "It's late and we couldn't stay."),
    ],
)
def test_the_first_fix_fits_the_sentence(foreword, typed, meant):
    assert corrected(foreword, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Have a peace of cake.", "Have a piece of cake."),
        ("I think their is a problem.", "I think there is a problem."),
        ("Its a good idea.", "It's a good idea."),
        ("I got a letter form my mother.", "I got a letter from my mother."),
        ("Do not loose your keys.", "Do not lose your keys."),
        ("We left with out him.", "We left without him."),
        ("You need to setup a meeting.", "You need to set up a meeting."),
        ("We met inLondon.", "We met in London."),
        ("She came andI left.", "She came and I left."),
        ("I cant go today.", "I can't go today."),
        ("It wont work.", "It won't work."),
        ("Lets get together soon.", "Let's get together soon."),
        ("It maybe too late.", "It may be too late."),
        ("I think its going to rain.", "I think it's going to rain."),
    ],
)
def test_a_wrong_word_is_found_by_its_neighbours(foreword, typed, meant):
    assert [finding.code for finding in foreword.check(typed)] == ["wrong-word"]
    assert corrected(foreword, typed) == meant
    assert foreword.check(meant) == []
    assert Foreword(wrong_words=False, learn=False).check(typed) == []


@pytest.mark.parametrize(
    "typed",
    [
        "My littel brother fownd a pin on the flor and put it in a tin with his marbels.",
        "Larger valeu, smaller valeu, and thier sum in the secnd tabel.",
    ],
)
def test_misspellings_alone_do_not_make_their_neighbours_wrong(foreword, typed):
    assert {finding.code for finding in foreword.check(typed)} == {"misspelling"}


@pytest.mark.parametrize(
    "text",
    [
        "You may lose other peoples' commits from there.",
        "In particular, many sites allocate users and/or local system groups.",
        "Every package in main must comply with the rules.",
        "(a) You must give them a copy.",
        "TODO make this warn on access.",
        "You cannot instantiate this class directly.",
        "See the terms of the General Public License as published by the Foundation.",
    ],
)
def test_what_the_model_cannot_see_keeps_a_word_from_being_wrong(foreword, text):
    assert foreword.check(text) == []


def test_a_word_that_only_looks_like_a_contraction_is_left_alone(foreword):
    assert foreword.check("As was his wont, he lets her use the shed. Each row has an id.") == []


@pytest.mark.parametrize("typed", ["We went home toge ther.", "It is very im portant."])
def test_a_word_broken_by_a_space_is_mended_whole(foreword, typed):
    last = foreword.check(typed)[-1]
    assert (last.code, last.replacements) == ("broken-word", (last.word.replace(" ", ""),))


def test_a_term_that_is_also_written_as_code_is_no_wrong_word(foreword):
    sentence = "You need to setup a meeting. I got a letter form my mother, and than I left."
    found = foreword.check(f"{sentence}\n\nCall `setup(than)` first.", "notes.md")
    assert [finding.word for finding in foreword.check(sentence)] == ["setup", "form", "than"]
    assert [finding.word for finding in found] == ["form", "than"]


def test_an_identifier_has_lost_no_space(foreword):
    assert foreword.check("Call setUp or toJSON, but not `inLondon`.") == []
    assert foreword.check("# We met inLondon.", "notes.py") == []
    assert Foreword(ignore_patterns=["in[A-Z]\\w+"], learn=False).check("We met inLondon.") == []


def test_wrong_words_do_not_depend_on_what_is_checked_with_them(foreword):
    texts = ["Have a peace of cake", "their is a problem", "", "We left with out him."]
    pack = foreword.engine.packs[0]
    find = foreword.engine.wrong_words(pack).find
    alone = [(n, found) for n, text in enumerate(texts) for _, found in find(Reading(pack, [text]))]
    assert len(alone) == 3
    assert sorted(find(Reading(pack, texts))) == alone


def test_offensive_words_are_accepted_and_never_offered(foreword):
    assert foreword.check("Oh shit, it is late.") == []
    for typo in ("shiit", "fuckk", "bitchh"):
        assert typo[:-1] not in (offered := [fix.text for fix in foreword.suggest(typo)])
        assert "shit" not in offered


def test_fixes_keep_to_the_region():
    assert Foreword(language="en-US", learn=False).suggest("colourr")[0].text == "color"
    assert Foreword(language="en-GB", learn=False).suggest("colourr")[0].text == "colour"


@pytest.mark.parametrize(
    ("language", "flagged"),
    [("en", []), ("en-US", ["grey", "theatre", "programme"]), ("en-GB", ["gray", "theater"])],
)
def test_a_region_reports_the_other_regions_spellings_however_common(language, flagged):
    text = "The grey theatre has a programme, and the gray theater has none."
    findings = Foreword(language=language, learn=False).check(text)
    assert [finding.word for finding in findings] == flagged


def test_listed_words_are_offered_and_forbidden_ones_are_not():
    foreword = Foreword(words=["Zorblax"], forbidden={"whitelist": "allowlist"}, learn=False)
    assert foreword.suggest("zorblaks")[0].text == "Zorblax"
    assert "whitelist" not in [fix.text for fix in foreword.suggest("whitelsit")]


def test_the_documents_own_words_are_preferred(foreword):
    alone = fixes(foreword, "Look: tabel.")["tabel"]
    after = fixes(foreword, "A tablet. " * 200 + "The end of it. " * 10 + "Look: tabel.")["tabel"]
    assert after.index("tablet") < alone.index("tablet")


def test_probabilities_are_shares_in_order(foreword):
    shares = [fix.probability for fix in foreword.suggest("ligt")]
    assert shares == sorted(shares, reverse=True)
    assert 0.5 < sum(shares) <= 1 + 1e-6


def test_only_certain_fixes_are_sure(foreword):
    assert corrected(foreword, "A good exmaple.", sure=True) == "A good example."
    for doubtful in ("It is a cet.", "He was talkin fast.", "We met Micheal.", "It is unparsed."):
        assert corrected(foreword, doubtful, sure=True) == doubtful


@pytest.mark.parametrize("word", ["x" * 63, "x" * 5000, "ÿĳß", "İstanbl", "q", "a'"])
def test_any_word_gets_an_answer(foreword, word):
    assert all(fix.text != word for fix in foreword.suggest(word))


PIECES = "to gether with out their is a peace of cake Dr. . , ( - 12 `x` I med för lære og".split()


@settings(max_examples=150)
@example(text="It is og og here.")
@given(text=st.lists(st.sampled_from([*PIECES, "\n", "\n\n"]), max_size=12).map(" ".join))
def test_findings_never_overlap_and_each_has_its_own_text(foreword, text):
    found = foreword.check(text)
    assert all(text[finding.start : finding.end] == finding.word for finding in found)
    assert all(one.end <= other.start for one, other in pairwise(found))
