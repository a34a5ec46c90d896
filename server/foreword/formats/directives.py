"""Instructions to the checker inside a document, such as `foreword:disable-line`.

They are honoured in comments and prose, and not in code or strings, so a manual can show
them. cspell's spellings work too.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from foreword.text.spans import Kind, Span
from foreword.text.tokens import WORD, fold

# Starts at the colon, since `re` finds a leading literal quickly.
_DIRECTIVE = re.compile(
    r":(?:(?<=(foreword:))|(?<=(c[sS]pell:))|(?<=([sS]pell-checker:))|(?<=([sS]pell[cC]hecker:)))"
    r":? ?(?P<verb>(?:disable|ignore)-(?:next-line|next|line|file)|disable|enable"
    r"|ignore(?:-?[wW]ords?)?|words?|language|locale?|dictionar[a-z]+|[a-z]+[A-Z]\w+)(?![\w-])"
    r"(?P<arguments>.*?(?=-->|\*/|$))",
    re.MULTILINE,
)
_WORD_VERBS = ("ignore", "ignoreword", "ignorewords", "ignore-word", "ignore-words")


class Standing(NamedTuple):
    """What earlier directives still ask for."""

    disabled: bool = False
    skipping: Literal["", "this line", "next line"] = ""
    language: str = ""


@dataclass
class Directives:
    """What the directives in and before one paragraph ask for."""

    standing: Standing
    # The directives themselves and what they silence, in no order, and they may overlap.
    silenced: list[tuple[int, int]] = field(default_factory=list)
    languages: list[tuple[int, str]] = field(default_factory=list)
    allowed_words: set[str] = field(default_factory=set)
    disables_file: bool = False

    def spans(self) -> list[Span]:
        spans: list[Span] = []
        done = 0
        for start, end in sorted(self.silenced):
            if end > max(start, done):
                spans.append((max(start, done), end, Kind.BOUNDARY))
                done = end
        return spans


def read_directives(
    text: str, standing: Standing, in_code: Callable[[int], bool]
) -> Directives | None:
    """Return what is asked of `text`, or None if nothing is, as in nearly every paragraph."""
    matches = [
        match
        for match in _DIRECTIVE.finditer(text)
        if not in_code(match.start()) and not _is_part_of_sentence(match)
    ]
    if not matches and not any(standing):
        return None
    disabled, skipping, language = standing
    found = Directives(standing, languages=[(0, language)])
    disabled_from = 0
    if skipping:
        skipping = _skip_line(found, text, 0, skipping)
    for match in matches:
        start = _get_start(match)
        verb = match["verb"].lower()
        end = match.end()
        if verb.endswith("-file"):
            found.disables_file = True
        elif verb.endswith(("-next", "-next-line")):
            skipping = _skip_line(found, text, end, "next line")
        elif verb.endswith("-line"):
            skipping = _skip_line(found, text, text.rfind("\n", 0, start) + 1, "this line")
        elif verb == "disable" and not disabled:
            disabled, disabled_from = True, start
        elif verb == "enable":
            end = match.end("verb")
            if disabled:
                found.silenced.append((disabled_from, end))
            disabled = False
        elif verb in _WORD_VERBS or verb.startswith("word"):
            found.allowed_words.update(map(fold, WORD.findall(match["arguments"])))
        elif verb.startswith(("language", "local")):
            language = _language(match["arguments"])
            found.languages.append((end, language))
        found.silenced.append((start, end))
    if disabled:
        found.silenced.append((disabled_from, len(text)))
    found.standing = Standing(disabled, skipping, language)
    return found


def _get_start(match: re.Match[str]) -> int:
    return match.start() + 1 - len(match[1] or match[2] or match[3] or match[4])


def _is_part_of_sentence(match: re.Match[str]) -> bool:
    """Tell prose that has a directive's words from a directive: it shows two of three signs."""
    verb, text, start = match["verb"], match.string, _get_start(match)
    before = text[max(start - 10, 0) : start].rpartition("\n")[2]
    if verb.endswith(("-line", "-next")) or re.search(r"(?://|/\*|<!--|\.\.|[#%;]) *\Z", before):
        return False
    follows_word = bool(re.search(r"[^\W\d_] \Z", before))
    has_space = text[match.start("verb") - 1] == " "
    has_no_arguments = verb.endswith(("disable", "enable", "-file"))
    continues = re.match(
        r"[.,]| [^\W\d]" if has_no_arguments else r".*\w\.\s*\Z", match["arguments"]
    )
    return follows_word + has_space + bool(continues) >= 2


def _language(arguments: str) -> str:
    """Return the one language named; "auto", or cspell's list of several, names none."""
    tags = re.findall(r"\b[a-z]{2,3}(?:[-_][A-Za-z]{2})?\b", arguments)
    return tags[0].replace("_", "-") if len(tags) == 1 else ""


def _skip_line(
    found: Directives, text: str, offset: int, which: Literal["this line", "next line"]
) -> Literal["", "this line", "next line"]:
    """Silence a line, and return what is left of that for the next paragraph."""
    if which == "next line":
        # Formatters put a blank line after a comment, so that does not count.
        following = re.compile(r"\n\s*\S").search(text, offset)
        if not following:
            return which
        offset = following.end() - 1
    end = text.find("\n", offset)
    found.silenced.append((offset, len(text) if end < 0 else end))
    return "this line" if end < 0 else ""
