"""Several languages in one document, with the shipped packs and no setting."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.api import Foreword

ENGLISH = "We would like to thank everyone who helped us with this work."
DANISH = "Vi vil gerne takke alle, som har hjulpet os med dette arbejde."
SWEDISH = "Vi vill gärna tacka alla som har hjälpt oss med detta arbete."
GERMAN = "Wir möchten uns bei allen bedanken, die uns bei dieser Arbeit geholfen haben."
NORWEGIAN = "Vi ønsker å takke alle som har hjulpet oss, og det ble mye bedre enn vi trodde."
RUSSIAN = "Мы хотели бы поблагодарить всех, кто помог нам в этой работе."
LATIN = "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani."


@cache
def default():
    return Foreword(learn=False)


def found(text, path=None, foreword=None):
    draft = (foreword or default()).open(text, path)
    findings = draft.findings()
    draft.close()
    return [(finding.word, finding.code) for finding in findings]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_each_sentence_has_its_language(gap):
    text = gap.join([DANISH, ENGLISH, SWEDISH])
    draft = default().open(text)
    tags = [draft.language_at(text.index(one) + 9) for one in (DANISH, ENGLISH, SWEDISH)]
    assert (tags, draft.findings()) == (["da", "en", "sv"], [])


def test_a_quotation_has_its_own():
    text = "She wrote “jeg kommer ikke hjem i aftten” on the note and then she left."
    draft = default().open(text)
    assert [draft.fixes(finding)[0].text for finding in draft.findings()] == ["aften"]


def test_dictionaries_are_never_merged():
    text = f"{SWEDISH} Här är min nya adress. Please send your new adress to the office."
    assert [f.start for f in default().open(text).findings()] == [text.rindex("adress")]


def test_a_short_line_follows_the_paragraph_before_it():
    text = f"{' '.join([DANISH] * 5)}\n\nResultater\n"
    assert found(text) == []
    offers = default().open(text + "\nDet ").complete(len(text) + 5)
    assert "er" in [offer.text for offer in offers]


@pytest.mark.parametrize(
    ("passage", "name"),
    [(GERMAN, "German"), (NORWEGIAN, "Norwegian"), (RUSSIAN, "no pack"), (LATIN, "no pack")],
)
def test_a_language_with_no_pack_gets_one_note(passage, name):
    long = "\n\n".join([passage] * 20)
    note, typo = default().open(f"{ENGLISH}\n\n{long}\n\nThis is teh end of it.").findings()
    assert (note.code, typo.word) == ("unknown-language", "teh")
    assert name in note.message


@pytest.mark.parametrize("language", ["en", "da"])
def test_norwegian_that_the_danish_pack_mostly_accepts_gets_a_note(language):
    text = (
        "Takk for hjelpen med oppgaven. Det er en god mulighet for samarbeid mellom skole og hjem."
    )
    foreword = Foreword(language=language, learn=False)
    assert found(text, foreword=foreword) == [("Takk", "unknown-language")]


def test_danish_with_norwegian_looking_typos_is_still_checked():
    text = "Jeg ved ikke hva du vil have af mig, men det blir meget svært efter ferien."
    assert found(text) == [("hva", "misspelling"), ("blir", "misspelling")]


@pytest.mark.parametrize(
    "text",
    [
        "my frend sed he wood cum to are howse tomorow but he dident",
        "recieve seperate definately occured untill tommorow begining beleive",
        "dont recieve seperate definately occured untill",
        "zqxwvab zqxwvac zqxwvad zqxwvae zqxwvaf zqxwvag",
        "teh " * 40,
        "Teh qiuck borwn fox jumsp ovre teh lazy dog.",
    ],
)
def test_bad_spelling_is_no_other_language(text):
    codes = [code for _, code in found(text)]
    assert "unknown-language" not in codes and codes.count("misspelling") >= 3


def test_markup_overrides_the_words():
    page = f'<p>{ENGLISH}</p><p lang="sv">adress</p><p lang="en-GB">the color</p>'
    assert found(page, "a.html") == [("color", "misspelling")]


def test_the_setting_restricts_the_languages():
    foreword = Foreword(languages=["en", "sv"], learn=False)
    assert found(f"{SWEDISH} {DANISH}", foreword=foreword) == [("Vi", "unknown-language")]


def test_a_pack_stays_shut_until_it_is_needed():
    foreword = Foreword(learn=False)

    def opened():
        return {pack.tag for pack in foreword.engine.packs if "lexicon" in vars(pack)}

    found(f"{ENGLISH} He won the Tour de France, as we all knwo.", foreword=foreword)
    assert opened() == {"en"}
    found(DANISH, foreword=foreword)
    assert "da" in opened()


PIECES = [ENGLISH, DANISH, SWEDISH, GERMAN, "Resultater", "adress", "\n\n", "1 2 3 " * 40 + "\n\n"]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 300), st.sampled_from(["", *PIECES]))


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=30), st.lists(EDITS, max_size=6))
def test_edits_give_what_a_fresh_open_gives(pieces, edits):
    draft = default().open("\n\n".join(pieces))
    for place, length, text in edits:
        draft.findings()
        start = int(place * len(draft.document))
        draft.edit(start, min(start + length, len(draft.document)), text)
    fresh = default().open(draft.document.text)
    assert draft.findings() == fresh.findings()
    draft.close()
    fresh.close()
