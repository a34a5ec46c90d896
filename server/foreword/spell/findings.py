"""What the checker reports, and what it offers instead."""

from collections.abc import Mapping
from typing import NamedTuple

MISSPELLING = "misspelling"
WRONG_WORD = "wrong-word"
BROKEN_WORD = "broken-word"
REPEATED_WORD = "repeated-word"
FORBIDDEN_WORD = "forbidden-word"
UNKNOWN_LANGUAGE = "unknown-language"

_MESSAGES = {
    MISSPELLING: "Unknown word “{}”",
    WRONG_WORD: "“{}” may be the wrong word here",
    BROKEN_WORD: "“{}” should be one word",
    REPEATED_WORD: "“{}” is repeated",
    FORBIDDEN_WORD: "“{}” is a forbidden word",
    UNKNOWN_LANGUAGE: "The passage that begins “{}” is not checked: it seems to be in {}",
}
_LONGEST_QUOTE = 60


class Finding(NamedTuple):
    """Something to look at, from `start` to `end` in code points."""

    start: int
    end: int
    word: str
    code: str
    # Fixes that were settled in finding it. A misspelling's are ranked only when asked for.
    replacements: tuple[str, ...] = ()
    language: str = ""  # The name of a passage's language, where that has no pack.

    @property
    def message(self) -> str:
        quote = self.word[:_LONGEST_QUOTE] + "…" * (len(self.word) > _LONGEST_QUOTE)
        if self.code == WRONG_WORD and " " in self.word and " " not in "".join(self.replacements):
            return f"“{quote}” may be one word"
        return _MESSAGES[self.code].format(quote, self.language)

    def moved(self, distance: int) -> Finding:
        return Finding(self.start + distance, self.end + distance, *self[2:])


class Typo(NamedTuple):
    """A misspelled word in its place."""

    word: str
    before: str = ""  # The prose on each side.
    after: str = ""
    uses: Mapping[str, float] = {}  # Of each folded word in the document.


class Fix(NamedTuple):
    """Text to put in place of a finding, with its share of the probability of all its fixes."""

    text: str
    probability: float = 1.0
    channel_log_prob: float = 0.0  # Of typing the typo when this was meant.
    context_log_prob: float = 0.0  # Of this and the words after it, given those before.
    typo: str = ""

    @property
    def edits(self) -> list[str]:
        """What turned the fix into the typo, in words."""
        from foreword.text.alignment import align

        steps = align(self.text.lower(), self.typo.lower(), transpose=True).steps
        return [
            f"{kind} {' → '.join(filter(None, (source, target)))}"
            for kind, source, target, _ in steps
            if kind != "keep"
        ]
