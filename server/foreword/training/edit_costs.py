"""Work out what each edit costs in the noisy channel.

Every language starts from its own data: keyboard, like sounds and stand-in letters. Where there
are misspellings to learn from, real or simulated, the edits seen in them are added.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from rapidfuzz.distance import Levenshtein

from foreword.model.language import Language
from foreword.spell.channel import FIRST, LAST, LONGEST_GROUP, OTHER, EditCosts
from foreword.text.keyboard import neighbouring_keys

Edit = tuple[str, str]  # What was meant, and what was typed.
Pair = tuple[str, str]  # A misspelling, and its word.

# The cost in nats of each kind of slip, in a word that is known to be mistyped. A language's
# `weights` may hold others.
SLIPS = {
    "replace": 9.0,
    "replace_neighbour": 7.0,
    "add": 8.5,
    "add_neighbour": 7.0,
    "omit": 5.0,
    "swap": 5.0,
    "double": 5.0,
    "undouble": 3.0,
    "like_sound": 4.5,
    "stand_in": 2.5,
}
_AT_THE_ENDS = 30.0
_DISCOUNT = 0.9  # Taken from each count, since an edit seen once is mostly chance.
_UNSEEN_CHANCES = 20


def edit_costs(
    language: Language, samples: Sequence[tuple[Sequence[Pair], float]] = ()
) -> EditCosts:
    """Return the costs, given weighted samples of misspellings whose weights sum to under one."""
    alphabet = language.letters + "".join(c for c in "'- " + OTHER if c not in language.letters)
    rest = 1 - sum(weight for _, weight in samples)
    slips = SLIPS | language.weights.get("slips", {})
    probabilities: dict[Edit, float] = {}
    for edit, kind in _slips(language, alphabet):
        probabilities[edit] = max(probabilities.get(edit, 0), rest * math.exp(-slips[kind]))
    for pairs, weight in samples:
        for edit, probability in _learn(pairs):
            probabilities[edit] = probabilities.get(edit, 0) + weight * probability
    known = frozenset(alphabet + FIRST + LAST)
    costs = {e: -math.log(p) for e, p in probabilities.items() if known.issuperset("".join(e))}
    costs |= {(end, ""): _AT_THE_ENDS for end in (FIRST, LAST)}
    return costs | {(letter, letter): 0.0 for letter in known}


def _slips(language: Language, alphabet: str) -> Iterator[tuple[Edit, str]]:
    for letter in alphabet:
        yield ("", letter), "add"
        yield (letter, ""), "omit"
        yield (letter, letter * 2), "double"
        yield (letter * 2, letter), "undouble"
    for one, other in permutations(alphabet, 2):
        yield (one, other), "replace"
        yield (one + other, other + one), "swap"
    for key, neighbour in neighbouring_keys(language.keyboard):
        yield (key, neighbour), "replace_neighbour"
        yield (key, key + neighbour), "add_neighbour"
        yield (key, neighbour + key), "add_neighbour"
    for groups in language.like_sounds:
        short = [group for group in groups if len(group) <= LONGEST_GROUP]
        yield from ((edit, "like_sound") for edit in permutations(short, 2))
    for letter, stand_ins in language.stand_ins.items():
        yield from (((letter, typed), "stand_in") for typed in stand_ins)


def _learn(pairs: Iterable[Pair]) -> Iterator[tuple[Edit, float]]:
    """Yield each edit, with the share of its chances on which it was made."""
    made: Counter[Edit] = Counter()
    words: Counter[str] = Counter()
    for typo, word in pairs:
        made.update(_edits(FIRST + word + LAST, FIRST + typo + LAST))
        words[FIRST + word + LAST] += 1
    chances: Counter[str] = Counter()
    for word, count in words.items():
        for length in range(LONGEST_GROUP + 1):
            for start in range(len(word) - length + 1):
                chances[word[start : start + length]] += count
    for edit, count in made.items():
        if count > 1:
            yield edit, (count - _DISCOUNT) / (chances[edit[0]] + _UNSEEN_CHANCES)


def _edits(meant: str, typed: str) -> set[Edit]:
    """Return every pair of aligned groups that differ, each difference with and without context."""
    cuts = [(0, 0)]
    for kind, start, end, typed_start, typed_end in Levenshtein.opcodes(meant, typed).as_list():
        steps = range(1, max(end - start, typed_end - typed_start) + 1)
        advances, typed_advances = kind != "insert", kind != "delete"
        cuts += [(start + n * advances, typed_start + n * typed_advances) for n in steps]
    spans = (
        (meant[start:end], typed[typed_start:typed_end])
        for n, (start, typed_start) in enumerate(cuts)
        for end, typed_end in cuts[n + 1 : n + LONGEST_GROUP + 2]
    )
    return {(a, b) for a, b in spans if a != b and max(len(a), len(b)) <= LONGEST_GROUP}
