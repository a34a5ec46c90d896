"""Confirm with a second parser where the comments and docstrings of a program are.

Foreword's scanner must resume at any paragraph, so it approximates each grammar. Pygments and
Python's own parser read the whole file, and an automatic fix needs both opinions.
"""

import ast
import re
import warnings
from collections.abc import Iterator

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, is_token_subtype

_LEXER_NAMES = {
    "jsonc": "json",
    "shellscript": "bash",
    "vb": "vbnet",
    "conf": "ini",
    "scss": "less",
}
# Programs that read these disagree on whether a comment may follow a value.
_FULL_LINE_COMMENT_FORMATS = ("conf", "ini", "dockerfile", "makefile")
_PROGRAM_TEXT = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
# Text between JSX tags.
_JSX_TEXT = r"(?<=[\w\"'}/<])>[^<>{};]*+(?=<[/\w])"
_DATA_SECTION = r"^__(?:DATA|END)__$.*"
# Data in which both parsers would find comments.
_DATA_PATTERNS = {
    "sql": r"(?P<tag>\$\w*+\$).*?(?:(?P=tag)|\Z)",
    "javascript": _JSX_TEXT,
    "typescript": _JSX_TEXT,
    "perl": _DATA_SECTION,
    "ruby": _DATA_SECTION,
    "makefile": r"^(?:(?:export|override) )*define .*?(?:^endef|\Z)",
}
_DOCUMENTED_NODES = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def mask_code(source: str, format_name: str) -> str:
    """Return `source` with a space for each character outside comments and docstrings."""
    lexer = get_lexer_by_name(_LEXER_NAMES.get(format_name, format_name))
    docstring_lines = _find_docstring_lines(source) if format_name == "python" else None
    allows_trailing = format_name not in _FULL_LINE_COMMENT_FORMATS
    pieces, line, follows_code = [], 1, False
    for _, token, text in lexer.get_tokens_unprocessed(source + "\n"):
        if is_token_subtype(token, String.Doc):
            is_kept = docstring_lines is None or line in docstring_lines
        else:
            is_kept = is_token_subtype(token, Comment) and token not in _PROGRAM_TEXT
            is_kept &= allows_trailing or not follows_code
        pieces.append(text if is_kept else "\n".join(" " * len(part) for part in text.split("\n")))
        line += text.count("\n")
        follows_code = bool(text.rpartition("\n")[2].strip()) or (follows_code and "\n" not in text)
    masked = "".join(pieces)[:-1]
    # A lexer that drops or repeats text gives no usable offsets.
    return masked if len(masked) == len(source) else re.sub(".", " ", source)


def find_data_spans(source: str, format_name: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of unmasked `source` that are data, whatever they look like."""
    if pattern := _DATA_PATTERNS.get(format_name):
        yield from (match.span() for match in re.finditer(pattern, source, re.M | re.S))


def _find_docstring_lines(source: str) -> set[int]:
    """Return the lines, from 1, on which a docstring starts; none if `source` is invalid."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return set()
    return {
        node.body[0].lineno
        for node in ast.walk(module)
        if isinstance(node, _DOCUMENTED_NODES) and ast.get_docstring(node, clean=False)
    }
