"""What is a misspelling, with the shipped English pack. «Marked» text, and only that, is found."""

import pytest

from foreword.api import Foreword


def assert_marked(fixture, path=None, **settings):
    text = marked = fixture.replace("«", "").replace("»", "")
    for finding in reversed(Foreword(learn=False, **settings).check(text, path)):
        start, end = finding.start, finding.end
        marked = f"{marked[:start]}«{marked[start:end]}»{marked[end:]}"
    assert marked == fixture


@pytest.mark.parametrize(
    "fixture",
    [
        "The debugger's output and the linker’s are like «their's».",
        "A multi-step, pre-release, quasi-static and blue-ish non-«existant» plan.",
        "Take the 3rd, e.g. a 10kg one of 5 m² or 7 µm, at 9 a.m. or in the 1990's.",
        "Commit deadbeef says привет and 你好 to the «wrold».",
        "The tokenizable input is resubmittable, unlike my «childs».",
        "The n-th and i'th of the (k+1)th n-ary trees are in «th» wood.",
        "Lee et al find it bona fide, a déjà-vu per\nse, but «se» and «fide» alone are not.",
        "We flew to «london» on «tuesday».",
    ],
)
def test_forms_of_known_words(fixture):
    assert_marked(fixture)


@pytest.mark.parametrize(
    "fixture",
    [
        "We met Oyelaran Adebimpe and Zorvathi's aunt in Tuktoyaktuk.",
        "THE PLAN: ask al-Khwarizmi about QZython, not «THe» rest.",
        "The QZRT and both XKVs are in the report.",
        "We left «Portgual» in «Novmeber».",
        "«Teh» end is near. «Dont» go.",
        "PLEASE CLOSE «TEH» DOOR.",
        "We saw «Austrlaia» and we «recieved» it. " * 100,
    ],
    ids=lambda fixture: fixture[:30],
)
def test_names_are_told_from_slips(fixture):
    assert_marked(fixture)


def test_strict_names_reports_every_unknown_name():
    assert_marked("We met «Zorvathi» of the «QZRT» in London.", strict_names=True)


@pytest.mark.parametrize(
    ("path", "fixture"),
    [
        ("a.py", "# Sets the paht, not the «widht».\n" + "x = 1\n\n" * 100 + "paht = 'widht'"),
        ("a.md", "Run `frobz`. Then frobz quits, but `recieve` does not excuse «recieve»."),
        ("a.md", "The «wrold» of a blorpy zorkle.\n\n<!-- cspell:ignore blorpy zorkle -->"),
        ("a.md", "A wrold.\n\n" * 100 + "<!-- foreword:disable-file -->"),
    ],
    ids=["identifier", "code span", "ignored words", "disabled file"],
)
def test_the_rest_of_the_file_is_evidence(path, fixture):
    assert_marked(fixture, path)


def test_programmers_short_words_pass_in_source_files_alone():
    assert_marked("# Gives a bool, or the dir of «teh» file.", "a.py")
    assert_marked("I read a good «bool» and «dir» my homework.", "a.md")


def test_evidence_follows_edits():
    foreword = Foreword(learn=False)
    draft = foreword.open("paht = 1\n" + "x = 1\n\n" * 100 + "# Sets the paht.", "a.py")
    assert draft.findings() == []
    foreword.edit(draft, 0, 4, "path")
    assert [finding.word for finding in draft.findings()] == ["paht"]


def test_strings_and_identifiers_on_request():
    assert_marked('def recieve_msg(bufLenght): return "no mesage"', "a.py")
    fixture = 'def «recieve»_msg(buf«Lenght»): return "no «mesage»"'
    assert_marked(fixture, "a.py", check_strings=True, check_identifiers=True)


@pytest.mark.parametrize(
    "fixture",
    [
        "«The the» cat sat «on on» a mat, and «it it» was the\n«the» end.",
        "One «word word word» run is one finding, and it isn't t or the theme.",
        "She had had enough, and said that that was very very bad.",
        "It is built-in in Bora Bora. No, no. I said so. So it is.",
    ],
)
def test_doubled_words(fixture):
    assert_marked(fixture)


@pytest.mark.parametrize(
    ("text", "mended"),
    [("On the the mat.", "On the mat."), ("On **the** the mat.", "On **the**  mat.")],
)
def test_the_fix_for_a_doubled_word_keeps_markup(text, mended):
    draft = Foreword(learn=False).open(text, "a.md")
    [finding] = draft.findings()
    assert text[: finding.start] + draft.fixes(finding)[0].text + text[finding.end :] == mended


def test_a_forbidden_word_gets_its_replacement():
    draft = Foreword(learn=False, forbidden={"utilize": "use"}).open("Utilize it.")
    [finding] = draft.findings()
    assert finding.code == "forbidden-word"
    assert [fix.text for fix in draft.fixes(finding)] == ["Use"]


def test_a_forbidden_entry_may_have_several_words():
    forbidden = {"e-mail": "email", "web site": "website", "web site map": "", "o'clock news": ""}
    text = "E-mail the web site map, the o’clock news or the Web site, not the web sites."
    found = Foreword(learn=False, wrong_words=False, forbidden=forbidden).check(text)
    assert [(finding.word, finding.replacements) for finding in found] == [
        ("E-mail", ("Email",)),
        ("web site map", ()),
        ("o'clock news", ()),
        ("Web site", ("Website",)),
    ]


def test_a_listed_word_may_have_hyphens():
    foreword = Foreword(learn=False, words=["blorf-snarg-kit"])
    found = foreword.check("Use (blorf-snarg-kit), but no blorf or snarg-kit.")
    assert [finding.start for finding in found] == [30, 39]


@pytest.mark.parametrize("word", ["a" * 500_000, "e" + "\u0301" * 50_000, "a\0\ud800b"], ids=len)
def test_data_is_not_a_word(word):
    assert_marked(f"The {word} is «heree».")
