"""The one scanner that every format uses: a stack of modes, each a table of rules.

A mode's rules are tried together as one regular expression. A rule either names the kind
of what it matched, or is a function that marks spans and moves between modes. The stack is
all that a paragraph hands to the next, so scanning can resume anywhere.

The text that rules see has LF line ends only, and starts with one extra character: LF if
the paragraph starts a line, else a space. Rules for the start of a line therefore begin
with `\\n`, and no rule consumes the LF that ends its own line.

Invariant: spans come out sorted and disjoint, because `Scan.mark` only moves forward.
Unfinished markup never raises: the user is still typing it. A construct that the rest of
the text never closes is ended early, at its mode's `recovery` pattern.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from foreword.text.spans import Kind, Span

# Openers nested deeper than this are noted and passed over, which keeps the inherited state small.
MAX_DEPTH = 100

Match = re.Match[str]
Action = Callable[["Scan", Match], None]
Rule = tuple[str, Kind | Action]

# A line end before a blank line, where unfinished inline markup gives up.
BLANK_LINE = r"\n(?=[ \t]*\n)"
# Up to the first line after a blank one, which may have gone to the paragraph before.
NEW_BLOCK = r"\n(?:[ \t]*\n|(?<=\A\n))"
# Two plain words there show that the end of a formula or a key has not been typed yet.
PROSE_RESUMES = rf"{NEW_BLOCK}(?=[^\W\d]+ [^\W\d]+ )"
# The rest of a line, and its end, in a later pass: the mask has U+2029 where it hides code.
REST = r"[^\n\u2029]*+"
END = r"[ \t]*+(?![^\n\u2029])"


def inside(excluded: str) -> str:
    """Make the pattern for the inside of inline markup, which may wrap but stays in its block."""
    return rf"(?:[^{excluded}\n\u2029]++|\n(?![ \t]*\n))*+"


def width(indent: str) -> int:
    return len(indent.expandtabs(4))


class Mode:
    """Rules, the earliest match winning and then the first listed; `gap` is all other text.

    Named groups must be unique within a mode. If the text has no closer for a mode, it ends at
    its `recovery` pattern. Without one it lasts to the end, which is an error if it `needs_closer`.
    """

    def __init__(
        self, gap: Kind, *rules: Rule, needs_closer: bool = False, recovery: str = ""
    ) -> None:
        self.gap = gap
        self.needs_closer = needs_closer
        self.recovery = recovery
        self.rules = rules
        self.actions = {f"_{index}": action for index, (_, action) in enumerate(rules)}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # The group that tells the rules apart comes last, since `re` skips an alternative
        # quickly only if that begins with a literal or a character class.
        choices = (f"(?:{pattern})(?P<_{i}>)" for i, (pattern, _) in enumerate(self.rules))
        return re.compile("|".join(choices) or "(?!)", re.MULTILINE)


class Frame(NamedTuple):
    """An open construct."""

    mode: Mode
    closer: str = ""  # What ends it, where the opener decides that.
    indent: int = 0
    language: str = ""


Stack = tuple[Frame, ...]


class Scan:
    """One pass over one paragraph."""

    def __init__(self, text: str, stack: Stack, *, is_first: bool) -> None:
        self.text = text
        self.stack = list(stack)
        self.is_first = is_first
        self.position = 0
        self.is_too_deep = False
        self.spans: list[Span] = []
        # Line ends that end a sentence. They are kept apart, as later rules must still see them.
        self.stops: list[Span] = []
        # Each offset from which another language holds; "" is none in particular.
        self.languages = [(0, stack[-1].language)]
        # By depth, the offset at which each frame was last pushed in this paragraph.
        self._push_offsets: dict[int, int] = {}
        self._run()

    def find_pending_frames(self) -> Stack:
        """Return the stack from the first frame opened in this paragraph that needs a closer."""
        for depth, frame in enumerate(self.stack):
            if frame.mode.recovery and depth in self._push_offsets:
                return tuple(self.stack[depth:])
        return ()

    def recover_from(self, pending: Stack) -> None:
        """End the `pending` frames at their recovery point, and scan again from there."""
        depth, mode = len(self.stack) - len(pending), pending[0].mode
        start = self.position = self._push_offsets[depth]
        del self.stack[depth:]
        self.spans = [span for span in self.spans if span[0] < start]
        self.stops = [stop for stop in self.stops if stop[0] < start]
        self.languages = [change for change in self.languages if change[0] <= start]
        recovery = re.compile(mode.recovery).search(self.text, start)
        self.mark(recovery.start() if recovery else len(self.text), mode.gap)
        self._run()

    def _run(self) -> None:
        text, stack = self.text, self.stack
        while match := (mode := stack[-1].mode).pattern.search(text, self.position):
            start, end = match.span()
            if start == len(text):
                break
            self.mark(start, mode.gap)
            depth = len(stack)
            self._act(mode, match)
            # Only leaving a mode may consume nothing, or the scan might never end.
            if self.position == start and len(stack) >= depth:
                self.mark(max(end, start + 1), mode.gap)
            if stack[-1].language != self.languages[-1][1]:
                self.languages.append((self.position, stack[-1].language))
        self.mark(len(text), stack[-1].mode.gap)

    def _act(self, mode: Mode, match: Match) -> None:
        action = mode.actions[match.lastgroup or ""]
        if isinstance(action, Kind):
            self.mark(match.end(), action)
        else:
            action(self, match)

    def apply(self, mode: Mode) -> bool:
        """Apply the rule of `mode` that matches right here, if one does, without entering it."""
        match = mode.pattern.match(self.text, self.position)
        if match:
            self._act(mode, match)
        return bool(match)

    @property
    def top(self) -> Frame:
        return self.stack[-1]

    def mark(self, end: int, kind: Kind | str) -> None:
        """Consume the text up to `end` as `kind`, or as an encoded letter."""
        if end > self.position:
            if kind:
                self.spans.append((self.position, end, kind))
            self.position = end

    def mark_around(self, match: Match, group: str, kind: Kind) -> None:
        """Consume a match as `kind`, but for one group of it, which is prose."""
        if match[group]:
            self.mark(match.start(group), kind)
            self.mark(match.end(group), Kind.PROSE)
        self.mark(match.end(), kind)

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def stop_at_line_end(self) -> None:
        end = self.text.find("\n", self.position)
        if end >= 0 and not (self.stops and self.stops[-1][0] == end):
            self.stops.append((end, end + 1, Kind.STOP))

    def line_before(self, line_end: int) -> str:
        """Return the line that ends at `line_end`, as far as it is in this paragraph."""
        return self.text[self.text.rfind("\n", 0, line_end) + 1 : line_end]

    def push(self, mode: Mode, closer: str = "", indent: int = 0, language: str = "") -> None:
        if len(self.stack) <= MAX_DEPTH:
            self._push_offsets[len(self.stack)] = self.position
            self.stack.append(Frame(mode, closer, indent, language or self.top.language))
        else:
            self.is_too_deep = True

    def pop(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop()

    def set_language(self, language: str) -> None:
        """Name the language from here to the end of the open construct."""
        self.stack[-1] = self.top._replace(language=language)


def enter(mode: Mode, kind: Kind, closer: str = "") -> Action:
    """Make the action that consumes an opener as `kind` and enters `mode`."""

    def action(scan: Scan, match: Match) -> None:
        scan.mark(match.end(), kind)
        scan.push(mode, closer)

    return action


def leave(kind: Kind) -> Action:
    """Make the action that consumes a closer as `kind` and leaves the mode."""

    def action(scan: Scan, match: Match) -> None:
        scan.mark(match.end(), kind)
        scan.pop()

    return action


def around(group: str, kind: Kind) -> Action:
    """Make the action that consumes a match as `kind`, but for the prose in `group`."""
    return lambda scan, match: scan.mark_around(match, group, kind)


def title(scan: Scan, match: Match) -> None:
    """Consume a marker after which the rest of the line is a sentence of its own."""
    scan.mark(match.end(), Kind.BOUNDARY)
    scan.stop_at_line_end()


def give_up(scan: Scan, match: Match) -> None:
    """Leave the mode, and let the one outside it see the match."""
    scan.pop()


def nest(scan: Scan, match: Match) -> None:
    """Enter the same mode again, as for a bracket inside brackets."""
    scan.push(scan.top.mode, scan.top.closer)


def until(closer: str, kind: Kind, *rules: Rule, recovery: str = BLANK_LINE) -> Mode:
    """Make a mode in which everything is `kind`, up to and including `closer`."""
    return Mode(kind, *rules, (closer, leave(kind)), recovery=recovery)


def leave_if_closer(scan: Scan, match: Match) -> None:
    """Leave the mode if the group `closer` is the one that the opener chose."""
    scan.mark(match.end(), scan.top.mode.gap)
    if match["closer"].lower() == scan.top.closer.lower():
        scan.pop()


def indented(kind: Kind) -> Mode:
    """Make a mode that lasts while lines are indented further than its frame."""

    def line(scan: Scan, match: Match) -> None:
        if width(match["indent"]) <= scan.top.indent:
            scan.pop()

    return Mode(kind, (r"\n(?P<indent>[ \t]*+)(?=\S)", line), (r"\u2029", give_up))
