"""Cut a text into paragraphs: the pieces that are scanned, checked and cached together.

Invariant: where a paragraph ends depends only on where it starts and on the text from there
to `MAX_LENGTH` characters on, or to its end if that is further. So after an edit, cutting
can resume a little before it, and stop as soon as it meets an old cut.
"""

import re

# Short paragraphs are grouped, since each one costs the engine a few NumPy calls.
# Any longer one always ends in a cut, where cutting falls back into step after an edit.
MIN_LENGTH = 80
MAX_LENGTH = 4096
_FORCED_LENGTH = 768

# Two patterns, as `re` finds a leading literal several times faster than a character class.
_BLANK_LINES = (re.compile(r"\n[ \t]*\r?\n"), re.compile(r"\r[ \t]*\r"))
# Where to cut when no blank line is near, best first. Few texts need more than the first,
# so they are compiled on use.
_FORCED_CUTS = (
    r"[.!?;}>][ \t]*[\r\n]",
    r"[\r\n]",
    r"[.!?] (?=[^\W\da-z])",
    r"[.!?;,] ",
    r"\s",
    r"[>;,。]",
)


def paragraph_end(text: str, start: int) -> int:
    """Return where the paragraph that begins at `start` ends."""
    limit = start + MAX_LENGTH
    for blank_line in _BLANK_LINES:
        if match := blank_line.search(text, start + MIN_LENGTH, limit):
            return _after_line_end(text, match.end())
    if limit >= len(text):
        return len(text)
    for cut in _FORCED_CUTS:
        if match := re.compile(cut).search(text, start + _FORCED_LENGTH, limit):
            return _after_line_end(text, match.end())
    # An unbroken run is never cut, but gets a paragraph to itself.
    if match := re.compile(r"(?s).*\s").match(text, start, start + _FORCED_LENGTH):
        return _after_line_end(text, match.end())
    match = re.compile(r"[\s>;,。]").search(text, limit)
    return _after_line_end(text, match.end()) if match else len(text)


def is_closed(paragraph: str) -> bool:
    """Tell whether the best kind of cut ends a paragraph: no later edit moves it, or one before."""
    return bool(_BLANK_LINES[0].search(paragraph, MIN_LENGTH, MAX_LENGTH))


def _after_line_end(text: str, cut: int) -> int:
    return cut + 1 if text.startswith("\r\n", cut - 1) else cut
