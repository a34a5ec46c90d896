"""A paragraph as the checker and the predictor see it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

from foreword.text.spans import Kind
from foreword.text.tokens import OBJECT

_CODE_KINDS = (Kind.INLINE, Kind.CODE, Kind.STRING)
_OBJECT = re.compile(f"{OBJECT}{OBJECT}*")  # `re` finds a leading literal quickly.
_MIXED_CASE = re.compile(r"[a-zA-Z]*?(?:[a-z][A-Z]|[A-Z]{3}[a-z])[a-zA-Z]*+(?:['’]s)?")


@dataclass(eq=False)
class Prose:
    """A paragraph's prose. Compared and hashed by identity, so that others can cache by it."""

    source: str
    # The source with all that is not prose overwritten, so of the same length.
    text: str
    # The Kind of the character before each offset; empty if all is prose.
    kinds: bytes = b""
    # (start, end, tag) where markup or a directive names the language.
    languages: tuple[tuple[int, int, str], ...] = ()
    allowed_words: frozenset[str] = frozenset()
    disables_file: bool = False
    is_code: bool = False
    # Whether the user asked for the parts of identifiers to be checked.
    checks_identifiers: bool = False

    def says_the_same(self, other: Prose) -> bool:
        return all(getattr(self, f.name) == getattr(other, f.name) for f in fields(self))

    def is_prose(self, offset: int) -> bool:
        """Tell whether words may be offered with the cursor at `offset`."""
        return not self.kinds or self.kinds[offset] <= Kind.JOINT

    def in_code(self, offset: int) -> bool:
        """Tell whether the cursor at `offset` is in code, a string or inline code."""
        return bool(self.kinds) and self.kinds[offset] in _CODE_KINDS

    @cached_property
    def code_words(self) -> frozenset[str]:
        """The folded words within its code, addresses and the like."""
        return self._find(r"[^\W\d_]{2,}", Kind.INLINE, Kind.CODE)

    @cached_property
    def identifiers(self) -> frozenset[str]:
        """The folded identifiers of a program, which its comments may mention."""
        if not self.is_code or self.checks_identifiers:
            return frozenset()
        return self._find(r"[^\W\d_]\w*[^\W_]", Kind.CODE)

    def mixed_case_words(self) -> Iterator[tuple[int, int]]:
        """Yield the span of each word that is hidden only for having a capital within it."""
        spans = (masked.span() for masked in _OBJECT.finditer(self.text))
        return (span for span in spans if _MIXED_CASE.fullmatch(self.source, *span))

    def identifier_parts(self) -> Iterator[tuple[int, int]]:
        """Yield the span of each word within the identifiers of its code, if asked for."""
        if self.checks_identifiers:
            part = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+")
            for start, end in self._runs(Kind.CODE):
                yield from (match.span() for match in part.finditer(self.source, start, end))

    def _find(self, pattern: str, *kinds: Kind) -> frozenset[str]:
        code = " ".join(self.source[start:end] for start, end in self._runs(*kinds))
        return frozenset(re.findall(pattern, code.lower()))

    def _runs(self, *kinds: Kind) -> Iterator[tuple[int, int]]:
        for run in re.compile(b"[%s]+" % bytes(kinds)).finditer(self.kinds, 1):
            yield run.start() - 1, run.end() - 1
