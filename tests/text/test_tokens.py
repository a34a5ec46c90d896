import unicodedata

import pytest

from foreword.text.casing import match_case
from foreword.text.tokens import OBJECT, fold, sentences


def test_spellings_of_one_word_fold_alike():
    forms = ["Café’s", "CAFÉ'S", unicodedata.normalize("NFD", "café's"), "ca\u00adfé's"]
    assert {fold(form) for form in forms} == {"café's"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stop. Go on!", "Stop / Go on"),
        ("Dr. J. Lee came, e.g. today.", "Dr J Lee came , e g today"),
        ("It cost 3.50 on the 21st; really", "It cost <num> on the <num> , really"),
        (f"Call {OBJECT * 3} now: (maybe)", "Call <unk> now : ( maybe ,"),
        ("A title\n\n\nwell-known\nfacts", "A title / well known facts"),
        ("... ?", ""),
    ],
)
def test_sentences(text, expected):
    assert " / ".join(map(" ".join, sentences(text, {"dr"}))) == expected


@pytest.mark.parametrize(
    ("word", "typed", "expected"),
    [
        ("the", "Teh", "The"),
        ("the", "TEH", "THE"),
        ("the", "T", "The"),
        ("London", "lond", "London"),
        ("iPhone", "Iph", "iPhone"),
        ("a lot", "Alot", "A lot"),
    ],
)
def test_case_follows_what_was_typed(word, typed, expected):
    assert match_case(word, typed) == expected
