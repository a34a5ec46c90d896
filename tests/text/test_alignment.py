import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import DamerauLevenshtein, Levenshtein

from foreword.cli import main
from foreword.text.alignment import align

WORDS = st.text("abcå🙂", max_size=9)


@pytest.mark.parametrize(("transpose", "peer"), [(False, Levenshtein), (True, DamerauLevenshtein)])
@settings(max_examples=300)
@given(WORDS, WORDS)
def test_distances_equal_rapidfuzz_and_the_steps_add_up(transpose, peer, source, target):
    found = align(source, target, transpose=transpose)
    assert found.distance == peer.distance(source, target)
    assert sum(step.cost for step in found.steps) == found.distance
    assert "".join(step.source for step in found.steps) == source
    assert "".join(step.target for step in found.steps) == target


@pytest.mark.parametrize(("typo", "distance"), [("cst", "0.5"), ("cqt", "0.5"), ("cpt", "1")])
def test_a_neighbouring_key_costs_half(typo, distance, capsys):
    assert main(["distance", "cat", typo, "--metric", "keyboard"]) == 0
    assert capsys.readouterr().out.splitlines()[0] == distance
