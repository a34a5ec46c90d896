"""A format: the passes that turn a paragraph into its prose.

Each pass sees the mask that the one before it left. So a markup language finds its blocks
first and its inline markup second, and a programming language finds its comments first and
the markup inside them second. Objects and directives, which all formats share, come last.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from foreword.formats.cutting import MAX_LENGTH
from foreword.formats.directives import Standing, read_directives
from foreword.formats.lexer import Frame, Mode, Scan, Stack
from foreword.formats.objects import find_objects
from foreword.formats.prose import Prose
from foreword.text.spans import Kind, Span, mask
from foreword.text.tokens import BREAK, OBJECT, PAD

_BOM = "\ufeff"
_RUN_EDGE = 300
_FILLS = (BREAK, OBJECT, PAD)
# Past this many kinds of unclosed construct, a closer is no longer looked for in later paragraphs.
_MAX_UNCLOSED = 8


class State(NamedTuple):
    """All that a paragraph inherits from the text before it."""

    stacks: tuple[Stack, ...] | None = None  # One for each pass; None at the start of the text.
    starts_line: bool = True
    standing: Standing = Standing()
    is_too_deep: bool = False  # Nesting has passed the limit, so code may be taken for prose.
    unclosed: frozenset[Frame] = frozenset()  # Constructs for which the text has no closer left.


@dataclass(frozen=True)
class Format:
    name: str
    passes: tuple[Mode, ...] = ()
    # How a comment is written, with {} for its text.
    comment_template: str = "{}"
    is_code: bool = False
    checks_identifiers: bool = False
    # The file's name or language id leaves open whether it holds prose or data.
    may_be_data: bool = False

    def comment(self, text: str) -> str:
        return self.comment_template.replace("{}", text)

    def scan(
        self, source: str, state: State, has_closer: Callable[[Stack], bool] = lambda _: True
    ) -> tuple[Prose, State]:
        """Return a paragraph's prose, and the state that the next one inherits.

        `has_closer` tells whether later paragraphs close some frames that this one leaves open.
        """
        is_first = state.stacks is None
        # Passes see one character before the source (see lexer.py), and neither a BOM nor a CR.
        has_bom = is_first and source.startswith(_BOM)
        plain = ("\n" if state.starts_line else " ") + source[has_bom:]
        removed = [0] * has_bom
        if "\r" in source:
            removed += [match.start() for match in re.finditer("\r\n", source)]
            plain = plain[0] + plain[1:].replace("\r\n", "\n").replace("\r", "\n")
        canvas = _Canvas(plain)
        if len(plain) > 2 * MAX_LENGTH:
            # Only an unbroken run is this long. It is data, and no rule need look inside it.
            canvas.paint([(_RUN_EDGE, len(plain) - _RUN_EDGE, Kind.INLINE)])
        stacks: list[Stack] = []
        languages = []
        is_too_deep, unclosed = state.is_too_deep, state.unclosed
        for stack in state.stacks or [(Frame(mode),) for mode in self.passes]:
            scan = Scan(canvas.text, stack, is_first=is_first)
            # A construct within a comment ends with that comment.
            while not (self.is_code and stacks) and (pending := scan.find_pending_frames()):
                if pending[0] not in unclosed and len(unclosed) < _MAX_UNCLOSED:
                    if has_closer(pending):
                        break
                    unclosed |= {pending[0]}
                scan.recover_from(pending)
            canvas.paint(scan.stops)
            canvas.paint(scan.spans)
            stacks.append(tuple(scan.stack))
            languages.append(scan.languages)
            is_too_deep |= scan.is_too_deep
        directives = read_directives(plain, state.standing, canvas.in_code)
        canvas.paint(list(find_objects(canvas.text)))
        if directives:
            canvas.paint(directives.spans())
            languages.append(directives.languages)

        # Where in the plain text each removed character stood.
        gaps = [offset - count + 1 for count, offset in enumerate(removed)]
        canvas.widen(gaps)
        prose = Prose(
            source,
            canvas.text[1:],
            bytes(canvas.kinds),
            _language_spans(languages, gaps, len(source)),
            frozenset(directives.allowed_words if directives else ()),
            bool(directives and directives.disables_file),
            self.is_code,
            self.checks_identifiers,
        )
        standing = directives.standing if directives else state.standing
        return prose, State(tuple(stacks), plain.endswith("\n"), standing, is_too_deep, unclosed)


class _Canvas:
    """A text being masked, and the kind of each of its characters."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.kinds = bytearray()

    def paint(self, spans: list[Span]) -> None:
        if not spans:
            return
        self.text = mask(self.text, spans)
        self.kinds = kinds = self.kinds or bytearray(len(self.text))
        for start, end, kind in spans:
            if not isinstance(kind, str):
                kinds[start:end] = kind.to_bytes() * (end - start)

    def widen(self, gaps: list[int]) -> None:
        """Put back a character before each of `gaps`: a space, or more of what hides it."""
        if not gaps:
            return
        bounds = list(pairwise([0, *gaps, len(self.text)]))
        text, kinds = self.text, self.kinds
        fills = ["", *(text[at] if text[at : at + 1] in _FILLS else " " for at in gaps)]
        self.text = "".join(fill + text[a:b] for fill, (a, b) in zip(fills, bounds, strict=True))
        self.kinds = bytearray().join(kinds[max(a - 1, 0) : b] for a, b in bounds)

    def in_code(self, offset: int) -> bool:
        return bool(self.kinds) and self.kinds[offset] >= Kind.INLINE


def _language_spans(
    layers: list[list[tuple[int, str]]], gaps: list[int], length: int
) -> tuple[tuple[int, int, str], ...]:
    """Merge each layer's changes of language into spans, a later layer overriding an earlier."""
    if not any(tag for changes in layers for _, tag in changes):
        return ()
    changes = sorted(
        ((offset, layer, tag) for layer, found in enumerate(layers) for offset, tag in found),
        key=lambda change: change[0],
    )
    starts = [max(offset + bisect_left(gaps, offset) - 1, 0) for offset, _, _ in changes]
    current = [""] * len(layers)
    spans = []
    for (_, layer, tag), start, end in zip(changes, starts, [*starts[1:], length], strict=True):
        current[layer] = tag
        if end > start and (named := next(filter(None, reversed(current)), "")):
            spans.append((start, end, named))
    return tuple(spans)
