"""Things that stand for a word in prose of any format: addresses, paths, hashes, identifiers.

Nearly all of a text holds none, so one quick pattern looks for a telling character, and
the full rules run only on the unbroken run of characters around it.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from foreword.text.spans import Kind, Span
from foreword.text.tokens import BREAK, OBJECT

# A run this long with a telling character in it is data, whatever else it looks like.
_MAX_RUN = 120

_TELLING = re.compile(
    r"[A-Z0-9_/\\@=$%#<{(\[.:\ufffc-](?:(?<=[A-Za-z][A-Z])(?:(?<=[a-z].)|[a-z]{2})"
    r"|(?<=[^\W\d]\d)|(?<=[_/\\@=$%#<{])|(?<=[.:\ufffc])['’]?[^\W\d]|(?<=\w[(\[])"
    r"|(?<=\W-)[-a-zA-Z]|(?<=-)(?:>|\d+\.\d))\S*"
)

_PATH_PART = r"[\w.~$%+*{}<>@-]"
_OBJECTS = (
    # An ending belongs to the inline code before it: `Foo`s, $n$th.
    r"\ufffc++(?:['’]?[a-z]{1,4}\b)?",
    r"(?:[a-zA-Z][\w+]*+://|www\.|(?:mailto|data|urn|doi|tel|news|file|arXiv):(?=\S))\S*[\w/=#]",
    # A TeX command with a key for its argument, as Pandoc and Doxygen allow.
    r"\\[a-zA-Z]++\*?(?:\[[^\[\]]*+\])?\{[^{}]*+\}",
    # Addresses, handles, tags, variables and placeholders.
    r"[\w.+'%-]*+@\w(?:[\w.:/-]*\w)?",
    r"[#$%][^\W\d][\w-]*+|[$%]?\{[^{}]*\}|%\(\w+\)\w|</?[a-zA-Z][\w:.-]*/?>",
    r"[0-9a-fA-F]{4,}(?:[-:][0-9a-fA-F]{4,}){2,}\b",
    # Command-line options; a dash before a capitalised word is a line of dialogue.
    r"(?<![^(\[\"'`|])(?:--[a-z][\w-]*+(?:=\S*\w)?|-(?:[a-z]|[A-Z](?![a-z]))[\w-]*+)",
    # Paths. One slash between two words is "and/or".
    rf"(?:[A-Za-z]:)?{_PATH_PART}*+(?:\\+{_PATH_PART}*[\w*])+",
    rf"(?<![\w)\]])(?:~\w*|\.\.?)?(?:/+{_PATH_PART}*[\w*}}>])+",
    rf"[\w.-]++(?:(?:/{_PATH_PART}*[\w*}}>]){{2,}}|/(?![^\W_])|/[\w-]*[._]\w(?:[\w.-]*\w)?)",
    # A package and its version.
    r"[\w.]++-v?\d+\.\d(?:[\w.+-]*\w)?",
    # Files, hosts and dotted names, but not abbreviations such as e.g. and f.eks.
    r"(?![^\W\d]{1,2}(?:\.[^\W\d]{1,4})+\.(?!\w)|[^\W\d]{1,2}(?:\.[^\W\d]{1,2})+\b(?![./]\w))"
    r"(?=[\w-]*[^\W\d]|[\w-]+\.[a-z])[\w-]++(?:(?:\.|::|->)[^\W\d][\w-]*+)+(?:/\S*\w)?",
    r"(?<![\w.)\]\"'’”!?])\.[a-z]\w*+(?:[./-]\w+)*",
    # Calls, subscripts and assignments, but not "word(s)" or "word[12]".
    r"\w++(?=\((?!e?s\)|[A-Z][a-z])|\[[\]a-z'\"])(?:[(\[][\w.*'\"-]*+)?",
    r"\w[\w-]*+=(?:\S*\w)?",
    # snake_case, __dunder__, camelCase, OSError, x86, v2.10.
    r"_*+[^\W_]++_++[^\W_]\w*+|__\w+",
    r"(?=\w*?(?:[a-z][A-Z]|[A-Z]{3}[a-z]{2}|[^\W\d_]\d))\w++(?:\.\d+)*(?:['’]s\b)?",
)


@cache
def _objects() -> re.Pattern[str]:
    # No object starts inside a word, which also keeps the search from being quadratic.
    return re.compile(rf"(?!(?<=\w)\w)(?:{'|'.join(_OBJECTS)})")


def find_objects(text: str) -> Iterator[Span]:
    """Yield the spans of `text` that stand for a word without being one."""
    done = 0
    for telling in _TELLING.finditer(text):
        at, end = telling.span()
        start = max(done, *(text.rfind(gap, done, at) + 1 for gap in (" ", "\n", "\t", BREAK)))
        done = end
        run = text[start:end]
        if len(run) > _MAX_RUN and OBJECT not in run:
            yield start, end, Kind.INLINE
        else:
            for first, last in _spans_in(run):
                yield start + first, start + last, Kind.INLINE


@lru_cache(maxsize=256)  # A paragraph is scanned anew at each key.
def _spans_in(run: str) -> list[tuple[int, int]]:
    return [match.span() for match in _objects().finditer(run)]
