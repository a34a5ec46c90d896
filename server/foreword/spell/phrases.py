"""Set phrases, whose words are right there whatever they are elsewhere: "per se"."""

from collections import defaultdict
from collections.abc import Iterable

from foreword.text.tokens import WORD, fold

_REACH = 30  # Characters on each side of a word.


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        # For each word, the words before and after it in each of its phrases.
        self._places: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)
        for words in map(str.split, phrases):
            for place, word in enumerate(words):
                self._places[word].append((words[:place], words[place + 1 :]))

    def hold(self, text: str, start: int, end: int) -> bool:
        """Tell whether the word at a span is part of a phrase."""
        if not (places := self._places.get(fold(text[start:end]))):
            return False
        left = WORD.findall(fold(text[max(start - _REACH, 0) : start]))
        right = WORD.findall(fold(text[end : end + _REACH]))
        return any(
            left[len(left) - len(head) :] == head and right[: len(tail)] == tail
            for head, tail in places
        )
