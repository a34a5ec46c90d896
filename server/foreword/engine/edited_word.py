"""Track the word that a run of edits is changing, so that completion can tell old text from new."""

from foreword.formats.document import Document
from foreword.text.tokens import LONGEST_WORD, WORD


class EditedWord:
    """The text that the last edited word had before its first edit.

    The word is identified by its end, counted from the document's end. Typing before or within
    the word keeps that distance, and so does a diff that reports "h" before "hotel" as "h|h|otel".
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._end_distance: int | None = None
        self._original = ""

    def record_edit(self, start: int, end: int, text: str) -> None:
        """Call before the document's range `start` to `end` is replaced with `text`."""
        base = max(end - LONGEST_WORD, 0)
        excerpt, index = self._document.slice(base, end + LONGEST_WORD), end - base
        word = next((word for word in WORD.finditer(excerpt) if word.end() >= index), None)
        if word is None or word.start() > index:
            self._end_distance = None
            return
        end_distance = len(self._document) - base - word.end()
        if end_distance != self._end_distance:
            self._end_distance, self._original = end_distance, word[0]
        edited_head = excerpt[: max(start - base, 0)] + text
        if word.end() == index and not edited_head.endswith(self._original):
            self._end_distance = None

    def get_original(self, word_end: int) -> str:
        """Return the original text of the word that ends at `word_end`, or "" if unknown."""
        return self._original if len(self._document) - word_end == self._end_distance else ""
