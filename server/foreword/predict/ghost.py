"""Ghost text: the rest of the word and, while that stays likely, the words after it.

Invariant: inserted at the cursor, it gives each word the case that the completion list gives it,
and each pair of words the separator that the document gives it.
"""

from foreword.predict.completion import Completer
from foreword.predict.outlook import Outlook
from foreword.text.tokens import fold

# The least probability at which a word is shown, and at which the text goes on to another word.
# They keep it right half of the time (tests/benchmarks/prediction.py). A language with few
# inflections reaches that at a lower bar, and may name its own as `weights.ghost_bar`.
SHOW_FROM = 0.42
EXTEND_FROM = 0.50
_MAX_WORDS = 8
_WORD_JOINERS = frozenset("-\u2010\u2011/")


def continuation(completer: Completer, typed: str) -> str:
    """Return the text to put after the typed letters, or "" if none is likely enough."""
    bar = completer.outlook.background.pack.language.weights.get("ghost_bar", SHOW_FROM)
    words: list[str] = []
    text, letters, chance = "", typed, 1.0
    while len(words) < _MAX_WORDS:
        slate = completer.outlook.slate(letters, completer.adviser)
        needed = (EXTEND_FROM if words else bar) / chance
        if not slate.words or slate.probabilities.max() < needed:
            break
        best = next(completer.ranked(slate, letters), None)
        if best is None or best.probability < needed or fold(best.word) in map(fold, words):
            break
        separator = _find_separator(completer.outlook, fold(best.word)) if words else ""
        # An insertion cannot change the case of the typed letters.
        if separator is None or not best.word.startswith(letters):
            break
        text += separator + best.word
        words.append(best.word)
        if (chance := chance * best.probability) < EXTEND_FROM:
            break
        outlook = completer.outlook.after(best.word)
        adviser = completer.adviser and completer.adviser.after(best.word, outlook)
        completer = completer._replace(outlook=outlook, adviser=adviser)
        letters, chance = "", chance * max((adviser or outlook).goes_on(), 1e-9)
    return text[len(typed) :]


def _find_separator(outlook: Outlook, word: str) -> str | None:
    """Return the text to put before the folded `word`, or None if that is not known."""
    previous = outlook.history[-1]
    if (separator := outlook.window.numbering.separators.get((previous, word))) is not None:
        return " " if separator.isspace() else separator if separator in _WORD_JOINERS else None
    # Learned n-grams store no separators, so a pair that only they have may be hyphenated.
    learned = outlook.writer.habits.followers(outlook.writer.language, (previous,))
    if learned and word in learned.weights and not outlook.background.has_bigram(previous, word):
        return None
    return " "
