"""LaTeX. What a command's arguments are is a row in latex_commands.py."""

import re
import unicodedata

from foreword.formats import latex_commands as commands
from foreword.formats.lexer import (
    BLANK_LINE,
    NEW_BLOCK,
    PROSE_RESUMES,
    Match,
    Mode,
    Rule,
    Scan,
    enter,
    give_up,
    leave_if_closer,
    until,
)
from foreword.formats.plain import BARE_URL
from foreword.text.spans import Kind

# A frame for a group has "}" as its closer, then the letter of the argument that it is and
# those of the arguments still to come.
_GROUP = "}"
_NEXT_ARGUMENT = re.compile(r"[ \t]*(?:%.*)?\n?[ \t]*(?=[{\[])")
_OPTIONAL = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*\})*+\]|<[\d+][\d,+-]*>")
# An optional argument that is a title, as far as it is whole words.
_TITLE = re.compile(r"\[(?!.*=)(?P<words>[A-Z][a-z][^\\$]*)(?:\]\Z|[\s~])")
_BRACED = re.compile(r"\{([^{}]*)\}")
_CAPTION_OPTION = re.compile(r"\[[^\[\]]*?\bcaption *= *(\{)?(?P<words>(?(1)[^{}\\$]*|[^\],\\$]*))")
_ESCAPED: Rule = (r"\\[\\{}$%]", Kind.INLINE)


def _math(closer: str) -> Mode:
    return until(closer, Kind.INLINE, _ESCAPED, (r"%.*", Kind.MARKUP), (BLANK_LINE, give_up))


_VERBATIM = Mode(
    Kind.CODE, (r"\\end\{(?P<closer>[^{}\s]+)\}", leave_if_closer), recovery=BLANK_LINE
)
# Maths holds no blank line, so one shows that the end is not typed yet.
_DISPLAY = Mode(Kind.INLINE, *_VERBATIM.rules, (PROSE_RESUMES, give_up), recovery=BLANK_LINE)

# Org borrows these.
MATH: tuple[Rule, ...] = (
    (r"\$\$", enter(_math(r"\$\$"), Kind.INLINE)),
    (r"\\\[", enter(_math(r"\\\]"), Kind.INLINE)),
    (r"\\\(", enter(_math(r"\\\)"), Kind.INLINE)),
)


def _arguments(scan: Scan, letters: str, kind: Kind, language: str = "") -> None:
    """Take the arguments that follow, as `letters` describes them; the last letter repeats."""
    while letters:
        letter, letters = letters[0], letters[1:] or letters[0] * (letters[0] in "kg")
        # Only an argument that must come may stand after a space.
        if letter != "g" and letters != letter and (gap := _match_here(scan, _NEXT_ARGUMENT)):
            scan.mark(gap.end(), kind)
        while optional := _match_here(scan, _OPTIONAL):
            title = letter in "sg" and _TITLE.match(scan.text, *optional.span())
            if title:
                scan.mark_around(title, "words", Kind.BOUNDARY)
            scan.mark(optional.end(), Kind.BOUNDARY if title else kind)
        if not scan.text.startswith("{", scan.position):
            return
        simple = _match_here(scan, _BRACED)
        if letter == "g":
            letter = "p" if _reads_as_prose(scan) else "k"
        if letter == "l" and simple:
            language = commands.language_tag(simple[1])
        if letter in "kl" and simple:
            scan.mark(simple.end(), kind)
        elif letter in "kl":
            scan.mark(scan.position + 1, kind)
            scan.push(_KEYS[kind], _GROUP + letter + letters)
            return
        else:
            scan.mark(scan.position + 1, Kind.BOUNDARY if letter == "s" else Kind.MARKUP)
            scan.push(LATEX, _GROUP + letter + letters, language=language)
            return


def _match_here(scan: Scan, pattern: re.Pattern[str]) -> Match | None:
    return pattern.match(scan.text, scan.position)


def _reads_as_prose(scan: Scan) -> bool:
    """Guess, for a command that we do not know, whether its argument is prose or a key."""
    start = re.compile(r"\{([^}]{0,200})").match(scan.text, scan.position)
    return bool(start and "=" not in start[1] and re.search(r"[^\W\d][,.:;]?\s+\S|\n", start[1]))


def _close_group(scan: Scan, match: Match) -> None:
    frame = scan.top
    if not frame.closer.startswith(_GROUP):
        scan.mark(match.end(), Kind.MARKUP)
        return
    letter, rest = frame.closer[1:2], frame.closer[2:]
    kind = frame.mode.gap or (Kind.BOUNDARY if letter == "s" else Kind.MARKUP)
    # `\textbf{W}ord` is one word.
    in_word = kind is Kind.MARKUP and scan.text[match.start() - 1 : match.end() + 1 : 2].isalpha()
    scan.mark(match.end(), Kind.JOINT if in_word and match.end() < len(scan.text) else kind)
    scan.pop()
    _arguments(scan, rest, kind)


def _nest_group(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), scan.top.mode.gap or Kind.MARKUP)
    scan.push(scan.top.mode, _GROUP)


def _keys(kind: Kind) -> Mode:
    return Mode(
        kind,
        (r"\\.|%(?<!\S%).*", kind),
        (r"\{", _nest_group),
        (r"\}", _close_group),
        (rf"{PROSE_RESUMES}|{NEW_BLOCK}(?=\\(?:section|begin\{{document))", give_up),
    )


_KEYS = {kind: _keys(kind) for kind in (Kind.MARKUP, Kind.INLINE, Kind.BOUNDARY, Kind.CODE)}


