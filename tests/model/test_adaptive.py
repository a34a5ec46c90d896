import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.model.adaptive import Counts, Habits
from foreword.model.mixture import Mixture

PARAGRAPHS = st.lists(st.lists(st.text("abC", min_size=1, max_size=4), max_size=40), max_size=8)


@given(PARAGRAPHS, PARAGRAPHS, st.text("abc", max_size=3))
def test_paragraphs_that_are_taken_out_leave_no_trace(kept, dropped, prefix):
    counts, fresh = Counts(), Counts()
    for paragraph in dropped + kept:
        counts.update(paragraph)
        counts.leaders(prefix, 5)
    for paragraph in dropped:
        counts.update(paragraph, -1)
    for paragraph in kept:
        fresh.update(paragraph)
    assert (counts.weights, counts.total) == (fresh.weights, fresh.total)
    matching = {word for word in fresh.weights if word.startswith(prefix)}
    assert set(counts.leaders(prefix, 1000)) == matching


def test_leaders_are_the_heaviest():
    counts = Counts()
    counts.update([f"w{'a' * n}" for n in range(40) for _ in range(n)])
    assert counts.leaders("waa", 2) == ["w" + "a" * 39, "w" + "a" * 38]


def test_habits_are_kept_by_language_and_can_be_taken_back():
    habits = Habits()
    habits.add("en", ("Dear", "Okonkwo"), 2)
    assert habits.followers("en", ("dear",)).weights == {"okonkwo": 2}
    assert habits.spelling("okonkwo") == "Okonkwo"
    assert habits.followers("da", ("dear",)) is None
    habits.add("en", ("dear", "okonkwo"), -2)
    assert habits.followers("en", ("dear",)) is None


def test_a_mixture_of_plain_experts_is_linear_interpolation():
    weights = {"a": {"one": np.log(0.75), "p": 1}, "b": {"one": np.log(0.25), "q": 1}}
    evidence = np.array([[1, 1], np.log([0.8, 0.2]), np.log([0.4, 0.6])])
    mixed = Mixture(weights, ("one", "p", "q")).probabilities(evidence)
    assert mixed == pytest.approx([0.7, 0.3])
