"""Lines as the Language Server Protocol counts them: ended by LF, CRLF or CR, and nothing else."""

import re

LINE_END = re.compile(r"\r\n?|\n")


def count_line_ends(text: str) -> int:
    if "\r" not in text:
        return text.count("\n")
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def first_line_end(text: str) -> str:
    """Return the kind of line end to use in what is added to a text."""
    return match[0] if (match := LINE_END.search(text)) else "\n"


def line_starts(text: str) -> list[int]:
    """Return the offset after each line end."""
    return [match.end() for match in LINE_END.finditer(text)]
