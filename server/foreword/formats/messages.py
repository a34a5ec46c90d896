"""Commit messages and mail: plain text, with parts that someone or something else wrote."""

from foreword.formats import markdown
from foreword.formats.lexer import BLANK_LINE, Match, Mode, Rule, Scan, around, enter, give_up
from foreword.formats.plain import TEXT
from foreword.text.spans import Kind

_NEXT_MAIL = r"\nFrom \S+ .*\d{4} *$"
_TO_THE_END = Mode(Kind.CODE, (_NEXT_MAIL, give_up))
_FENCE: Rule = (r"\n[ \t]*+" + markdown.FENCE[0], markdown.FENCE[1])
_DIFF: Rule = (r"\n(?:diff --git |. -+ >8 -+|JJ: ignore-rest)", enter(_TO_THE_END, Kind.CODE))
_QUOTED: Rule = (r"\n[ \t]*+>.*", Kind.BOUNDARY)

# The indented lines of a list item are prose; any others are a program's output.
_ITEM = Mode(Kind.PROSE, (r"\n(?! {1,7}[^\s*+-]|\Z)", give_up))
_TRAILER = Mode(
    Kind.PROSE,
    (
        r"\n(?:[A-Za-z]+(?:-[A-Za-z]+)+|(?i:fixes|closes|resolves|refs?|cc|link|bug|issue)): .*",
        Kind.BOUNDARY,
    ),
)


def _subject(scan: Scan, match: Match) -> None:
    """Hide "fix(parser):" and "net: ipv4:" before a commit's subject."""
    if scan.is_first:
        scan.mark(match.end(), Kind.BOUNDARY)
    else:
        scan.apply(_TRAILER)


_COMMIT = Mode(
    Kind.PROSE,
    _DIFF,
    _FENCE,
    _QUOTED,
    (
        r"\n(?:#|JJ:|HG:|\(cherry picked from |Merge (?:[\w-]+ )?(?:branch|tag|pull)).*",
        Kind.BOUNDARY,
    ),
    (r"\A\n(?:fixup! |squash! )*(?:\[[^\[\]\n]+\] |[\w./-]+(?:\([^()\n]*\))?!?: )+", _subject),
    *_TRAILER.rules,
    (r"\n {0,4}(?:[-*+]|\d+[.)])(?= )", enter(_ITEM, Kind.BOUNDARY)),
    (r"\n(?:\t| {2}|\$ ).*", Kind.CODE),
)

_HEADERS = Mode(
    Kind.BOUNDARY,
    (
        r"\nSubject:(?: (?:R[eE]|Fwd?|FW|SV|Sv):| \[[^\[\]\n]*\])*(?P<subject>.*(?:\n[ \t]+\S.*)*)",
        around("subject", Kind.BOUNDARY),
    ),
    (rf"{BLANK_LINE}|\n(?![\w-]+:|From |[ \t]|\Z)", give_up),
)
_SIGNATURE = Mode(Kind.BOUNDARY, (_NEXT_MAIL, give_up))


def _headers(scan: Scan, match: Match) -> None:
    scan.push(_HEADERS)
    if not scan.apply(_HEADERS):
        scan.mark(match.end(), Kind.BOUNDARY)


def _quoted_printable(scan: Scan, match: Match) -> None:
    letter = bytes.fromhex(match[0].replace("=", "")).decode(errors="replace")
    scan.mark(match.end(), letter if letter.isalpha() or letter == "’" else Kind.MARKUP)


_MAIL = Mode(
    Kind.PROSE,
    _DIFF,
    _FENCE,
    _QUOTED,
    (
        rf"{_NEXT_MAIL}|\n(?:From|To|Cc|Bcc|Subject|Date|Received"
        r"|[A-Z][A-Za-z]*(?:-[A-Za-z]+)+): ",
        _headers,
    ),
    (r"\n-- ?$", enter(_SIGNATURE, Kind.BOUNDARY)),
    (
        r"\n(?:--\S.*|[A-Za-z0-9+/=]{40,} *$|.{0,200}(?:wrote|writes|skrev[^\n:]*): *$(?=\s*>))",
        Kind.BOUNDARY,
    ),
    (r"=(?<=\w=)\n(?=\w)", Kind.JOINT),
    (r"=[C-F][0-9A-F](?:=[89AB][0-9A-F]){1,3}|=20|=3D", _quoted_printable),
    (r"\n(?:\t| {4}).*", Kind.CODE),
)

COMMIT = (_COMMIT, TEXT)
MAIL = (_MAIL, TEXT)
