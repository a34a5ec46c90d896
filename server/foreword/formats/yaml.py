"""YAML's block scalars: strings that last while their lines are indented."""

import re

from foreword.formats.lexer import Match, Rule, Scan, indented
from foreword.text.spans import Kind

_CONTENT = indented(Kind.STRING)


def _open_block_scalar(scan: Scan, match: Match) -> None:
    line = scan.line_before(match.start())
    # The content is indented past its key, or past the dash of an item that has no key.
    parent_indent = len(line) - len(re.sub(r"^ *(?:- +)*", "", line))
    scan.mark(match.end(), Kind.CODE)
    scan.push(_CONTENT, indent=parent_indent)


BLOCK_SCALAR: Rule = (
    r"[:-] ++(?:[!&]\S*+ ++){0,2}[|>][-+1-9]{0,2}(?=[ \t]*+$|[ \t]++#)",
    _open_block_scalar,
)
