"""What is not prose inside comments and docstrings.

This pass sees a mask in which code is U+2029 and comment markers are spaces, so it serves
every programming language. It knows pragmas, the common documentation styles (Javadoc,
JSDoc, Doxygen, Sphinx, Google, NumPy, rustdoc, XML), and code that was commented out.
"""

import re

from foreword.formats import html, markdown, rst
from foreword.formats.lexer import (
    BLANK_LINE,
    END,
    REST,
    Match,
    Mode,
    Scan,
    enter,
    give_up,
    indented,
    until,
    width,
)
from foreword.formats.plain import BARE_URL, CODE_SPAN
from foreword.text.spans import Kind

_PRAGMA = (
    r"(?i:noqa|nosec|nolint\w*|nosonar|noinspection|fallthr(?:u|ough))\b|pragma\b|!/|-\*-"
    r"|(?:pylint|mypy|pyright|pytype|ruff|flake8|isort|yapf|rubocop|vim?|ignore_for_file|gcov"
    r"|frozen_string_literal|swiftlint|luacheck|stylua|yaml-language-server|renovate|phpcs"
    r"|codespell|checkov|tfsec|cython|distutils) ?[:=]"
    # These are also names of parameters, which a description follows.
    r"|(?:typed?|fmt|coding|encoding|ignore|syntax|spell) ?[:=](?! +\w++,? [a-z]++ [a-z])"
    r"|(?:eslint|tslint|stylelint|prettier|biome|deno|oxlint|clang|cppcheck|pyre|ktlint)-"
    r"|(?:eslint|jshint|jslint|globals?|istanbul|[cv]8|shellcheck|yamllint|hadolint|ReSharper) "
    r"(?=disable|enable|ignore|source|shell|\S+[:,=])|\+build |\+?[a-z]+:[a-z](?<!://)"
    r"|#?(?:end)?region\b(?! [a-z])|SPDX-|Copyright (?![a-z])|\([cC]\) |©|Authors?:"
)
_CODE_LINE = (
    r"[$%] \w|#\s?(?:include|define|ifn?def|endif|undef)\b"
    r"|(?:from [\w.]+ )?import [\w.]+(?: as \w+|(?:, \w+)*)" + END + "|"
    r"(?:(?:let|var|const|local|export|int|auto) )?[\w.\[\]*$>-]++(?:, \w+)* ?[-+*|:]?= ?[^=]|"
    r"(?:def|class|func|fn|function) [\w.]+ ?[(:]|"
    rf"(?:if|elif|else|for|while|with|try|except)\b{REST}(?<=:)(?<=[\])\d'\"]:)|"
    rf"(?:return |raise |print |assert |await )?[\w.:>-]++\({REST}(?<=[),(])|"
    rf"{REST}(?:(?<=\);)|(?<=\];)|(?<= \{{))|\}}"
)
# Four plain words in a row are seldom code.
_SENTENCE = r"(?: [a-z]++){4}(?![\w(\[])"
_NO_SENTENCE = rf"(?![^\n\u2029]*?{_SENTENCE})"

_TYPE = r"(?:\{[^{}\n]*+(?:\{[^{}\n]*\}[^{}\n]*+)*+\}|\[[^\[\]\n]*\])"
_NAMED_TAGS = "t?param|arg(?:ument)?|prop(?:erty)?|field|throws?|exception|retval|template|option"
_CODE_TAGS = (
    "see|author|type(?:def|alias)?|class|extends|implements|module|namespace|memberof|name"
    "|alias|fn|(?:in|def|addto)group|link|license|copyright|package|method|function|since"
    "|version|spec|generic|overload|cast|diagnostic|import(?:From)?|export|rdname|ts-[a-z-]+|psalm-"
)
_EXAMPLE = Mode(Kind.CODE, (r"\n(?=[ \t]*@)|\u2029", give_up))
_DOXYGEN_CODE = until(r"[@\\]end(?:code|verbatim)", Kind.CODE, (r"\u2029", give_up))
_INDENTED_CODE = indented(Kind.CODE)

