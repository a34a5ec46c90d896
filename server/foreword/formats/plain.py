"""Plain text, and the rules that informal writing shares wherever it is found."""

from foreword.formats.lexer import Match, Mode, Rule, Scan, inside
from foreword.text.spans import Kind


def _backticks(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.INLINE if match["quoted"] else Kind.PROSE)


# A run of backticks is closed only by a run of the same length. It begins with a literal,
# not a repeat, so that `re` finds it quickly.
CODE_SPAN: Rule = (
    rf"`(?P<ticks>`*+)(?P<quoted>{inside('`')}"
    rf"(?:(?!`(?P=ticks)(?!`))`++{inside('`')}){{0,20}}+`(?P=ticks)(?!`))?",
    _backticks,
)

# Left whole for objects.py, since markup means nothing inside it.
BARE_URL: Rule = (r"://[^\s<>\[\]{}\"`)]*[\w/]", Kind.PROSE)

# Backticks may also be opening quotation marks or mistyped apostrophes, so this is strict.
TEXT = Mode(Kind.PROSE, (r"`(?<![\w`]`)`?[^`'\s][^`'\n]{0,80}`+(?![a-z]{2})", Kind.INLINE))
