"""AsciiDoc: blocks first, then inline markup."""

from foreword.formats import html, markdown
from foreword.formats.lexer import (
    BLANK_LINE,
    Match,
    Mode,
    Scan,
    around,
    enter,
    give_up,
    inside,
    leave,
    leave_if_closer,
    title,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

_DELIMITER = r"\n(?P<closer>-{4,}|\.{4,}|\+{4,}|/{4,}|--) *$"
_LISTING = Mode(Kind.CODE, (_DELIMITER, leave_if_closer), recovery=BLANK_LINE)
_COMMENT = Mode(Kind.BOUNDARY, (_DELIMITER, leave_if_closer), recovery=BLANK_LINE)
_LITERAL_PARAGRAPH = Mode(Kind.CODE, (BLANK_LINE, give_up))
# What is indented after a term is its description, even after a blank line.
_AFTER_TERM = Mode(Kind.PROSE, (r"\n(?=\S)", give_up), (r"\n[ \t]++(?=\S)", leave(Kind.PROSE)))


def _delimited(scan: Scan, match: Match) -> None:
    above = scan.line_before(match.start()).rstrip()
    # The older style of heading is underlined, to within a character of its length.
    if above[:1].isalnum() and above[-1] != ":" and abs(len(above) - len(match["delimiter"])) <= 1:
        scan.mark(match.end(), Kind.BOUNDARY)
        return
    mode = _COMMENT if match["delimiter"].startswith("/") else _LISTING
    scan.mark(match.end(), mode.gap)
    scan.push(mode, match["delimiter"])


def _styled_as_code(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    if match["open_block"]:
        scan.push(_LISTING, "--")
    elif not scan.text.startswith(("\n--", "\n.", "\n++", "\n```", "\n["), match.end()):
        scan.push(_LITERAL_PARAGRAPH)


def _indented(scan: Scan, match: Match) -> None:
    if scan.line_before(match.start()).strip() in ("", "+"):
        scan.mark(match.end(), Kind.CODE)
        scan.push(_LITERAL_PARAGRAPH)


def _language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.set_language(match["language"].replace("_", "-"))


_BLOCKS = Mode(
    Kind.PROSE,
    (r"\n(?P<delimiter>-{4,}|\.{4,}|\+{4,}|/{4,}) *$", _delimited),
    (r"\n" + markdown.FENCE[0], markdown.FENCE[1]),
    (r"\n//.*", Kind.BOUNDARY),
    (r"\n:lang: +(?P<language>[a-z]{2}[\w-]*) *$", _language),
    (r"\n:description:|\n[=#]{1,6}(?= )|\n\.(?=[^\s.])", title),
    (r"\n:!?[\w-]+!?:(?![^ \n])(?:.*\\\n)*+.*", Kind.BOUNDARY),
    (
        r"\n\[(?:source|listing|literal|stem|\w+math|pass|plantuml|mermaid|comment|,)[^\n]*\] *$"
        r"(?P<open_block>\n-- *$)?",
        _styled_as_code,
    ),
    (r"\n\[[^\n]*\] *$", Kind.BOUNDARY),
    (
        r"\nimage::[^\s\[]+\[(?:alt=)?(?P<alt>\"[^\"\n]*\"|[^\[\],=\n]*(?=[,\]]))?.*",
        around("alt", Kind.BOUNDARY),
    ),
    (r"\n[a-z]+::[^\s\[]*\[.*", Kind.CODE),
    (r"\n(?:[=*_]{4,}|--|\+|[|,:!]={3,}|'''|<<<) *$", Kind.BOUNDARY),
    (r"\n(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):", Kind.BOUNDARY),
    (r"\n[ \t]*+(?:[*.]{1,5}|-|\d+\.|<[\d.]+>)(?= )(?: \[[ x*]\])?", Kind.BOUNDARY),
    (r"\n[ \t]++(?=\S)", _indented),
    (r"\n(?<=::\n)(?=\n)", enter(_AFTER_TERM, Kind.PROSE)),
)

_BRACKETED = inside(r"\[\]")
_INLINE = Mode(
    Kind.PROSE,
    (r"\"`|`\"(?!\w)|'`|`'", Kind.MARKUP),
    (rf"``{inside('`')}``|`(?=\S){inside('`')}`", Kind.INLINE),
    (rf"\+(?<![\w+]\+)\+{{0,2}}+(?=\S){inside('+')}(?<=\S)\++(?!\w)", Kind.INLINE),
    (r"footnote:[\w-]*\[", Kind.BOUNDARY),
    (r"\b(?:xref|link|image|mailto|https?):[^\s\[]{1,500}+\[(?!\])", Kind.MARKUP),
    (r"\b(?:xref|link|image):[^\s\[]+", Kind.INLINE),
    # Any other macro: there is `kbd` and `stem`, and a project may define its own.
    (rf"\b[a-z]++:[^\s\[:]{{0,500}}+\[{_BRACKETED}\]", Kind.INLINE),
    (r"<<[^\s<>,]+,", Kind.MARKUP),
    (r"<<[^<>\n]*>>|\{[\w:-]+\}", Kind.INLINE),
    (r"\[\[\[?[^\[\]\n]*\]\]+|\[[.#%]?[\w.#%-]+\](?=[#*_`])|\(\(\([^()]*\)\)\)", Kind.MARKUP),
    (r",? ?(?:window|role|width|height|align)=[^\[\],\n]*|\^?\]|>>", Kind.MARKUP),
    (r"(?<!\S)[\d.+*<>^]{0,8}[adehlms]?\||\||::+(?!\S)", Kind.BOUNDARY),
    (r"[*#^~]+|_(?<!\w_)_*+|_++(?!\w)", Kind.MARKUP),
    BARE_URL,
    html.ENTITY,
)

ASCIIDOC = (_BLOCKS, _INLINE)
