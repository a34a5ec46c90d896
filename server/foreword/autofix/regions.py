"""Map which characters of a document an automatic fix may replace."""

import re
from bisect import bisect_left

from foreword.autofix.markup import find_protected_spans
from foreword.autofix.quotations import find_quotations
from foreword.formats import find_format
from foreword.formats.document import Document
from foreword.text.tokens import BREAK, WORD

_NAME = re.compile(r"[A-Z]?[a-z]++|[A-Z]++(?![a-z])")


class EditableRegions:
    """The result of reading one version of a document as a whole."""

    def __init__(self, document: Document) -> None:
        original = document.text
        # The settings may have strings and identifiers checked, but those are never prose.
        if (default_format := find_format(None, document.format.name)) is not document.format:
            document = Document(original, default_format)
        paragraphs = [document.prose(index) for index in range(len(document.paragraphs))]
        prose = "".join(paragraph.text for paragraph in paragraphs)
        # Parsers get neither a BOM nor a CR.
        self._removed = [match.start() for match in re.finditer(r"\A\ufeff|\r(?=\n)", original)]
        bounds = list(zip([-1, *self._removed], [*self._removed, len(original)], strict=True))
        source, prose = ("".join(text[a + 1 : b] for a, b in bounds) for text in (original, prose))
        source = source.replace("\r", "\n")
        # The folded words that are part of a name: an identifier, an address, an anchor.
        self.name_parts = _find_name_parts(source, prose)
        spans: list[tuple[int, int]] = []
        if document.format.is_code:
            from foreword.autofix.source_code import find_data_spans, mask_code

            spans += find_data_spans(source, document.format.name)
            source = mask_code(source, document.format.name)
        self._source, self._prose = source, prose
        self._is_protected = bytearray(len(source))
        # A quotation in a comment ends with that comment.
        passages = re.finditer(f"[^{BREAK}]+" if document.format.is_code else "(?s).+", prose)
        spans += (span for passage in passages for span in find_quotations(prose, *passage.span()))
        spans += find_protected_spans(source, document.format.name)
        for start, end in spans:
            self._is_protected[start:end] = b"\1" * (end - start)

    def contains_span(self, start: int, end: int) -> bool:
        """Tell whether the word from `start` to `end` in the document is all editable."""
        start, end = (offset - bisect_left(self._removed, offset) for offset in (start, end))
        is_prose = self._prose[start].isalpha() and not self._source[start:end].isspace()
        return is_prose and 1 not in self._is_protected[start:end]


def _find_name_parts(source: str, prose: str) -> set[str]:
    """Return the words outside `prose`, but for those between spaces, which are in sentences."""
    return {
        part.lower()
        for word in WORD.finditer(source)
        if not prose[word.start()].isalpha()
        and not re.fullmatch(r" [^ ]+[ .,!?]", source[word.start() - 1 : word.end() + 1])
        for part in _NAME.findall(word[0])
    }
