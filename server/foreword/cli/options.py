"""The flags and the output that several commands share."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from foreword.api import Foreword
from foreword.cli.terminal import inert
from foreword.settings import LONGEST_WAIT_MS, SPECS

LANGUAGE_SETTINGS = ("language", "languages")
WORD_SETTINGS = (*LANGUAGE_SETTINGS, "words", "forbidden", "suggestions")
CHECK_SETTINGS = (
    *WORD_SETTINGS,
    "severity",
    "wrong_words",
    "strict_names",
    "check_strings",
    "check_identifiers",
    "exclude",
    "ignore_patterns",
    "neural",
)
# A command has no keystrokes to keep up with, and its result must not depend on timing.
PATIENT = {"neural_wait_ms": LONGEST_WAIT_MS}


def add_settings_flags(parser: argparse.ArgumentParser, names: Iterable[str] = SPECS) -> None:
    """Add a flag for each of the named settings: `--strict-names` for `strict_names`."""
    group = parser.add_argument_group("settings", "These come before all settings files.")
    for name in names:
        spec = SPECS[name]
        shape: dict[str, Any]
        match spec.default:
            case bool():
                shape = {"action": argparse.BooleanOptionalAction}
            case int():
                shape = {"type": int, "metavar": "N"}
            case str():
                shape = {"choices": spec.choices} if spec.choices else {"metavar": "NAME"}
            case tuple():
                shape = {"action": "append", "metavar": "ITEM"}
            case _:
                shape = {"action": "append", "type": _pair, "metavar": "WORD=TEXT"}
        repeats = " May be repeated." if shape.get("action") == "append" else ""
        group.add_argument(f"--{name.replace('_', '-')}", help=spec.description + repeats, **shape)


def add_format_flag(parser: argparse.ArgumentParser, *more: str) -> None:
    """Add `--format`, for text, JSON and any more formats."""
    parser.add_argument(
        "--format",
        choices=("text", "json", *more),
        default="text",
        help="how to print the result; json is one object a line (default: text)",
    )


def settings_from(args: argparse.Namespace) -> dict[str, Any]:
    """Return the settings that were given as flags."""
    given = {name: value for name in SPECS if (value := getattr(args, name, None)) is not None}
    return {
        name: dict(value) if isinstance(SPECS[name].default, dict) else value
        for name, value in given.items()
    }


def open_foreword(args: argparse.Namespace, **overrides: Any) -> Foreword:
    """Return Foreword as the flags and the current folder's project set it up."""
    foreword = Foreword(Path.cwd(), **PATIENT | settings_from(args) | overrides)
    warn_of_problems(foreword)
    return foreword


def warn_of_problems(foreword: Foreword) -> None:
    """Print and drain the messages that Foreword has for the user."""
    while foreword.problems:
        warn(foreword.problems.pop(0))


def warn(message: str) -> None:
    """Print one line on standard error."""
    print(f"foreword: {inert(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    """Print a value on one line, in ASCII, which no terminal acts on."""
    import json

    print(json.dumps(value))


def _pair(text: str) -> tuple[str, str]:
    word, _, value = text.partition("=")
    return word, value
