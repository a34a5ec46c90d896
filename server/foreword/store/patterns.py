"""Match patterns from a project's files, which must not be able to hang Foreword.

A pattern is refused if compiling it would be costly, and dropped once it has used up its time,
which grows with the text that it has read. So matching is linear, whatever the pattern.
"""

import itertools
import math
import re
import time
from collections.abc import Callable, Iterable, Sequence

from foreword.errors import ForewordError

# The CPU time that a list of patterns has at first, earns by reading, and can save up.
# A sound pattern needs about a hundredth of what it earns.
START_SECONDS = 0.5
SECONDS_PER_LETTER = 20e-6
MAX_SECONDS = 1.0
# No pattern starts with less than two ticks of the clock on Windows.
MIN_SECONDS = 0.035
# These keep a list's compiling well under a second.
MAX_PATTERNS = 100
MAX_UNROLLED_LENGTH = 10_000
MAX_GLOBS_LENGTH = 100_000

# pathspec lets a pattern match everything under a directory too. A last segment that no file name
# can equal, appended to both pattern and path, makes it match the whole path only.
_FILE_TERMINATOR, _DIRECTORY_TERMINATOR, _ANY_TERMINATOR = "\0f", "\0d", "\0?"

Report = Callable[[str], None]


class IgnorePatterns:
    """The regular expressions of `ignore_patterns`."""

    def __init__(self, patterns: Sequence[str], report: Report) -> None:
        self._patterns: list[_Pattern] = []
        if len(patterns) > MAX_PATTERNS:
            report(f"ignore_patterns: only the first {MAX_PATTERNS} are used")
            patterns = patterns[:MAX_PATTERNS]
        room = MAX_UNROLLED_LENGTH
        for source in patterns:
            try:
                length = _unrolled_length(source)
                if length > room:
                    raise ForewordError("it is too long or repeats too much")
                room -= length
                self._patterns.append(_Pattern(source, source, len(patterns), report))
            except ForewordError as error:
                report(f"ignore_patterns: {source[:60]!r} is not used: {error}")

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return what the patterns match, in order of start."""
        found = (span for pattern in self._patterns for span in pattern.spans(text))
        return sorted((start, end) for start, end in found if start < end)


class Globs:
    """Path patterns written as in .gitignore, where the last one that matches decides."""

    def __init__(self, lines: Sequence[str], origin: str, report: Report) -> None:
        self._runs: list[tuple[_Pattern, bool]] = []
        try:
            if sum(len(line) + 20 for line in lines) > MAX_GLOBS_LENGTH:
                raise ForewordError("it has too many patterns")
            rules = [rule for line in lines if (rule := _translate(line, origin, report))]
            # One search for a run of patterns with the same sign is much quicker than one each.
            runs = [
                ("|".join(source for source, _ in run), sign)
                for sign, run in itertools.groupby(reversed(rules), key=lambda rule: rule[1])
            ]
            if len(runs) > MAX_PATTERNS:
                raise ForewordError("it has too many negated patterns")
            self._runs = [(_Pattern(run, origin, len(runs), report), sign) for run, sign in runs]
        except ForewordError as error:
            report(f"{origin} is not used: {error}")

    def verdict(self, relative_path: str) -> bool | None:
        """Tell whether a path is excluded, or None if no pattern speaks of it.

        The path has forward slashes, and a directory's ends with one. As in Git, a pattern that
        matches a directory does not match its contents: the caller asks about each parent first.
        """
        terminator = _DIRECTORY_TERMINATOR if relative_path.endswith("/") else _FILE_TERMINATOR
        subject = f"{relative_path.removesuffix('/')}/{terminator}"
        return next((sign for pattern, sign in self._runs if pattern.spans(subject)), None)


def get_first_verdict(queries: Iterable[tuple[Globs, str]]) -> bool:
    """Return the verdict of the first patterns that match their relative path."""
    verdicts = (globs.verdict(relative_path) for globs, relative_path in queries)
    return next((verdict for verdict in verdicts if verdict is not None), False)


class _Pattern:
    def __init__(self, source: str, name: str, list_length: int, report: Report) -> None:
        import regex

        try:
            self._compiled = regex.compile(source, regex.MULTILINE)
        # The library lets these through for some malformed and deeply nested patterns.
        except (regex.error, RecursionError, ValueError, KeyError, OverflowError) as error:
            raise ForewordError(str(error)) from None
        self._name = name
        self._share = 1 / list_length
        self._report = report
        self._seconds_left = max(START_SECONDS * self._share, MIN_SECONDS)

    def spans(self, text: str) -> list[tuple[int, int]]:
        if self._seconds_left < 0:
            return []
        earned = (len(text) + 100) * SECONDS_PER_LETTER * self._share
        allowed = min(self._seconds_left + earned, max(MAX_SECONDS * self._share, MIN_SECONDS))
        started = time.thread_time()
        try:
            found = [match.span() for match in self._compiled.finditer(text, timeout=allowed)]
            self._seconds_left = allowed - (time.thread_time() - started)
        except TimeoutError, MemoryError:
            found, self._seconds_left = [], -1
        if self._seconds_left < 0:
            self._report(f"the pattern {self._name[:60]!r} takes too long and is no longer used")
        return found


def _unrolled_length(source: str) -> int:
    """Bound a pattern's compiled size: the library writes `x{3}` out as `xxx`, `x+` as `xx*`."""
    if re.search(r"\(\?[\w-]*x", source):
        raise ForewordError("verbose mode is not supported")
    counts = sum(map(int, re.findall(r"\{0*(\d{1,12})", source)))
    group_counts = re.findall(r"\)(?:\+|\{0*(\d{1,12}))", source)
    return (len(source) + counts) * math.prod(int(count or 1) + 1 for count in group_counts)


def _translate(glob: str, origin: str, report: Report) -> tuple[str, bool] | None:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    try:
        pattern = GitIgnoreSpecPattern(_terminate_glob(glob))
    except ValueError, re.error:
        report(f"{origin}: {glob[:60]!r} is not a valid path pattern")
        return None
    return (pattern.regex.pattern, bool(pattern.include)) if pattern.regex else None


def _terminate_glob(glob: str) -> str:
    """Return an equivalent of `glob` for paths that end in a terminator segment."""
    sign = "!" if glob.startswith("!") else ""
    body = glob.removeprefix(sign)
    body = body if body.endswith("\\ ") else body.rstrip()
    terminator = _DIRECTORY_TERMINATOR if body.endswith("/") else _ANY_TERMINATOR
    body = body.removesuffix("/")
    if not body or glob.startswith("#"):
        return ""
    if "/" not in body:
        body = f"**/{body}"
    if body.endswith("/**"):
        body += "/*"
    return f"{sign}{body}/{terminator}"
