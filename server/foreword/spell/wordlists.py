"""The user's own words, as the engine is handed them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from foreword.text.tokens import WORD, fold, normal

Spans = Callable[[str], Iterable[tuple[int, int]]]


class WordLists:
    def __init__(
        self,
        accepted: Iterable[str] = (),
        forbidden: Mapping[str, str] | None = None,
        ignored: Spans = lambda source: (),
    ) -> None:
        # Each folded word's spelling, and each forbidden word's replacement (maybe empty).
        self.accepted = {fold(word): normal(word) for word in accepted}
        self.forbidden = {fold(word): better for word, better in (forbidden or {}).items()}
        # Gives the spans of a paragraph's source that the user's patterns exempt.
        self.ignored = ignored
        # The forbidden entries of several words, such as "e-mail", by their first.
        self._phrases: dict[str, list[str]] = {}
        for entry in self.forbidden:
            if (first := WORD.search(entry)) and first[0] != entry:
                self._phrases.setdefault(first[0], []).append(entry)

    def forbidden_phrases(self, words: list[str], text: str) -> Iterator[tuple[re.Match[str], str]]:
        """Yield each one in a text that has these words, with its replacement. None overlap."""
        firsts = self._phrases.keys() & map(fold, words) if self._phrases else ()
        if found := sorted((p for first in firsts for p in self._phrases[first]), reverse=True):
            choices = "|".join(f"({re.escape(phrase)})" for phrase in found).replace("'", "['’]")
            for match in re.finditer(rf"(?<!\w)(?:{choices})(?!\w)", text, re.IGNORECASE):
                yield match, self.forbidden[found[(match.lastindex or 1) - 1]]

    def near(self, typo: str) -> list[str]:
        """Return the accepted words that are a few edits from a folded typo."""
        if not self.accepted:
            return []
        from rapidfuzz import distance, process

        found = process.extract(
            typo,
            self.accepted.keys(),
            scorer=distance.OSA.distance,
            score_cutoff=len(typo) // 4 + 1,
        )
        return [self.accepted[word] for word, _, _ in found]
