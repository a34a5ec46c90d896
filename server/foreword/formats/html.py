"""HTML and XML, and the tags and entities that other formats borrow."""

from foreword.formats.lexer import (
    BLANK_LINE,
    Match,
    Mode,
    Rule,
    Scan,
    enter,
    give_up,
    inside,
    leave,
    leave_if_closer,
    nest,
    until,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

# Elements that a sentence runs through; DocBook's and DITA's are among them.
INLINE_ELEMENTS = frozenset(
    """a abbr b bdi bdo big cite data del dfn em font i ins mark q s small span strike strong sub
    sup time u wbr emphasis link quote ulink xref ph uicontrol""".split()
)
_INLINE_CODE = frozenset(
    """c code kbd samp tt var math literal command filename function varname parameter
    userinput computeroutput classname constant envar replaceable codeph filepath""".split()
)
_BLOCK_CODE = frozenset("pre script style svg programlisting screen synopsis codeblock".split())
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# Elements whose end tag may be left out before the next of their kind.
_SIBLINGS = frozenset("p li dt dd td th tr option".split())
_QUOTES = "'‘’‚\"“”„«»"
_DESCRIBES = r"(?:name|property)=[\"'](?:\w+:)?(?:description|title)[\"']"
_PROSE_ATTRIBUTES = (
    "alt|title|placeholder|aria-label|aria-description|description|label|summary|caption"
    rf"|{_DESCRIBES}\s+content|content(?==\"[^\"]*\"\s+{_DESCRIBES})"
)


def _entity(scan: Scan, match: Match) -> None:
    from html import unescape

    letter = unescape(match[0])
    if letter == "\u00ad":
        scan.mark(match.end(), Kind.JOINT)
    elif len(letter) == 1 and (
        letter.isalpha() or letter in _QUOTES or "\u0300" <= letter < "\u0370"
    ):
        scan.mark(match.end(), letter)
    else:
        scan.mark(match.end(), Kind.INLINE if letter == match[0] else Kind.MARKUP)


ENTITY: Rule = (r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});", _entity)
# Jinja, Liquid, Hugo, Vue, PHP and ERB.
TEMPLATES: tuple[Rule, ...] = (
    (r"\{\{(?:[^{}]|\{[^{}]*\})*+\}\}", Kind.INLINE),
    (r"\{%[^{}]*%\}|\{#[^{}]*#\}", Kind.BOUNDARY),
    (r"<\?", enter(until(r"\?>", Kind.CODE, recovery="\n"), Kind.CODE)),
    (r"<%", enter(until("%>", Kind.CODE, (BLANK_LINE, give_up)), Kind.CODE)),
)
COMMENT: Rule = ("<!--", enter(until("-->", Kind.BOUNDARY, recovery="\n"), Kind.BOUNDARY))
BRACES = Mode(Kind.CODE, (r"\{", nest), (r"\}", leave(Kind.CODE)), (BLANK_LINE, give_up))

_END_TAG: Rule = (r"</(?P<closer>[\w:.-]+)\s*>", leave_if_closer)
CODE_ELEMENT = Mode(Kind.CODE, _END_TAG, (r"\u2029", give_up), recovery="\n")
_INLINE_CODE_ELEMENT = Mode(
    Kind.INLINE,
    (rf"\u2029|{BLANK_LINE}|</(?:p|li|d[dt]|t[dh]|div|h[1-6])>", give_up),
    _END_TAG,
    recovery="\n",
)
# An unclosed quote ends where the next tag begins.
_UNCLOSED: Rule = (rf"</|\n[ \t]*<|{BLANK_LINE}", give_up)


def _open_tag(scan: Scan, match: Match) -> None:
    name = match["tag"].lower()
    if name in _SIBLINGS and scan.top.closer == name:
        scan.pop()
    mode = _TAGS[_tag_kind(name)]
    scan.mark(match.end(), mode.gap)
    scan.push(mode, name)


def _tag_kind(name: str) -> Kind:
    if name in _INLINE_CODE:
        return Kind.INLINE
    return Kind.MARKUP if name in INLINE_ELEMENTS else Kind.BOUNDARY


def _finish_tag(scan: Scan, match: Match) -> None:
    tag = scan.top
    name = tag.closer
    scan.mark(match.end(), tag.mode.gap)
    scan.pop()
    if match[0] == "/>" or name in _VOID:
        return
    if name in _BLOCK_CODE:
        scan.push(CODE_ELEMENT, name)
    elif name in _INLINE_CODE:
        # Without its end tag in sight it is half typed, or a placeholder such as <filename>.
        if f"</{name}" in scan.text[match.end() : match.end() + 2000].lower():
            scan.push(_INLINE_CODE_ELEMENT, name)
    elif tag.language != scan.top.language or name == scan.top.closer:
        scan.push(scan.top.mode, name, language=tag.language)


