"""Find the comments, docstrings and strings of a programming language, given its row."""

import re
from functools import cache
from typing import NamedTuple

from foreword.formats.lexer import (
    Action,
    Match,
    Mode,
    Rule,
    Scan,
    enter,
    give_up,
    leave,
    leave_if_closer,
    nest,
)
from foreword.text.spans import Kind


class Pair(NamedTuple):
    """The patterns that open and close a block comment or a string.

    Where the opener chooses the closer, as in a here-document, both mark the part that must
    agree with a group named `closer`.
    """

    opener: str
    closer: str
    escapes: bool = False  # A backslash protects the next character.
    multiline: bool = True
    nests: bool = False
    code_brackets: str = ""  # What holds code within it, after a dollar: "{}" for ${code}.
    may_end_file: bool = False  # The end of the file is a valid end for it.


class Syntax(NamedTuple):
    names: str  # Language ids, the first being the format's name.
    files: str  # Extensions, with their dot, and whole file names.
    template: str  # How a comment is written, with {} for its text.
    line: str = ""  # The pattern that opens a line comment.
    blocks: tuple[Pair, ...] = ()
    strings: tuple[Pair, ...] = ()
    # Strings that are documentation when they are a statement of their own.
    docstrings: tuple[Pair, ...] = ()
    # Code that might be mistaken for an opener.
    skip: str = ""
    rules: tuple[Rule, ...] = ()  # For strings that no pair of patterns describes.


_ESCAPE = r"\\(?:[ntrfvab0](?![a-z]*[{_^])|x[0-9a-fA-F]{2}|[uU][0-9a-fA-F]{4,8}|[^\w\n])"
_TRIPLE_QUOTES = ('"""', "'''")
_ESCAPED_APOSTROPHE = r"\\(?<=[^\W\d]\\)'(?=[^\W\d])"
# The star or bar that lines up the lines of a block comment.
_MARGIN: Rule = (r"(?<=\n)[ \t]*+\*++(?![/)\w])", Kind.MARKUP)
_PLACEHOLDER: Rule = (r"[$#]?\{[^{}\n\"']*\}|%[-+#0-9.]*[a-zA-Z]\b", Kind.INLINE)


def code_mode(syntax: Syntax, *, strings: bool) -> Mode:
    """Make the pass that leaves only comments and docstrings, and strings if asked to."""
    rules: list[Rule] = [(syntax.skip, Kind.CODE)] if syntax.skip else []
    rules += syntax.rules
    pairs = [
        *((pair, _comment(pair)) for pair in syntax.blocks),
        *((pair, _docstring(pair, strings)) for pair in syntax.docstrings),
        *((pair, _string(pair, strings, *_interpolation(pair, rules))) for pair in syntax.strings),
    ]
    for index, (pair, opened) in enumerate(pairs):
        group = f"closer{index}"
        rules.append((pair.opener.replace("<closer>", f"<{group}>"), _opener(opened, group)))
    if syntax.line:
        rules += _line_comments(syntax)
    return Mode(Kind.CODE, *rules)


def _interpolation(pair: Pair, code_rules: list[Rule]) -> list[Rule]:
    """Make the rule for code within a string, which may hold strings of its own."""
    if not pair.code_brackets:
        return []
    opener, closer = map(re.escape, pair.code_brackets)

    @cache  # Made on use, since the rules for code are not complete until this string has its own.
    def code() -> Mode:
        return Mode(Kind.CODE, *code_rules, (opener, nest), (closer, leave(Kind.CODE)))

    def enter_code(scan: Scan, match: Match) -> None:
        scan.mark(match.end(), Kind.CODE)
        scan.push(code())

    return [(rf"\${opener}", enter_code)]


def _line_comments(syntax: Syntax) -> list[Rule]:
    not_a_block = "".join(f"(?!{p.opener.replace('?P<closer>', '')})" for p in syntax.blocks)
    own_line = rf"\n[ \t]*+{not_a_block}(?:{syntax.line})"

    def marker(scan: Scan, match: Match) -> None:
        # The line end stays, so that the next pass sees the comment's lines and their indent.
        scan.mark(match.start() + 1, Kind.PROSE)
        scan.mark(match.end(), Kind.MARKUP)
        if scan.top.mode is not comment:
            scan.push(comment)

    # The next paragraph may go on with the comment, so the last line end leaves it open.
    comment = Mode(Kind.PROSE, (own_line, marker), (r"\n\Z", Kind.MARKUP), (r"\n", give_up))
    return [(own_line, marker), (syntax.line, enter(comment, Kind.BOUNDARY))]


class _Opened(NamedTuple):
    """The mode that an opener enters: `alone` if it is a statement of its own."""

    within: Mode
    alone: Mode


def _opener(opened: _Opened, group: str) -> Action:
    def action(scan: Scan, match: Match) -> None:
        mode = opened.within
        if mode is not opened.alone and _starts_statement(scan, match.start()):
            mode = opened.alone
        scan.mark(match.end(), mode.gap or Kind.BOUNDARY)
        scan.push(mode, match[group] if group in match.re.groupindex else "")

    return action


def _starts_statement(scan: Scan, offset: int) -> bool:
    """Tell whether the string at `offset` starts a line that continues no expression."""
    if scan.line_before(offset).rstrip("rRuU").strip():
        return False
    line_start = scan.text.rfind("\n", 0, offset)
    for start, end, kind in reversed(scan.spans):
        if kind in (Kind.CODE, Kind.STRING) and (
            code := scan.text[start : min(end, line_start)].strip()
        ):
            is_concatenated = kind is Kind.STRING and not scan.text.startswith(
                _TRIPLE_QUOTES, offset
            )
            return not (is_concatenated or code.endswith(tuple("([{,=+%\\")))
    return True


def _body(pair: Pair, gap: Kind, *rules: Rule) -> Mode:
    closing = gap or Kind.BOUNDARY
    needs_closer = pair.multiline and not pair.may_end_file

    def close_if_agreed(scan: Scan, match: Match) -> None:
        scan.mark(match.end(), closing)
        leave_if_closer(scan, match)

    def deeper(scan: Scan, match: Match) -> None:
        scan.mark(match.end(), closing)
        scan.push(scan.top.mode)

    return Mode(
        gap,
        (pair.closer, close_if_agreed if "<closer>" in pair.closer else leave(closing)),
        *([(pair.opener, deeper)] if pair.nests else []),
        *([(_ESCAPED_APOSTROPHE, _mark_apostrophe)] if pair.escapes and not gap else []),
        *([(_ESCAPE, gap or Kind.MARKUP), (r"\\\n", gap)] if pair.escapes else []),
        *([] if pair.multiline else [(r"\n", give_up)]),
        *rules,
        needs_closer=needs_closer,
        recovery="\n" if needs_closer and gap else "",  # An unclosed comment hides nothing.
    )


def _mark_apostrophe(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), "'")


def _comment(pair: Pair) -> _Opened:
    mode = _body(pair, Kind.PROSE, _MARGIN)
    return _Opened(mode, mode)


def _string(pair: Pair, is_prose: bool, *rules: Rule) -> _Opened:
    if is_prose:
        mode = _body(pair, Kind.PROSE, _PLACEHOLDER, *rules)
    else:
        mode = _body(pair, Kind.STRING, *rules)
    return _Opened(mode, mode)


def _docstring(pair: Pair, strings: bool) -> _Opened:
    return _Opened(_string(pair, strings).within, _body(pair, Kind.PROSE))