_LINE_START = Mode(
    Kind.PROSE,
    (rf"(?:{_PRAGMA}){REST}", Kind.BOUNDARY),
    markdown.FENCE,
    (rf"[@\\](?:{_CODE_TAGS})\b{REST}", Kind.BOUNDARY),
    (
        rf"[@\\](?:{_NAMED_TAGS})\b(?:\[[\w, ]+\])?(?: +{_TYPE})?"
        rf"(?: +[^\s$]+(?= +[&.]*\$))? +[^\s]+(?: +{_TYPE}| +\S+{END})?",
        Kind.BOUNDARY,
    ),
    (rf"[@\\](?:var|file)\b(?: +{_TYPE})?(?: +\S+)?", Kind.BOUNDARY),
    (r"[@\\](?:brief|details|summary|description|note|remarks?|todo|warning)\b:?", Kind.BOUNDARY),
    (r"@returns? +(?:bool|int|str|mixed|\S*[|<\[]\S*)(?!\S)", Kind.BOUNDARY),
    (r"@examples?\b", enter(_EXAMPLE, Kind.CODE)),
    (r"[@\\](?:code|verbatim)\b", enter(_DOXYGEN_CODE, Kind.CODE)),
    (rf"[@\\][a-zA-Z]+:?(?: +{_TYPE}| +\S+{END})?", Kind.BOUNDARY),
    *rst.LINE_STARTS,
    (r"(?:iex|julia)> ", enter(rst.DOCTEST, Kind.CODE)),
    (rf"\[[^\[\]\n]+\]: \S+{END}", Kind.BOUNDARY),
    (rf"(?={_CODE_LINE}){_NO_SENTENCE}{REST}", Kind.CODE),
    # A parameter and its type, before its description.
    (rf"\*{{0,2}}\w++ : {REST}|\*{{0,2}}[a-z_]\w*+(?: \([^()\n]*\):|:(?!\S)| +--? )", Kind.CODE),
    (r"#+ ", Kind.BOUNDARY),
)


def _line(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.PROSE)
    if " \t" in match[0] and not scan.text.startswith(("@", "\\", "-"), match.end()):
        # Go's examples have a tab after the marker, but so has much of the prose in C.
        scan.apply(_CODE_TO_LINE_END)
    else:
        scan.apply(_LINE_START)


_CODE_TO_LINE_END = Mode(Kind.PROSE, (rf"{_NO_SENTENCE}{REST}", Kind.CODE))


def _introduction(scan: Scan, match: Match) -> None:
    """Take what is indented under a colon and a blank line for code, unless it reads as prose."""
    margin = re.match(r"[ \t]*", scan.line_before(match.start()))
    indent = width(margin[0]) if margin else 0
    if width(match["deeper"]) > indent + 1 and not re.search(_SENTENCE, match["first"]):
        scan.mark(match.end(), Kind.CODE)
        scan.push(_INDENTED_CODE, indent=indent + 1)


_BLOCKS = Mode(
    Kind.PROSE,
    (r"\u2029++[ \t]*+|\n[ \t]*+(?=\S)(?!\u2029)", _line),
    rst.LITERAL_BLOCK,
    (rf":(?= *{BLANK_LINE}[ \t]*\n(?P<deeper>[ \t]*+)(?P<first>(?![-*\d]){REST}))", _introduction),
    (rf"#(?<= #) *(?:{_PRAGMA}){REST}", Kind.BOUNDARY),
)

_INLINE = Mode(
    Kind.PROSE,
    (r"\u2029+", Kind.PROSE),
    (r":(?<!\w:)[\w:]{1,30}:(?=`)", Kind.MARKUP),
    # A lone quoted word is mentioned, not used: 'rb', "utf", `foo', [Item].
    (r"[`'\"\[](?<!\w.)[^\s`'\"\[\]]++['\"\]](?![\w(])|\{@\w+[^{}]*\}", Kind.INLINE),
    CODE_SPAN,
    BARE_URL,
    *markdown.LINKS,
    *html.EMBEDDED,
    (
        r"[@\\](?<!\w.)(?:[acp]|ref) +\S*\w|\*(?<!\w\*)\*?[a-z_]\w*+(?:\*(?![*\w])|(?![ *]))",
        Kind.INLINE,
    ),
)

COMMENTS = (_BLOCKS, _INLINE)
