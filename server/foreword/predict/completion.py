"""Turn the probabilities of folded words into what the writer is offered."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from foreword.predict.outlook import Adviser, Outlook, Slate
from foreword.predict.rare import RareWords
from foreword.text.casing import capitalise, match_case
from foreword.text.tokens import fold


class Offer(NamedTuple):
    word: str  # As it is to be written.
    probability: float


class Completer(NamedTuple):
    """Spells and screens the words of one outlook."""

    outlook: Outlook
    rare: RareWords
    may_offer: Callable[[str], bool]
    adviser: Adviser | None = None

    def offers(self, typed: str) -> Iterator[Offer]:
        """Yield the words for the letters before the cursor, best first, but not those letters.

        Words that start with the typed letters come before those that forgive them.
        """
        slate = self.outlook.slate(typed, self.adviser)
        prefix, offered = fold(typed), []
        left, last = 1.0, 1.0
        for offer in self.ranked(slate, typed):
            left -= offer.probability
            if offer.word.lower() != prefix:
                offered.append(offer.word)
                last = offer.probability
                yield offer
        seen = {prefix, *map(fold, offered)}
        for word, part in self.rare.offers(self.outlook, prefix):
            spelling = self._spelling(word, typed) if word.islower() else word
            if fold(word) not in seen and (written := self.written(spelling, typed)):
                seen.add(fold(word))
                yield Offer(written, min(max(left, 0) * part, last))

    def ranked(self, slate: Slate, typed: str) -> Iterator[Offer]:
        """Yield the words of a slate that may be offered, best first."""
        probabilities = slate.probabilities.tolist()
        for place in (-slate.probabilities).argsort(kind="stable").tolist():
            if written := self.written(self._spelling(slate.words[place], typed), typed):
                yield Offer(written, probabilities[place])

    def written(self, spelling: str, typed: str) -> str:
        """Return a word in the case that its place calls for, or "" if it may not be offered."""
        if not self.may_offer(spelling):
            return ""
        if not typed and self.outlook.opens_sentence:
            return capitalise(spelling)
        return match_case(spelling, typed)

    def _spelling(self, word: str, typed: str) -> str:
        outlook = self.outlook
        numbering, listed = outlook.window.numbering, outlook.writer.listed.get(word)
        usual = listed or outlook.background.spelling(word)
        if len(typed) > 1 and not typed[1:].islower() and not typed.isupper():
            as_typed = typed + word[len(typed) :]  # The pack may prefer "typescript" to TypeScript.
            usual = as_typed if outlook.background.pack.lexicon.flags(as_typed) else usual
        if not usual:
            return numbering.spellings.get(word) or outlook.writer.spelling(word)
        is_name = not typed and (
            word in numbering.names
            or f"{outlook.history[-1]} {word}" in outlook.background.capital_pairs
        )
        return capitalise(usual) if is_name else usual
