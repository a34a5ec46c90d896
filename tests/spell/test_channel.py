from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.model.language import Language
from foreword.spell.channel import Channel
from foreword.training.edit_costs import edit_costs
from foreword.training.respelling import respell

LANGUAGE = Language("xx", letters="afghp", keyboard=["afg"], like_sounds=[["f", "ph", "agh"]])
COSTS = edit_costs(LANGUAGE)
CHANNEL = Channel(Channel.tables(COSTS))
words = st.text("afghp", min_size=1, max_size=7)


@cache
def plain_cost(meant, typed):
    """The definition, with no tables: the cheapest first edit, and then the rest."""
    if not meant and not typed:
        return 0
    return min(
        (
            round(COSTS[meant[:i], typed[:j]] * 16) / 16 + plain_cost(meant[i:], typed[j:])
            for i in range(min(len(meant), 3) + 1)
            for j in range(min(len(typed), 3) + 1)
            if (meant[:i], typed[:j]) in COSTS
        ),
        default=float("inf"),
    )


@settings(max_examples=150)
@given(words, st.lists(words, min_size=1, max_size=4))
def test_the_table_agrees_with_the_definition(typo, meant):
    expected = [plain_cost(f"^{word}$", f"^{typo}$") for word in meant]
    assert CHANNEL.costs(typo, meant).tolist() == pytest.approx(expected)


def test_neighbouring_keys_and_like_sounds_are_cheaper():
    same, like_sound, next_key, far_key = CHANNEL.costs("fa", ["fa", "pha", "ga", "ha"])
    assert 0 == same < like_sound < next_key < far_key


def test_an_edit_that_was_seen_costs_less():
    learned = edit_costs(LANGUAGE, [([("hap", "gap")] * 50, 0.5)])
    assert learned["g", "h"] < 2 < learned["h", "g"]


def test_respelling_borrows_another_words_letters_for_a_sound():
    spoken = {"fan": "F A N", "fin": "F I N", "tin": "T I N", "pat": "P A T", "phat": "F A T"}
    pairs = set(respell({word: sounds.split() for word, sounds in spoken.items()}))
    assert ("fat", "phat") in pairs
    assert all(word != "tin" for _, word in pairs)
