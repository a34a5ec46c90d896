"""Every setting, with its default and description, and the check of values given for them.

Flags, the documentation and the editors' manifests follow `SPECS`, or are tested against it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from foreword.errors import ForewordError

SEVERITIES = ("error", "warning", "information", "hint")
# What is not done at a keystroke waits so long for the neural model.
LONGEST_WAIT_MS = 60_000


class Spec(NamedTuple):
    """What a setting means and which values it takes. Its type is that of its default."""

    default: Any
    description: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 0)
    # A project's files cannot set it.
    user_only: bool = False
    # Its entries are added to those of weaker sources, and do not replace them.
    additive: bool = False


def _setting(default: Any, description: str, **limits: Any) -> Any:
    spec = Spec(default, description, **limits)
    if isinstance(default, dict):
        return field(default_factory=dict, metadata={"spec": spec})
    return field(default=default, metadata={"spec": spec})


@dataclass(frozen=True)
class Settings:
    """The settings in force."""

    language: str = _setting(
        "en", "The main language: en (US and British), en-US, en-GB, da, sv, or a pack's folder."
    )
    languages: tuple[str, ...] = _setting(
        (), "The languages that a document may also be in. Empty means all that are installed."
    )
    severity: str = _setting(
        "information",
        "How misspellings are marked. Wrong words are marked one step lower.",
        choices=SEVERITIES,
    )
    wrong_words: bool = _setting(True, "Report correctly spelled words that seem out of place.")
    strict_names: bool = _setting(False, "Report every unknown capitalised word, names too.")
    check_strings: bool = _setting(False, "Check string literals in code.")
    check_identifiers: bool = _setting(False, "Check the parts of identifiers in code.")
    exclude: tuple[str, ...] = _setting(
        (), "Paths that are not checked, written as in .gitignore.", additive=True
    )
    ignore_patterns: tuple[str, ...] = _setting(
        (), "Regular expressions for text that is not checked.", additive=True
    )
    words: tuple[str, ...] = _setting(
        (), "Words to accept, besides those in the word lists.", additive=True
    )
    forbidden: Mapping[str, str] = _setting(
        {}, "Words to report, each with its replacement or an empty string.", additive=True
    )
    suggestions: int = _setting(5, "How many completions or fixes are offered.", bounds=(1, 50))
    abbreviations: Mapping[str, str] = _setting(
        {}, "Abbreviations, each with the text that completion offers for it.", additive=True
    )
    ghost_text: bool = _setting(True, "Show the likely continuation after the cursor.")
    learn: bool = _setting(
        True, "Learn from what you type, and use what has been learned.", user_only=True
    )
    neural: bool = _setting(
        False, "Mix a neural model into the predictions, if one is installed.", user_only=True
    )
    neural_wait_ms: int = _setting(
        30,
        "How many milliseconds a completion may wait for the neural model.",
        bounds=(0, LONGEST_WAIT_MS),
        user_only=True,
    )

    def severity_of(self, code: str) -> str:
        """Return how a kind of finding is marked."""
        milder = code in ("wrong-word", "unknown-language")
        return SEVERITIES[min(SEVERITIES.index(self.severity) + milder, len(SEVERITIES) - 1)]

    def overlay(self, values: Mapping[str, Any]) -> Settings:
        """Return these settings with checked values from a stronger source laid over them."""
        merged = dict(values)
        for name, value in values.items():
            if SPECS[name].additive:
                weaker = getattr(self, name)
                merged[name] = weaker | value if isinstance(value, dict) else weaker + value
        return replace(self, **merged)


SPECS: dict[str, Spec] = {setting.name: setting.metadata["spec"] for setting in fields(Settings)}


def checked(values: Mapping[str, Any], report: Callable[[str], None]) -> dict[str, Any]:
    """Return the valid values, and report each of the others. None stands for "not set"."""
    valid = {}
    for name, value in values.items():
        try:
            if name not in SPECS:
                raise ForewordError(f"unknown setting {name[:60]!r}; did you mean {_near(name)!r}?")
            if value is not None:
                valid[name] = _typed(name, value)
        except ForewordError as error:
            report(str(error))
    return valid


def _near(name: str) -> str:
    import difflib

    return difflib.get_close_matches(name[:60].lower(), list(SPECS), n=1, cutoff=0)[0]


def _typed(name: str, value: Any) -> Any:
    spec = SPECS[name]
    low, high = spec.bounds
    match spec.default:
        case bool():
            fits, wanted = isinstance(value, bool), "true or false"
        case int():
            fits = type(value) is int and low <= value <= high
            wanted = f"a whole number from {low} to {high}"
        case str() if spec.choices:
            fits, wanted = value in spec.choices, f"one of {', '.join(spec.choices)}"
        case str():
            fits, wanted = isinstance(value, str) and bool(value), "a string that is not empty"
        case tuple():
            fits = isinstance(value, list | tuple) and all(isinstance(v, str) for v in value)
            wanted = "a list of strings"
        case _:
            fits = isinstance(value, dict) and all(isinstance(v, str) for v in value.values())
            wanted = "a table of strings"
    if not fits:
        import reprlib

        raise ForewordError(f"{name} must be {wanted}, not {reprlib.repr(value)}")
    return tuple(value) if isinstance(value, list) else value
