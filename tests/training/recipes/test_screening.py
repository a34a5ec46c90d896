import pytest

from foreword.training.recipes.screening import Screen

SURE = {"which": 2e-3, "don't": 1e-3, "menu": 1e-4, "yours": 5e-5, "table": 1e-4, "sunset": 1e-5}
DOUBTFUL = {"dont": 1e-4, "wich": 1e-5, "your's": 2e-7, "tabla": 5e-7, "sunsat": 1e-7}


@pytest.fixture(scope="module")
def screen():
    return Screen(SURE.keys(), SURE | DOUBTFUL, {"seperate"})


@pytest.mark.parametrize("form", ["quokka", "enum", "tabla", "WCH", "tAble"])
def test_a_word_passes_if_it_is_far_from_common_words_or_common_enough_itself(screen, form):
    assert screen.passes(form)


@pytest.mark.parametrize(
    "form",
    ["whihc", "whch", "whiich", "whech", "Whihc", "wich", "dont", "your's", "SEPERATE", "DONT"],
)
def test_a_likely_slip_does_not(screen, form):
    assert not screen.passes(form)


def test_a_list_may_ask_for_evidence_or_vouch_for_its_words(screen):
    assert not screen.passes("quokka", least_frequency=1e-8)
    assert not screen.passes("tuble") and screen.passes("tuble", presumed_frequency=1e-6)


def test_a_compound_is_held_to_more(screen):
    assert screen.passes("sunsat") and not screen.passes_as_compound("sunsat")