def close_inline_elements(scan: Scan, match: Match) -> None:
    """End the inline elements that are still open at the end of their block."""
    while scan.top.closer in INLINE_ELEMENTS:
        scan.pop()


def _close_tag(scan: Scan, match: Match) -> None:
    name = match["end_tag"].lower()
    if _tag_kind(name) is Kind.BOUNDARY:
        close_inline_elements(scan, match)
    scan.mark(match.end(), _tag_kind(name))
    if name == scan.top.closer:
        scan.pop()


def _language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), scan.top.mode.gap)
    scan.set_language(match["language"])


def _prose_value(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.push(_PROSE_VALUES[match[0][-1]])


def _tag_mode(kind: Kind) -> Mode:
    return Mode(
        kind,
        (r"/?>", _finish_tag),
        (r"\s(?:xml:)?lang=[\"']?(?P<language>[a-z]{2,3}(?:-[A-Za-z]+)*)\b[\"']?", _language),
        (rf"\s(?:{_PROSE_ATTRIBUTES})=[\"']", _prose_value),
        (r"\"[^\"<\n]*\"|'[^'<\n]*'", kind),
        ('"', enter(until('"', kind, _UNCLOSED), kind)),
        ("'", enter(until("'", kind, _UNCLOSED), kind)),
        (r"\{", enter(BRACES, Kind.CODE)),
        (rf"<(?![?%])|{BLANK_LINE}", give_up),
        *TEMPLATES[2:],
    )


_TAGS = {kind: _tag_mode(kind) for kind in (Kind.INLINE, Kind.MARKUP, Kind.BOUNDARY)}
_PROSE_VALUES = {
    quote: Mode(Kind.PROSE, (quote, leave(Kind.BOUNDARY)), ENTITY, *TEMPLATES, _UNCLOSED)
    for quote in "\"'"
}

_OPEN_TAG = r"<(?P<tag>[a-zA-Z][\w:.-]*+)(?![^\s/>])"
_CLOSE_TAG: Rule = (r"</(?P<end_tag>[a-zA-Z][\w:.-]*+)\s*>?", _close_tag)
# A styling tag between two letters, as after a drop cap, is inside a word.
_TAG_IN_WORD: Rule = (
    r"<(?<=[^\W\d_]<)/?(?:[biu]|em|strong|span|mark|small|big|font)(?: class=\"[\w -]*\")?>"
    r"(?=[a-zß-ÿ])",
    Kind.JOINT,
)
# For formats in which "<" may also be plain text.
EMBEDDED: tuple[Rule, ...] = (
    _TAG_IN_WORD,
    # In "the <script> tag" it is only mentioned, and must not hide all that follows.
    (rf"<(?<=[\w,] <)(?:pre|script|style|svg)>(?=[ .,])(?!{inside('<`')}</)", Kind.INLINE),
    (_OPEN_TAG + r"(?=(?:\s+[\w-]+){0,3}(?:\s*/?>|\s+[\w:@.-]+=|\s+\{\.\.\.))", _open_tag),
    _CLOSE_TAG,
    ENTITY,
)

_SHARED: tuple[Rule, ...] = (
    (r"<!\[CDATA\[", enter(until(r"\]\]>", Kind.CODE, recovery="\n"), Kind.CODE)),
    (r"<![a-zA-Z][^<>]*>?", Kind.CODE),
    _TAG_IN_WORD,
    (_OPEN_TAG, _open_tag),
    _CLOSE_TAG,
    ENTITY,
    BARE_URL,
    *TEMPLATES,
)
HTML = Mode(Kind.PROSE, COMMENT, *_SHARED)
SVELTE = Mode(Kind.PROSE, (r"\{", enter(BRACES, Kind.CODE)), *HTML.rules)

# XML is mostly configuration: its comments are prose, and a lone lower-case word is a value.
_XML_COMMENT = Mode(
    Kind.PROSE, ("-->", leave(Kind.BOUNDARY)), (r"<[^<>]*[^<>-]>(?:[^\s<>]*(?=</))?", Kind.BOUNDARY)
)
XML = Mode(
    Kind.PROSE,
    ("<!--", enter(_XML_COMMENT, Kind.BOUNDARY)),
    (r"<(?P<field>(?!(?:b|i|em|emphasis)>)[\w:.-]++)>[a-z][^\s<>]*+</(?P=field)>", Kind.CODE),
    *_SHARED,
)
