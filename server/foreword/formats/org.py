"""Org mode: blocks first, then inline markup."""

from foreword.formats import latex
from foreword.formats.lexer import (
    Match,
    Mode,
    Scan,
    around,
    enter,
    give_up,
    inside,
    title,
    until,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

# A heading ends any block, so one left open does not hide the rest of the file.
_HEADING = (r"\n\*+ ", give_up)
_CODE_BLOCK = until(r"\n[ \t]*#\+(?i:end_(?:src|example|export))", Kind.CODE, _HEADING)
_COMMENT_BLOCK = until(r"\n[ \t]*#\+(?i:end_comment)", Kind.BOUNDARY, _HEADING)
_DRAWER = until(r"\n[ \t]*:(?i:end):", Kind.BOUNDARY, _HEADING)
_ENVIRONMENT = until(r"\n[ \t]*\\end\{[\w*]+\}", Kind.CODE, _HEADING)


def _language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.set_language(match["language"])


_BLOCKS = Mode(
    Kind.PROSE,
    (r"\n[ \t]*+#\+(?i:begin_(?:src|example|export))", enter(_CODE_BLOCK, Kind.CODE)),
    (r"\n[ \t]*+#\+(?i:begin_comment)", enter(_COMMENT_BLOCK, Kind.BOUNDARY)),
    (r"\n[ \t]*+#\+(?i:language): *(?P<language>[a-z]{2}(?:-[A-Z]{2})?) *$", _language),
    (r"\n[ \t]*+#\+(?i:title|subtitle|caption|description):", title),
    (r"\n[ \t]*+#(?![^+ \n]).*", Kind.BOUNDARY),
    (r"\n[ \t]*+:(?i:properties|logbook): *$", enter(_DRAWER, Kind.BOUNDARY)),
    (r"\n[ \t]*+(?::[\w-]+: *$|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):.*)", Kind.BOUNDARY),
    (r"\n[ \t]*+:(?![^ \n]).*", Kind.CODE),
    (r"\n[ \t]*+\\begin\{[\w*]+\}", enter(_ENVIRONMENT, Kind.CODE)),
    (r"\n\*++(?= )(?: (?:TODO|DONE|NEXT|WAITING|CANCELL?ED)\b)?(?: \[#\w\])?", title),
    (r"\n[ \t]*+(?:[-+*]|\d+[.)])(?= )(?: \[[ X-]\])?", Kind.BOUNDARY),
    (r" :(?:[\w@#%]++:)++ *$", Kind.BOUNDARY),
)


# Org's markers open after a space or a bracket, and close before a space or punctuation.
_OPENS = r"(?<![^\s(\[{'\"-].)(?=\S)"
_CLOSES = r"(?![^\s.,;:!?')\]}\"-])"
_TARGET = r"\[\[[^\[\]]*+\]"
_INLINE = Mode(
    Kind.PROSE,
    (rf"(?P<verbatim>[=~]){_OPENS}[^\u2029]{{1,200}}?(?<=\S)(?P=verbatim){_CLOSES}", Kind.INLINE),
    (
        rf"/{_OPENS}(?P<emphasised>[^/\u2029~=\[]++)(?<=\S)/{_CLOSES}",
        around("emphasised", Kind.MARKUP),
    ),
    (rf"/{_OPENS}(?=\w+ )|\*+|_{_OPENS}|_{_CLOSES}", Kind.MARKUP),
    (rf"{_TARGET}\]|<<<?[^<>\n]*>>+|\{{\{{\{{[^{{}}]*\}}\}}\}}", Kind.INLINE),
    (rf"{_TARGET}\[|\]+|\[fn:[\w-]*[:\]]|@@\w+:[^@\n]*@@", Kind.MARKUP),
    (r"\[cite[/:][^\[\]]*\]|[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]*[>\]]", Kind.INLINE),
    (r"src_\w+(?:\[[^\[\]\n]*\])?\{(?:[^{}\n]|\{[^{}\n]*\})*+\}", Kind.INLINE),
    (r"call_[\w-]+(?:\[[^\[\]\n]*\])?\([^()\n]*\)|(?:cite\w?|ref|label|id):\S*\w", Kind.INLINE),
    *latex.MATH,
    (rf"\$(?=\S){inside('$')}(?<=\S)\$(?!\d)|\\[a-zA-Z]+(?:\{{[^{{}}\n]*\}})?", Kind.INLINE),
    (r"\||::(?= )", Kind.BOUNDARY),
    BARE_URL,
)

ORG = (_BLOCKS, _INLINE)
