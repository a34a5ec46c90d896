"""reStructuredText, with Sphinx's roles and directives: blocks first, then inline markup."""

import re

from foreword.formats.lexer import (
    BLANK_LINE,
    END,
    REST,
    Match,
    Mode,
    Rule,
    Scan,
    enter,
    give_up,
    indented,
    inside,
    title,
    width,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

# Any other directive's body is taken for prose.
_CODE_DIRECTIVES = (
    r".*code.*|math|raw|highlight|.*include|toctree|doctest|test\w+|(?:di)?graph\w*|autosummary"
    r"|productionlist|parsed-literal|mermaid|ipython|jupyter.*|plot|uml|tikz|meta|prompt|console"
    r"|program-output|command-output|grammar-snippet|bibliography|role|index"
)
# Directives whose argument is prose too.
_TITLED_DIRECTIVES = (
    "note|tip|hint|important|warning|caution|attention|danger|error|admonition|seealso|todo"
    "|version.*|deprecated|.*table|topic|sidebar|rubric|contents|replace|centered|impl-detail"
    "|dropdown|tab|tab-item|.*card|epigraph"
)
_PROSE_ROLES = ("emphasis", "strong", "dfn", "guilabel", "menuselection", "title", "t")

_CODE_BLOCK = indented(Kind.CODE)
_COMMENT = indented(Kind.BOUNDARY)


def _indent(scan: Scan, offset: int) -> int:
    """Return the indent of the text on the line of `offset`, after any bullet or dots."""
    margin = re.match(
        r"[ \t]*(?:(?:[-*+]|\.\.|\(?(?:[\d#]+|[a-z])[.)]) +)?", scan.line_before(offset)
    )
    return width(margin[0]) if margin else 0


def _literal_block(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    scan.push(_CODE_BLOCK, indent=_indent(scan, match.start()))


LITERAL_BLOCK: Rule = (r"::[ \t]*+$", _literal_block)
_OPTIONS = Mode(
    Kind.PROSE,
    (r"\n[ \t]+:(?:alt|caption|synopsis):", title),
    (rf"\n[ \t]+:[\w-]+:(?![^ \n]){REST}", Kind.BOUNDARY),
    LITERAL_BLOCK,
    (r"\n(?!\Z)|\u2029", give_up),
)


def _directive(scan: Scan, match: Match) -> None:
    name = match["directive"].lower()
    if re.fullmatch(_CODE_DIRECTIVES, name):
        scan.mark(match.end(), Kind.CODE)
        scan.push(_CODE_BLOCK, indent=_indent(scan, match.start()))
    elif re.fullmatch(_TITLED_DIRECTIVES, name):
        scan.mark(match.end("directive") + 2, Kind.BOUNDARY)
    else:
        scan.mark(match.end(), Kind.CODE)
    scan.push(_OPTIONS)


def _comment(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.push(_COMMENT, indent=_indent(scan, match.start()))


def _bullet(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    if re.compile(r" \.\. ").match(scan.text, match.end()):
        scan.mark(match.end() + 1, Kind.PROSE)
        scan.apply(_LINE_START)


DOCTEST = Mode(Kind.CODE, (rf"{BLANK_LINE}|\u2029", give_up))
# Docstrings use these too.
LINE_STARTS: tuple[Rule, ...] = (
    (rf"\.\. +(?:\|[^|\n]+\| +)?(?P<directive>[\w:.-]+?) ?::(?![^ \n]){REST}", _directive),
    (r"\.\. +\[[^\[\]\s]+\]", Kind.BOUNDARY),
    (r"\.\.(?![^ \n])|__ ", _comment),
    (r">>>(?![^ \n])", enter(DOCTEST, Kind.CODE)),
    (rf":(?:[rv]|var)?type\b[^:\n]*:{REST}|:(?:[Aa]uthors?|meta \w+):{REST}", Kind.BOUNDARY),
    (r":[^\s:`][^:`\n]*:(?![^ \n])", Kind.BOUNDARY),
    (rf"[-=~^\"'`#*+_.:|]{{3}}[-=~^\"'`#*+_.:| ]*+{END}", Kind.BOUNDARY),
    (r"(?:[-*+•|]|\(?(?:\d+|#|[a-z]|[ivx]+)[.)])(?= )", _bullet),
)
_LINE_START = Mode(Kind.PROSE, *LINE_STARTS)


def _line(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.PROSE)
    scan.apply(_LINE_START)


def _interpreted(scan: Scan, match: Match) -> None:
    """Take `text`, whose role and ending tell whether it is prose."""
    text, start = match["interpreted"], match.start("interpreted")
    target = text.rfind("<") if text.endswith(">") else -1
    if target > 0 and text[target - 1].isspace():
        end = start + target
    elif target < 0 and (match["role"] in _PROSE_ROLES or (match["link"] and " " in text)):
        end = match.end("interpreted")
    else:
        scan.mark(match.end(), Kind.INLINE)
        return
    scan.mark(start, Kind.MARKUP)
    scan.mark(end, Kind.PROSE)
    scan.mark(match.end(), Kind.MARKUP)


INTERPRETED: Rule = (
    rf"(?::(?<!\w:)(?P<role>[\w:.+-]{{1,40}}):|(?<![\w`]))`(?P<interpreted>(?=[^`\s]){inside('`')})`"
    r"(?P<link>__?)?(?::[\w-]+:)?",
    _interpreted,
)
_INLINE = Mode(
    Kind.PROSE,
    (rf"``(?=\S){inside('`')}(?:`(?!`){inside('`')}){{0,20}}+``+", Kind.INLINE),
    INTERPRETED,
    BARE_URL,
    (r":(?<!\w:)[\w:.+-]{1,40}:(?=`)", Kind.MARKUP),
    (r"\[[\w#*.-]+\]_", Kind.MARKUP),
    (r"\|[^\s|][^|\n]*(?<=\S)\|_{0,2}|(?<![\w.-])[^\W_][\w.-]*+(?<=_)", Kind.INLINE),
    (r"\|(?!\S)", Kind.BOUNDARY),
    (r"\\ |\\(?=\W)|\*+", Kind.MARKUP),
)

RST = (Mode(Kind.PROSE, (r"\n[ \t]*+(?=[^\w\s]|__ |\w{1,4}[.)] )", _line), LITERAL_BLOCK), _INLINE)
