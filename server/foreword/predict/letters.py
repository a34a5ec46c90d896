"""The probability of each next letter, for keyboards that highlight the likely keys."""

from collections import defaultdict

from foreword.predict.completion import Completer
from foreword.text.tokens import fold


def next_letters(completer: Completer, typed: str) -> dict[str, float]:
    """Return a distribution over folded letters, with a space for the word's end, best first."""
    prefix, background = fold(typed), completer.outlook.background
    slate = completer.outlook.slate(typed, completer.adviser)
    chances: defaultdict[str, float] = defaultdict(float)
    for word, probability in completer.ranked(slate, typed):
        chances[fold(word)[len(prefix) : len(prefix) + 1] or " "] += probability
    # The words that are not on the slate share what is left by their frequency.
    letters = background.pack.language.letters
    frequencies = [background.stretch(prefix + letter).frequency for letter in letters]
    left = 1 - float(slate.probabilities.sum())
    for letter, frequency in zip(letters, frequencies, strict=True):
        if frequency:
            chances[letter] += left * frequency / sum(frequencies)
    total = sum(chances.values())
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    return {letter: chances[letter] / total for letter in ranked if chances[letter]}