def _command(scan: Scan, match: Match) -> None:
    name = match["command"]
    kind, letters = commands.signature(name)
    language = commands.language_tag(name.removeprefix("text")) if name.startswith("text") else ""
    if language:
        kind, letters = Kind.MARKUP, "p"
    elif letters == "g" and scan.text.startswith("{", match.end()):
        scan.mark(match.end(), Kind.MARKUP)
        kind = Kind.MARKUP if _reads_as_prose(scan) else Kind.INLINE
    scan.mark(match.end(), kind)
    _arguments(scan, letters, kind, language)


def _definition(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.CODE)
    _arguments(scan, "kk", Kind.CODE)


def _typewriter_group(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.INLINE)
    scan.push(_KEYS[Kind.INLINE], _GROUP)


def _begin(scan: Scan, match: Match) -> None:
    name = match["begun"]
    stem = name.rstrip("*")
    if re.fullmatch(commands.MATH_ENVIRONMENTS, stem):
        scan.mark(match.end(), Kind.INLINE)
        scan.push(_DISPLAY, name)
        return
    scan.mark(match.end(), Kind.BOUNDARY)
    if re.fullmatch(commands.CODE_ENVIRONMENTS, stem):
        if caption := _match_here(scan, _CAPTION_OPTION):
            scan.mark_around(caption, "words", Kind.BOUNDARY)
        scan.push(_VERBATIM, name)
        return
    named = _match_here(scan, _BRACED) if stem == "otherlanguage" else None
    if language := commands.language_tag(named[1] if named else stem):
        scan.push(LATEX, name, language=language)
    if scan.text.startswith(("[", "{", "<"), scan.position):
        _arguments(scan, commands.ENVIRONMENT_ARGUMENTS.get(stem, "g"), Kind.BOUNDARY)


def _end(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    if scan.top.closer == match["ended"]:
        scan.pop()


def _select_language(scan: Scan, match: Match) -> None:
    scan.mark(match.end(), Kind.BOUNDARY)
    options = match["selected"] or match["babel"]
    # babel's main language is the one so marked, or else the last.
    names = re.findall(r"main *= *(\w+)", options) or re.findall(r"\w+", options)
    if tags := [tag for name in names if (tag := commands.language_tag(name))]:
        scan.set_language(tags[-1])


def _letter(scan: Scan, match: Match) -> None:
    if name := match["named"]:
        letter = commands.LETTERS[name]
    else:
        accent = commands.ACCENTS[match["accent"].strip()]
        letter = unicodedata.normalize("NFC", match["base"].strip("\\ ") + accent)
    scan.mark(match.end(), letter)


def _paragraph_end(scan: Scan, match: Match) -> None:
    # So that a brace left open does not change what every later paragraph inherits.
    while scan.top.closer.startswith(_GROUP) and scan.top.language == scan.stack[-2].language:
        scan.pop()


_LETTER = (
    rf"(?P<outer>\{{)?\\(?:(?P<named>{'|'.join(commands.LETTERS)})(?![a-zA-Z])(?:\{{\}}| (?=\w))?"
    r"|(?P<accent>[\"'`^~=.]|[cvuHrkd](?: |(?=\{)))(?P<inner>\{)?(?P<base>[a-zA-Z]|\\[ij]\b ?)"
    r"(?(inner)\}))(?(outer)\})"
)
LATEX = Mode(
    Kind.PROSE,
    (r"%.*", Kind.MARKUP),
    (_LETTER, _letter),
    *MATH,
    (r"\$[^$\\%\n]+\$", Kind.INLINE),
    (r"\$", enter(_math(r"\$"), Kind.INLINE)),
    (r"\\begin *\{(?P<begun>[^{}\s]+)\}", _begin),
    (r"\\end *\{(?P<ended>[^{}\s]+)\}", _end),
    (
        r"\\(?:(?:select|setmain|setdefault)language(?:\[[^\[\]]*\])?\{(?P<selected>\w+)\}"
        r"|usepackage\[(?P<babel>[^\[\]]+)\]\{babel\})",
        _select_language,
    ),
    (
        r"\\(?:verb\*?|Verb|lstinline(?:\[[^\[\]\n]*\])?|mintinline\{\w+\}|path|url)"
        r"(?P<bar>[^\w\s{\[])[^\n]{0,300}?(?P=bar)|\\(?:url|path)\{[^{}\n]*\}",
        Kind.INLINE,
    ),
    (r"\\(?:[gex]?def|(?:re)?newcommand\*?)\s*\\[\w@]+[#\d ]*", _definition),
    (r"\\input +[^\s{}]+|\\let *\\[\w@]+[ =]*\\[\w@]+", Kind.CODE),
    (r"\\cmidrule\([lr]+\)", Kind.BOUNDARY),
    (r"\\iffalse\b", enter(until(r"\\(?:fi|else)\b", Kind.BOUNDARY), Kind.BOUNDARY)),
    (r"\\ExplSyntaxOn", enter(until(r"\\ExplSyntaxOff", Kind.CODE), Kind.CODE)),
    (r"\\(?P<command>[a-zA-Z@]+)\*?", _command),
    (r"\\\\\*?(?:\[[^\[\]]*\])?|&", Kind.BOUNDARY),
    (r"\\[-/]|\{\}(?<=[^\W\d]\{\})(?=[^\W\d])|\"(?<=\w\")[-|](?=\w)", Kind.JOINT),
    (r"\\(?=_)", Kind.JOINT),
    (r"\\[^\n]|~", Kind.MARKUP),
    (r"\{\\(?:tt|ttfamily)\b", _typewriter_group),
    (r"\{", _nest_group),
    (r"\}", _close_group),
    (BLANK_LINE, _paragraph_end),
    BARE_URL,
)
