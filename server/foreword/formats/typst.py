"""Typst: markup, in which `#` opens code, in which `[` opens markup again."""

from foreword.formats.lexer import (
    BLANK_LINE,
    NEW_BLOCK,
    Match,
    Mode,
    Rule,
    Scan,
    around,
    enter,
    give_up,
    leave,
    leave_if_closer,
    nest,
    title,
    until,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

# Functions whose content the sentence runs through.
_STYLES = ("emph", "strong", "text", "link", "underline", "highlight", "smallcaps", "box", "quote")

_MATH = until(r"\$", Kind.INLINE, (r"\\.", Kind.INLINE), (rf"{NEW_BLOCK}(?=[^\s$])", give_up))
_COMMENT = until(r"\*/", Kind.MARKUP, (r"/\*", nest))
_RAW_BLOCK = Mode(Kind.CODE, (r"(?P<closer>`{3,}+)", leave_if_closer), recovery=BLANK_LINE)


def _raw_block(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    scan.push(_RAW_BLOCK, match[0])


_EVERYWHERE: tuple[Rule, ...] = (
    (r"//.*", Kind.MARKUP),
    (r"/\*", enter(_COMMENT, Kind.MARKUP)),
    (r"```+", _raw_block),
    ("`", enter(until("`", Kind.INLINE, (BLANK_LINE, give_up)), Kind.INLINE)),
    (r"\$", enter(_MATH, Kind.INLINE)),
)


def _call(scan: Scan, match: Match) -> None:
    name = match["function"] or ""
    scan.mark(match.end(), Kind.MARKUP if name in _STYLES else Kind.INLINE)
    scan.push(_CALL, name)


def _open_content(scan: Scan, match: Match) -> None:
    runs_through = scan.top.mode is _CALL and scan.top.closer in _STYLES
    scan.mark(match.end(), Kind.MARKUP if runs_through else Kind.BOUNDARY)
    scan.push(TYPST, "]" if runs_through else "].")


def _nest_content(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.MARKUP)
    if scan.top.closer:
        scan.push(TYPST, "]")


def _close_content(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY if scan.top.closer == "]." else Kind.MARKUP)
    scan.pop()


def _open_brackets(scan: Scan, match: Match) -> None:
    is_text = scan.top.closer == "text" or scan.text.endswith("text", 0, match.start())
    mode = _STYLE_BRACKETS if scan.top.mode is _CALL and scan.top.closer in _STYLES else _BRACKETS
    scan.mark(match.end(), mode.gap)
    scan.push(mode, "lang" if is_text else "")


def _language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), scan.top.mode.gap)
    if scan.top.closer != "lang":
        return
    tag = match["language"] + (f"-{match['region'].upper()}" if match["region"] else "")
    # text(lang: ..)[..] holds for that call; a set rule, to the end of the block around it.
    depth = 3 if scan.stack[-2].mode is _STATEMENT else 2
    scan.stack[-depth:] = [frame._replace(language=tag) for frame in scan.stack[-depth:]]


def _code(kind: Kind, *closers: Rule) -> Mode:
    return Mode(
        kind,
        *closers,
        (r"lang: *\"(?P<language>[a-z]{2,3})\"(?:, *region: *\"(?P<region>\w\w)\")?", _language),
        (r"(?:alt|caption|title): *\"(?P<words>[^\"\\\n]*)\"", around("words", Kind.BOUNDARY)),
        (r"\"(?:[^\"\\\n]|\\.)*+\"?", kind),
        (r"[({]", _open_brackets),
        (r"\[", _open_content),
        *_EVERYWHERE,
    )


# Text at the margin after a blank line shows that a bracket has not been closed yet.
_UNCLOSED: Rule = (rf"{NEW_BLOCK}(?=[#=A-Z])", give_up)
_BRACKETS = _code(Kind.CODE, (r"[)}]", leave(Kind.CODE)), _UNCLOSED)
_STYLE_BRACKETS = _code(Kind.MARKUP, (r"[)}]", leave(Kind.MARKUP)), _UNCLOSED)
_STATEMENT = _code(Kind.CODE, (r"[\n\]]", give_up), (";", leave(Kind.CODE)))
# A condition or a loop ends with its last block, and the line may go on as markup.
_CONTROL = _code(Kind.CODE, (r"[\n\]]|(?<=[\]}])(?! *else\b)", give_up))
# What may follow a name directly; anything else is markup again.
_CALL = Mode(
    Kind.INLINE,
    (r"[({]", _open_brackets),
    (r"\[", _open_content),
    (r"\.[^\W\d][\w-]*", Kind.INLINE),
    ("", give_up),
)


def _escaped_letter(scan: Scan, match: Match) -> None:
    letter = chr(int(match["code"], 16))
    scan.mark(match.end(), letter if letter.isalpha() else Kind.MARKUP)


TYPST = Mode(
    Kind.PROSE,
    BARE_URL,
    *_EVERYWHERE,
    (r"\\u\{(?P<code>[0-9a-fA-F]{1,5})\}", _escaped_letter),
    (r"\\[^\n]", Kind.MARKUP),
    (r"#(?:let|set|show|import|include)\b", enter(_STATEMENT, Kind.CODE)),
    (r"#(?:context +)?(?:if|for|while)\b", enter(_CONTROL, Kind.CODE)),
    (r"#(?:context +)?(?:(?P<function>[^\W\d][\w-]*)|(?=[({\[]))", _call),
    (r"\[", _nest_content),
    (r"\]", _close_content),
    (r"<[\w:.-]+>", Kind.MARKUP),
    (r"@(?<!\w@)[\w:.-]*\w", Kind.INLINE),
    (r"\n[ \t]*+=++(?= )", title),
    (r"\n[ \t]*+(?:[-+/]|\d+\.)(?= )", Kind.BOUNDARY),
    (r"-\?", Kind.JOINT),
    (r"[*~]+|_(?<!\w_)|_(?!\w)", Kind.MARKUP),
)
