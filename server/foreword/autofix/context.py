"""Judge from its surroundings whether a word is a whole word in running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from foreword.formats.prose import Prose
from foreword.spell.checking import LINE_END_HYPHEN
from foreword.text.spans import Kind
from foreword.text.tokens import BREAK, OBJECT, PAD, WORD, normal

_CONTEXT_LENGTH = 300
_NEARBY_WORD_COUNT = 6
_SENTENCE_END = rf"[.!?…](?!\w)|{BREAK}|\n[ \t]*\n"
_ENDS_WORD = re.compile(rf"\s|\Z|—|[.,;:!?)…]++(?![\w{OBJECT}(\[=/])")
# Signs that a line is code, a setting, a row of fields or a log record.
_DATA_SIGNS = re.compile(
    r"\S\t|\w ?= ?[\w\"']|\w[;|]\w|[^\W\d],\w|\d,[^\W\d]|^\d+[,;]|^\W*[\w-]+: ?\S+\s*$"
    r"|\d:\d\d:\d\d|\b(?:DEBUG|INFO|WARN|ERROR|FATAL)\b"
)
# Text that is aligned after the word, or a table's border. Two spaces may also follow a sentence.
_COLUMN_AFTER = re.compile(r"[|│┃║]|(?:\t|   |(?<![.!?:])  )\s*\S")
_ENCODED_LETTER = re.compile(f"([^{PAD}]){PAD}+")


@dataclass(frozen=True)
class Occurrence:
    """A word from `start` to `end` in a paragraph."""

    prose: Prose
    start: int
    end: int

    @cached_property
    def before(self) -> str:
        return self.prose.text[max(self.start - _CONTEXT_LENGTH, 0) : self.start]

    @cached_property
    def after(self) -> str:
        return self.prose.text[self.end : self.end + _CONTEXT_LENGTH]

    @property
    def line_parts(self) -> tuple[str, str]:
        """The text of its line before it, and that after it."""
        return self.before.rpartition("\n")[2], self.after.partition("\n")[0]

    @cached_property
    def sentence_words(self) -> tuple[list[str], list[str]]:
        """The words of its sentence before it, and those after it."""
        head, tail = (
            re.split(_SENTENCE_END, self.before)[-1],
            re.split(_SENTENCE_END, self.after)[0],
        )
        return list(map(normal, WORD.findall(head))), list(map(normal, WORD.findall(tail)))

    def is_whole_word(self) -> bool:
        """Tell that no markup, hyphen or symbol joins it to other text, or lies inside it."""
        text, left, right = self.prose.text, self.start, self.end
        if any(self.prose.kinds[left + 1 : right + 1]):
            return False
        while left and self._is_markup(left - 1):
            left -= 1
        while right < len(text) and self._is_markup(right):
            right += 1
        starts_word = not left or text[left - 1].isspace() or text[left - 1] in "(—"
        return (
            starts_word
            and not re.search(rf"\w\(\Z|[\w{PAD}](?:{LINE_END_HYPHEN}|{PAD}\s+)\Z", self.before)
            and bool(_ENDS_WORD.match(text, right))
            and not text[self.end - 1] == self.prose.source[self.end - 1] == PAD
        )

    def is_in_running_text(self) -> bool:
        """Tell that its line has a word beside it, and is no row of data."""
        head, tail = self.line_parts
        has_neighbour = re.search(rf"[^\W\d_][,;:)]?[ (]+\Z|{OBJECT},? +\Z", head) or re.match(
            rf",?[ (]+[\w{OBJECT}]", tail
        )
        is_last_of_sentence = not head.strip() and tail.startswith(".") and self.sentence_words[0]
        line = f"{head.rpartition(BREAK)[2]}word{tail.partition(BREAK)[0]}".strip()
        return bool(has_neighbour or is_last_of_sentence) and not _DATA_SIGNS.search(line)

    def is_emphasized(self) -> bool:
        """Tell whether markup encloses just this word."""
        return self._is_markup(self.start - 1) and self._is_markup(self.end)

    def get_nearby_words(self) -> list[str]:
        """Return the nearest words on its line, across sentences and table cells."""
        head, tail = self.line_parts
        return WORD.findall(head)[-_NEARBY_WORD_COUNT:] + WORD.findall(tail)[:_NEARBY_WORD_COUNT]

    def precedes_column(self) -> bool:
        """Tell whether a change of its length would move a border or aligned text."""
        rest = self.prose.source[self.end : self.end + _CONTEXT_LENGTH]
        return bool(_COLUMN_AFTER.search(re.split(r"[\r\n]", rest)[0]))

    def encode_letters(self, text: str) -> str:
        """Write the letters of `text` as the word's source does: `&auml;` or `\\"a` for ä."""
        return text.translate(dict(self._find_encoded_letters()))

    def _find_encoded_letters(self) -> Iterator[tuple[int, str]]:
        for match in _ENCODED_LETTER.finditer(self.prose.text, self.start, self.end):
            yield ord(match[1]), self.prose.source[match.start() : match.end()]

    def _is_markup(self, offset: int) -> bool:
        return self.prose.kinds[offset + 1 : offset + 2] == bytes([Kind.MARKUP])
