"""Work out what a `language.toml` would say from a Hunspell dictionary alone."""

import unicodedata
from collections import Counter
from itertools import islice

from foreword.model.language import Language
from foreword.model.lexicon import Flag
from foreword.training.hunspell.expansion import Dictionary

_QWERTY = "qwertyuiop|asdfghjkl|zxcvbnm"
_SAMPLED_FORMS = 100_000
_LEAST_LETTER_SHARE = 2e-5
_LONGEST_GROUP = 3
_LONGEST_ABBREVIATION = 4

# Frequencies from little text or none cannot overrule the dictionary, nor find split compounds.
_CAUTIOUS_WEIGHTS = {"slip": -16.0, "likely_slip": -10.0, "join_bar": 99.0}


def describe(dictionary: Dictionary, tag: str, name: str) -> Language:
    forms, affixes = dictionary.forms, dictionary.affixes
    sample = list(islice(forms, 0, None, len(forms) // _SAMPLED_FORMS + 1))
    counts = Counter(filter(str.isalpha, "".join(sample).lower()))
    letters = sorted(one for one, n in counts.items() if n > _LEAST_LETTER_SHARE * counts.total())
    plain = {letter: unicodedata.normalize("NFD", letter)[0] for letter in letters}
    replacements = (row[:2] for row in affixes.tables["REP"] if row[1:])
    heads = [form for form in sample if forms[form] & Flag.BEGIN.value]
    # A beginning that is no word by itself is a word and a link.
    links = Counter(h[-1] for h in heads if not _is_word(forms, h) and _is_word(forms, h[:-1]))
    has_capitals = sum(map(str.istitle, heads)) > len(heads) / 4
    return Language(
        tag,
        name,
        letters="".join(letters),
        keyboard=affixes.options.get("KEY", _QWERTY).lower().split("|")[:3],
        abbreviations=sorted(
            form[:-1].lower()
            for form in forms
            if form.endswith(".") and form[:-1].isalpha() and len(form) <= _LONGEST_ABBREVIATION + 1
            if not _is_word(forms, form[:-1])
        ),
        like_sounds=[
            pair
            for pair in replacements
            if set(letters).issuperset("".join(pair)) and max(map(len, pair)) <= _LONGEST_GROUP
        ],
        stand_ins={one: [base] for one, base in plain.items() if base != one and base in letters},
        linking_letters=[k for k, n in links.items() if k.isalpha() and n > links.total() / 5],
        weights=_CAUTIOUS_WEIGHTS | {"capital_nouns": has_capitals},
    )


def _is_word(forms: dict[str, int], form: str) -> bool:
    return bool(forms.get(form, 0) & Flag.REGIONS.value)
