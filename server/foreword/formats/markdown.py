"""Markdown: CommonMark with the common extensions (GFM, MDX, Pandoc, MkDocs, MyST, Hugo).

A parser library needs the whole document, while these two passes resume at any paragraph.
The first finds blocks; its frames are the open quotes, list items and admonitions, whose
indent tells indented code from a continued item. The second finds inline markup.
"""

from foreword.formats import html
from foreword.formats.lexer import (
    BLANK_LINE,
    NEW_BLOCK,
    PROSE_RESUMES,
    Frame,
    Match,
    Mode,
    Rule,
    Scan,
    around,
    enter,
    give_up,
    inside,
    leave,
    title,
    until,
    width,
)
from foreword.formats.plain import BARE_URL, CODE_SPAN
from foreword.text.spans import Kind

_QUOTE = ">"  # The closer in a block quote's frame.
_ADMONITIONS = "note|tip|hint|important|warning|caution|attention|danger|admonition|seealso"


def _language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.stack[:] = [frame._replace(language=match["language"]) for frame in scan.stack]


_FRONT_MATTER = Mode(
    Kind.BOUNDARY,
    (r"\n(?:---|\.\.\.|\+\+\+) *$", leave(Kind.BOUNDARY)),
    (r"\nlang(?:uage)? ?[:=] *[\"']?(?P<language>[a-z]{2}(?:-[A-Za-z]+)?)[\"']? *$", _language),
    (
        r"\n(?:title|subtitle|description|summary|abstract|excerpt) ?[:=] *",
        enter(Mode(Kind.PROSE, (r"\n(?=\S)", give_up)), Kind.BOUNDARY),
    ),
    # Text that is no key shows that the closing line has not been typed yet.
    (r"\n(?=[^\W\d][^\n:=]*$)", give_up),
)


