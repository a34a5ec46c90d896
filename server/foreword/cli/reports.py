"""Print findings for people, for scripts, for GitHub and as SARIF."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from foreword import __version__
from foreword.api import Finding
from foreword.cli.checking import Checked
from foreword.cli.options import print_json
from foreword.cli.terminal import inert

# How much of a long line is shown on each side of a finding.
CONTEXT_LETTERS = 80
# Findings with so many letters alike on each side get the same fixes.
_ALIKE = 200
RULES = {
    "misspelling": "The word is in no dictionary or word list.",
    "wrong-word": "The word is spelled correctly, but another was probably meant.",
    "broken-word": "A space has broken a word, and left a half that is no word.",
    "repeated-word": "The word is written twice.",
    "forbidden-word": "A word list forbids the word.",
    "unknown-language": "The passage is in a language that has no pack, and was not checked.",
}


class Report(NamedTuple):
    """A finding as it is printed. Lines and columns count from 1, columns in code points."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    word: str
    code: str
    severity: str
    message: str
    fixes: list[str]
    before: str
    after: str


def make_reports(checked: Checked) -> Iterator[Report]:
    """Yield a file's findings with their fixes, which are ranked once for text that repeats."""
    ranked: dict[tuple[str, ...], list[str]] = {}
    for finding in checked.findings:
        report = make_report(checked, finding)
        before = checked.file.text[max(finding.start - _ALIKE, 0) : finding.start]
        after = checked.file.text[finding.end : finding.end + _ALIKE]
        if (key := (before, finding.word, after, finding.code)) not in ranked:
            ranked[key] = [fix.text for fix in checked.draft.fixes(finding)]
        report.fixes.extend(ranked[key])
        yield report


def make_report(checked: Checked, finding: Finding) -> Report:
    """Place a finding in its file, as yet without fixes."""
    text, document = checked.file.text, checked.draft.document
    line, column = document.position(finding.start)
    end_line, end_column = document.position(finding.end)
    before = text[finding.start - min(column, CONTEXT_LETTERS) : finding.start]
    after = re.split(r"[\r\n]", text[finding.end : finding.end + CONTEXT_LETTERS])[0]
    return Report(
        checked.name,
        *(line + 1, column + 1, end_line + 1, end_column + 1),
        text[finding.start : finding.end],
        finding.code,
        checked.foreword.settings.severity_of(finding.code),
        finding.message,
        [],
        before,
        after,
    )


def format_text(report: Report) -> str:
    """Return the place and message, the source line with the word marked, and the fixes."""
    before, word, after = (
        inert(part.replace("\t", " "))
        for part in (report.before.lstrip(), report.word[: 2 * CONTEXT_LETTERS], report.after)
    )
    fixes = inert(_fix_list(report))
    place = _styled(f"{inert(report.path)}:{report.line}:{report.column}:", "1")
    marks = " " * _width(before) + _styled("^" * max(_width(word), 1), "31")
    text = (
        f"{place} {inert(report.message)} [{report.code}]\n"
        f"  | {before}{_styled(word, '1;31')}{after}\n"
        f"  | {marks} {_styled(fixes, '32')}".rstrip()
    )
    # GitHub's runner obeys "::" at the start of any line in a log.
    return f"./{text}" if text.lstrip().startswith("::") else text


def print_text(reports: Iterable[Report]) -> None:
    for report in reports:
        print(format_text(report))


def print_json_lines(reports: Iterable[Report]) -> None:
    for report in reports:
        print_json({k: v for k, v in report._asdict().items() if k not in ("before", "after")})


def print_github(reports: Iterable[Report]) -> None:
    """Print workflow commands, which GitHub Actions shows as annotations."""
    for report in reports:
        properties = {
            "file": Path(report.path).as_posix(),
            "line": report.line,
            "endLine": report.end_line,
            "title": report.code,
        }
        # GitHub takes columns only within one line, and counts the last one in.
        if report.line == report.end_line:
            properties |= {"col": report.column, "endColumn": report.end_column - 1}
        listed = ",".join(k + "=" + _escape(str(v), "%\r\n:,") for k, v in properties.items())
        message = _escape(_full_message(report), "%\r\n")
        print(f"::{_level(report, 'notice')} {listed}::{message}")


def print_sarif(reports: Iterable[Report]) -> None:
    """Print one SARIF 2.1.0 log."""
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in RULES.items()]
    run = {
        "tool": {"driver": {"name": "Foreword", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(report) for report in reports],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    print_json({"$schema": schema, "version": "2.1.0", "runs": [run]})


PRINTERS = {
    "text": print_text,
    "json": print_json_lines,
    "github": print_github,
    "sarif": print_sarif,
}


def _sarif_result(report: Report) -> dict[str, Any]:
    from urllib.parse import quote

    path = Path(report.path)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    region = {
        "startLine": report.line,
        "startColumn": report.column,
        "endLine": report.end_line,
        "endColumn": report.end_column,
    }
    # In a message, brackets would make a link and braces a placeholder.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[][\\]", r"\\\g<0>", _full_message(report)))
    replacements = [{"deletedRegion": region, "insertedContent": {"text": f}} for f in report.fixes]
    return {
        "ruleId": report.code,
        "level": _level(report, "note"),
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "fixes": [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
            for replacement in replacements
        ],
    }


def _fix_list(report: Report) -> str:
    return ", ".join(fix or "(delete)" for fix in report.fixes)


def _full_message(report: Report) -> str:
    return f"{report.message} (fixes: {_fix_list(report)})" if report.fixes else report.message


def _escape(text: str, special: str) -> str:
    return inert("".join(f"%{ord(c):02X}" if c in special else c for c in text))


def _styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if text and _has_colour(sys.stdout) else text


@cache
def _has_colour(stream: TextIO) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM", "dumb") == "dumb"
    return not plain and stream.isatty()


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> int:
    if unicodedata.combining(letter):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def _level(report: Report, lowest: str) -> str:
    return report.severity if report.severity in ("error", "warning") else lowest
