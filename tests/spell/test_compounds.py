"""Danish and Swedish with the shipped packs. «typo→fix» marks a finding and its first fix."""

import re
from functools import cache

import pytest

from foreword.api import Foreword


@cache
def foreword(language):
    return Foreword(language=language, learn=False)


@pytest.mark.parametrize(
    ("language", "fixture"),
    [
        ("da", "Vi talte om cykelværkstedsejeren og hendes jordbærmarmeladeopskrift."),
        ("da", "Hun købte pc'en til børne- og ungdomsskolen, bl.a. med EU's penge."),
        ("da", "Det er «desvære→desværre» helt «forkret→forkert»."),
        ("da", "Han mistede sit «bibliotekskotr→bibliotekskort» i går."),
        ("da", "Vi venter på «sommerhusudlejnigen→sommerhusudlejningen»."),
        ("da", "Jeg vil «ogsa→også» gerne «hjaelpe→hjælpe» dig."),
        ("da", "Hun fik en «fodselsdagshilsen→fødselsdagshilsen» fra sin mor."),
        ("da", "Jeg ved ikke, «vorfor→hvorfor» han gik."),
        ("da", "Vi har fået en ny «opvaske maskine→opvaskemaskine» i år."),
        ("da", "Vi skal «kører→køre» hjem i dag."),
        ("da", "Hun drak en kop kaffe og gav manden bogen."),
        ("sv", "Vi såg cykelverkstadsägaren vid hallonsyltsfabriken."),
        ("sv", "EU:s skatte- och avgiftsregler gäller t.ex. tv:n och alla 7-åringar."),
        ("sv", "Vi tar med bl a frukt och bröd."),
        ("sv", "Vi möts vid «tunnelbanestatoinen→tunnelbanestationen» i morgon."),
        ("sv", "Alla «manniskor→människor» vill «jälpa→hjälpa» till."),
        ("sv", "Han köpte «blabarsglasstarta→blåbärsglasstårta» till festen."),
        ("sv", "Hon skriver om «forskningbudgeten→forskningsbudgeten» i dag."),
        ("sv", "Hon arbetar som «sjuk sköterska→sjuksköterska» i Lund."),
        ("sv", "Vi har ett «arbets möte→arbetsmöte» i morgon."),
        ("sv", "De bor i ett stort hus och har en röd bil."),
    ],
)
def test_only_marked_words_are_flagged(language, fixture):
    marked = text = re.sub("«(.*?)→.*?»", r"\1", fixture)
    draft = foreword(language).open(text)
    for found in reversed(draft.findings()):
        mark = f"«{text[found.start : found.end]}→{draft.fixes(found)[0].text}»"
        marked = marked[: found.start] + mark + marked[found.end :]
    assert marked == fixture


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("da", "Vi talte om jordbærprod", "jordbærproduktion"),
        ("sv", "Vi talade om hallonprod", "hallonproduktion"),
        ("da", "Kan du hjael", "hjælpe"),
        ("sv", "Det finns många mannis", "människor"),
    ],
)
def test_completion_reaches(language, typed, word):
    assert word in [offer.text for offer in foreword(language).open(typed).complete(len(typed))]


def test_no_offensive_compound_is_made_up():
    offers = [fix.text for fix in foreword("da").engine.suggest("kontorkællign")]
    assert not [word for word in offers if "kælling" in word]


def test_a_word_with_endless_readings_is_answered():
    draft = foreword("sv").open("Det är en " + "ära" * 32 + "q.")
    assert [found.start for found in draft.findings()] == [10]
