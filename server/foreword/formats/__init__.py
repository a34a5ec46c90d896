"""Where the prose is in a file. Start reading at format.py, then lexer.py."""

from foreword.formats.format import Format
from foreword.formats.registry import find_format, known_format

__all__ = ["Format", "find_format", "known_format"]
