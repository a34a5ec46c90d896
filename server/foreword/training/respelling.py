"""Simulate a writer who spells by ear, to teach the channel which letters sound alike.

Each word of a pronouncing dictionary is cut into the letters that spell each of its sounds. Some
of those sounds are then spelled as they are in other words.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

Spelled = list[tuple[str, str]]  # Each sound of a word, with its letters.

_MOST_LETTERS = 4
_ROUNDS = 3
_ATTEMPTS = 12
_RESPELLED_SHARE = 0.4
_UNSEEN_LOG_PROB = -14.0


def respell(pronunciations: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Yield misspellings that sound like the given words, each with its word."""
    spelled = _align_all(pronunciations)
    choices: defaultdict[tuple[str, bool, bool], list[str]] = defaultdict(list)
    for parts in spelled.values():
        for place, letters in _placed(parts):
            choices[place].append(letters)
    chance = random.Random(0)
    for word, parts in spelled.items():
        for _ in range(_ATTEMPTS):
            typo = "".join(
                chance.choice(choices[place]) if chance.random() < _RESPELLED_SHARE else letters
                for place, letters in _placed(parts)
            )
            if typo != word:
                yield typo, word


def _placed(parts: Spelled) -> Iterator[tuple[tuple[str, bool, bool], str]]:
    """Note with each sound whether it opens or closes the word, where its spellings differ."""
    for position, (sound, letters) in enumerate(parts):
        yield (sound, position == 0, position == len(parts) - 1), letters


def _align_all(pronunciations: Mapping[str, Sequence[str]]) -> dict[str, Spelled]:
    """Align by hard EM, starting from the words that have one letter for each sound."""
    spelled = {
        word: list(zip(sounds, word, strict=True))
        for word, sounds in pronunciations.items()
        if len(word) == len(sounds)
    }
    for _ in range(_ROUNDS):
        counts = Counter(part for parts in spelled.values() for part in parts)
        totals = Counter(sound for parts in spelled.values() for sound, _ in parts)
        log_probs = {part: math.log(count / totals[part[0]]) for part, count in counts.items()}
        spelled = {word: _align(word, sounds, log_probs) for word, sounds in pronunciations.items()}
    return spelled


def _align(word: str, sounds: Sequence[str], log_probs: Mapping[tuple[str, str], float]) -> Spelled:
    best: dict[int, tuple[float, Spelled]] = {0: (0.0, [])}
    for sound in sounds:
        reached: dict[int, tuple[float, Spelled]] = {}
        for start, (log_prob, parts) in best.items():
            for end in range(start, min(start + _MOST_LETTERS, len(word)) + 1):
                part = (sound, word[start:end])
                total = log_prob + (
                    log_probs[part] if part in log_probs else _guess(part, log_probs)
                )
                if end not in reached or total > reached[end][0]:
                    reached[end] = (total, [*parts, part])
        best = reached
    return best.get(len(word), (0.0, []))[1]


def _guess(part: tuple[str, str], log_probs: Mapping[tuple[str, str], float]) -> float:
    """Rate a spelling not yet seen by how well its letters spell the sound on their own."""
    sound, letters = part
    singly = [log_probs.get((sound, letter), _UNSEEN_LOG_PROB) for letter in letters]
    return _UNSEEN_LOG_PROB / 2 + sum(singly) / 4 + max(singly, default=_UNSEEN_LOG_PROB / 2) / 2
