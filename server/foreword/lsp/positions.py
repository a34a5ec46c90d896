"""Convert between code-point offsets and the client's lines and columns."""

from collections.abc import Iterable, Iterator

from foreword.formats.document import Document
from foreword.lsp.protocol import Json

# For each LSP position encoding, Python's codec and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, text: Document, encoding: str) -> None:
        self.text = text
        self._codec, self._unit_bytes = _CODECS[encoding]

    def offset(self, line: int, column: int) -> int:
        """A place past the end of a line or of the text means that end, as LSP specifies."""
        text = self.text
        if line >= text.line_count:
            return len(text)
        start = text.line_start(line)
        line_end = text.line_start(line + 1) if line + 1 < text.line_count else len(text)
        # A code point takes at least one unit, so the column lies within this head of the line.
        head = text.slice(start, min(start + column, line_end)).rstrip("\r\n")
        if not head.isascii():
            units = head.encode(self._codec)[: column * self._unit_bytes]
            head = units.decode(self._codec, "ignore")  # Half a character rounds down.
        return start + len(head)

    def ranges(self, spans: Iterable[tuple[int, int]]) -> Iterator[Json]:
        """Yield an LSP range for each span. Spans in rising order walk a long line only once."""
        known_line, known_offset, known_column = -1, 0, 0

        def position(offset: int) -> Json:
            nonlocal known_line, known_offset, known_column
            line, code_points = self.text.position(offset)
            if line != known_line or offset < known_offset:
                known_line, known_offset, known_column = line, offset - code_points, 0
            known_column += self._width(self.text.slice(known_offset, offset))
            known_offset = offset
            return {"line": line, "character": known_column}

        return ({"start": position(start), "end": position(end)} for start, end in spans)

    def _width(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec)) // self._unit_bytes