def _close_fence(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    if match["closer"].startswith(scan.top.closer):
        scan.pop()


_FENCED = Mode(
    Kind.CODE,
    (r"\n[ \t>*]*+(?P<closer>`{3,}+|~{3,}+)[ \t]*+$", _close_fence),
    (r"\u2029", give_up),
    recovery=BLANK_LINE,
)
# A fence ends with its list item or quote, but writers also forget to indent the code in it.
_FENCED_WITHIN = Mode(Kind.CODE, *_FENCED.rules, (PROSE_RESUMES, give_up), recovery=BLANK_LINE)


def _open_fence(scan: Scan, match: Match) -> None:
    if match["admonition"]:
        scan.mark(match.end("admonition"), Kind.CODE)
        scan.stop_at_line_end()
        scan.push(scan.top.mode, match["fence"], scan.top.indent)
        return
    scan.mark(match.end(), Kind.CODE)
    if match["fence"] == scan.top.closer and not match["info"].strip():
        scan.pop()
    else:
        margin = scan.line_before(match.start("fence"))
        is_within = ">" in margin or (margin and scan.top.indent)
        scan.push(_FENCED_WITHIN if is_within else _FENCED, match["fence"])


FENCE: Rule = (
    rf"(?P<fence>`{{3,}}+(?![^\n`]*`)|~{{3,}}+)(?P<admonition>\{{(?:{_ADMONITIONS})\}})?"
    r"(?P<info>[^\n\u2029]*)",
    _open_fence,
)


def _column(scan: Scan, offset: int) -> int:
    """Return how far `offset` is from the start of its line, or of its block quote."""
    before = scan.line_before(offset)
    return width(before.rpartition(">")[2].removeprefix(" ") if ">" in before else before)


def _item(scan: Scan, match: Match) -> None:
    scan.mark(match.end("marker"), Kind.BOUNDARY)
    scan.push(scan.top.mode, indent=_column(scan, match.end("space")))
    scan.mark(match.end("space"), Kind.PROSE)
    scan.mark(match.end(), Kind.MARKUP)
    scan.apply(_LEAF_START)


def _container(scan: Scan, match: Match) -> None:
    """Open a footnote, an admonition or a tab, whose text is indented by four."""
    scan.push(scan.top.mode, indent=_column(scan, match.start()) + 4)
    scan.mark(match.end(), Kind.BOUNDARY)
    if match[0][0] != "[":
        scan.stop_at_line_end()


def _code_element(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    scan.push(html.CODE_ELEMENT, match["element"])


_DISPLAY_MATH = until(r"\$\$", Kind.INLINE, (PROSE_RESUMES, give_up))
_BRACKETED_MATH = until(r"\\\]", Kind.INLINE, (BLANK_LINE, give_up))
_MDX_STATEMENT = Mode(Kind.CODE, (rf"{NEW_BLOCK}(?=[^\s}})\]])", give_up))
_LEAVES: tuple[Rule, ...] = (
    FENCE,
    (r"#{1,6}+(?![^ \t\n])", title),
    (r"[-=*_|:+][-=*_|:+ \t]*[-=*_|:+] *$", Kind.BOUNDARY),
    (r"\[(?!\^)[^\[\]\n]+\]:[ \t]*(?:\S+(?:[ \t]+[\"'(].*)?)? *$", Kind.BOUNDARY),
    (r"\[![A-Za-z]+\][-+]?|:::+ *(?:\{[^{}\n]*\}|[\w-]+)?", title),
    (r"\([\w:.-]+\)= *$", Kind.BOUNDARY),
    (r"\$\$", enter(_DISPLAY_MATH, Kind.INLINE)),
    (r"\\\[ *$", enter(_BRACKETED_MATH, Kind.INLINE)),
    (r"\\begin\{\w+\*?\}", enter(until(rf"\\end\{{\w+\*?\}}|{BLANK_LINE}", Kind.CODE), Kind.CODE)),
    (r"<(?P<element>pre|script|style)\b", _code_element),
    html.COMMENT,
    (
        r"\{%-? *highlight |\{\{< *highlight ",
        enter(until(r"endhighlight *-?%\}|/ *highlight *>\}\}", Kind.CODE), Kind.CODE),
    ),
    (
        r"import .*(?:from [\"']|[{\"';] *$)|export (?:const|default|function|let|async|\{)",
        enter(_MDX_STATEMENT, Kind.CODE),
    ),
)
_LEAF_START = Mode(Kind.PROSE, FENCE, _LEAVES[1], html.COMMENT)
_BLOCK_START = Mode(
    Kind.PROSE,
    *_LEAVES,
    (r"(?P<marker>[-+*:]|\d{1,9}[.)])(?P<space>[ \t]{1,4}|$)(?:\[[ xX]\](?= ))?", _item),
    (r"\[\^[^\[\]\s]+\]:|(?:!!!|\?\?\?\+?) [\w -]+|=== (?=\")", _container),
)


def _blocks(*, has_indented_code: bool) -> Mode:
    def line(scan: Scan, match: Match) -> None:
        start = match.start()
        if not start and scan.is_first and match["front"]:
            scan.mark(match.end() + 3, Kind.BOUNDARY)
            scan.push(_FRONT_MATTER)
            return
        scan.mark(start + 1, Kind.PROSE)
        outer, *quoted = match["margin"].split(">")
        continues = _follows_text(scan, start)
        if scan.line_end(match.end()) > match.end():
            indents = [width(outer), *(width(indent.removeprefix(" ")) for indent in quoted)]
            depth, indents = _match_containers(scan.stack, indents)
            if match["opener"] or not continues or len(indents) > 1:
                del scan.stack[depth:]
            for level, indent in enumerate(indents):
                if level:
                    scan.push(scan.top.mode, _QUOTE)
                if has_indented_code and not continues and indent >= scan.top.indent + 4:
                    scan.mark(scan.line_end(match.end()), Kind.CODE)
                    return
        scan.mark(match.end(), Kind.MARKUP if quoted else Kind.PROSE)
        scan.apply(_BLOCK_START)

    pattern = (
        r"\n(?P<margin>[ \t>]*+)(?=[^\n]|(?<!\n))"
        r"(?=(?P<front>(?:---|\+\+\+) *\n\s*(?:#|\[|\"?[\w.-]+\"? *[:=]))"
        r"|(?P<opener>[-+*\d]|: |\[\^[^\[\]\s]+\]:|!!! |\?\?\?|=== )|)"
    )
    return Mode(Kind.PROSE, (pattern, line))


def _match_containers(stack: list[Frame], indents: list[int]) -> tuple[int, list[int]]:
    """Return how many frames a line stays in, given its `indents` before and after each ">".

    Also return the indents from the innermost of those frames on.
    """
    for depth, frame in enumerate(stack):
        if frame.closer == _QUOTE and len(indents) > 1:
            indents = indents[1:]
        elif frame.closer == _QUOTE or frame.indent > indents[0]:
            return depth, indents
    return len(stack), indents


def _follows_text(scan: Scan, line_end: int) -> bool:
    """Tell whether the line that ends at `line_end` is a paragraph's, which may go on."""
    if scan.spans and scan.spans[-1][1] >= line_end:
        return False
    if scan.stops and scan.stops[-1][0] == line_end:
        return False
    return bool(scan.line_before(line_end).strip(" \t"))


def _escape(scan: Scan, match: Match) -> None:
    scan.mark(match.start() + 1, Kind.JOINT if match[0][1] in "_'" else Kind.MARKUP)
    scan.mark(match.end(), Kind.PROSE)


_DESTINATION = r"\((?:[^()\s]|\([^()\s]*\))*+(?:\s+(?:\"[^\"\n]*\"|'[^'\n]*'))?\s*?\)?"
_LABEL = inside(r"\[\]")
LINKS: tuple[Rule, ...] = (
    (rf"\](?:\(<[^<>\n]*>\)|{_DESTINATION}|\[{_LABEL}\])", Kind.MARKUP),
    (r"<[a-zA-Z][\w+.-]*+[:@][^\s<>]*>", Kind.INLINE),
)
# Pandoc's and kramdown's {#id .class key=value}.
_ATTRIBUTES = r"\{(?:[#.:]|[\w-]+=)[^{}\n]*\}"


def _span(scan: Scan, match: Match) -> None:
    """Take Pandoc's [text]{lang=da}."""
    scan.mark(match.start() + 1, Kind.MARKUP)
    scan.push(_SPAN, language=match["span_language"])


_INLINES: tuple[Rule, ...] = (
    CODE_SPAN,
    BARE_URL,
    *LINKS,
    *html.EMBEDDED,
    (BLANK_LINE, html.close_inline_elements),
    # Within a paragraph, it is text unless that paragraph closes it.
    (r"<!(?=--)(?:[^<\n]|<(?!!--)|\n(?![ \t]*\n))*?-->", Kind.BOUNDARY),
    *html.TEMPLATES[:2],
    (r"\\\((?:[^\\\n]|\\[^()])*+\\\)", Kind.INLINE),
    (r"\\[!-/:-@\[-`{-~]", _escape),
    (rf"\$\${inside('$')}\$\$|\$(?=\S){inside('$')}(?<=\S)\$(?!\d)", Kind.INLINE),
    (r"\[\^[^\[\]\s]+\]", Kind.MARKUP),
    (r"\[\[[^\[\]|\n]*\|(?P<alias>[^\[\]\n]*)\]\]", around("alias", Kind.MARKUP)),
    (r"\[\[[^\[\]\n]*\]\]|\[TOC\]", Kind.INLINE),
    (r"\[(?=[^\[\]]*\]\{lang=\"?(?P<span_language>[a-z]{2}[\w-]*))", _span),
    (rf"!?\[|\]|{_ATTRIBUTES}|\{{\w+\}}(?=`)", Kind.MARKUP),
    (r":(?<!\w:)[a-z][\w+-]*+:(?!\w)", Kind.MARKUP),
    (r"\|", Kind.BOUNDARY),
    (r"\*(?<=[^\W\d]\*)\*(?=[^\W\d])", Kind.JOINT),
    (r"\*+|~~|==(?<!\w==)|==(?!\w)|_(?<!\w_)_*+|_++(?!\w)", Kind.MARKUP),
)
_SPAN = Mode(Kind.PROSE, (rf"\](?:{_ATTRIBUTES})?", leave(Kind.MARKUP)), *_INLINES)
_EXPRESSIONS: tuple[Rule, ...] = (
    (r"\{/\*", enter(until(r"\*/\}", Kind.BOUNDARY), Kind.BOUNDARY)),
    (r"\{(?!#)", enter(html.BRACES, Kind.CODE)),
)

MARKDOWN = (_blocks(has_indented_code=True), Mode(Kind.PROSE, *_INLINES))
MDX = (_blocks(has_indented_code=False), Mode(Kind.PROSE, *_EXPRESSIONS, *_INLINES))
