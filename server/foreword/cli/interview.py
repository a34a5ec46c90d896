"""Ask the user about each finding."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from foreword.api import Finding
from foreword.cli.checking import Checked
from foreword.cli.options import warn
from foreword.cli.patch import Replacement
from foreword.cli.reports import format_text, make_report
from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.store.files import describe

KEYS = "Enter skip, e edit, i ignore everywhere, a add to project, p add to personal list, q quit"


class Interview:
    """Invariant: an answer is on the disk before the next question, however the process ends."""

    def __init__(self) -> None:
        self.over = False
        self._ignored: set[str] = set()
        self._has_added_words = False

    def is_open(self, checked: Checked, finding: Finding) -> bool:
        """Tell whether a finding still stands, now that words have been ignored or added."""
        return finding.word not in self._ignored and (
            not self._has_added_words
            or finding in checked.draft.findings_in(finding.start, finding.end)
        )

    def ask(self, checked: Checked, save: Callable[[Replacement], None]) -> None:
        """Ask about the findings of one file, and pass each chosen replacement to `save`."""
        end = 0
        try:
            checked.foreword.refresh()  # Another project's file may have added personal words.
            for finding in checked.findings:
                skipped = finding.start < end or finding.code == "unknown-language"
                if skipped or not self.is_open(checked, finding):
                    continue
                if (text := self._choose(checked, finding)) is not None:
                    with _defer_signals():
                        save(Replacement(finding.start, finding.end, text))
                    end = finding.end
        except EOFError, KeyboardInterrupt:
            print()
            self.over = True

    def _choose(self, checked: Checked, finding: Finding) -> str | None:
        fixes = {str(n): fix.text for n, fix in enumerate(checked.draft.fixes(finding), 1)}
        print(format_text(make_report(checked, finding)))
        print("  ".join(f"{n} {inert(text) or '(delete)'}" for n, text in fixes.items()))
        while True:
            match input(f"{KEYS}: ").strip().lower():
                case answer if answer in fixes:
                    return fixes[answer]
                case "":
                    return None
                case "e":
                    return input("Replace with: ") or None
                case "q":
                    raise EOFError
                case "i":
                    self._ignored.add(finding.word)
                    return None
                case "a" | "p" as answer:
                    try:
                        scope = "project" if answer == "a" else "personal"
                        with _defer_signals():
                            checked.foreword.add_word(finding.word, scope)
                            self._has_added_words = True
                    except (ForewordError, OSError) as error:
                        warn(describe(error))
                    else:
                        return None


@contextmanager
def _defer_signals() -> Iterator[None]:
    """Hold back the signals that end the process until the block is done."""
    received: list[int] = []
    numbers = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    handlers = [signal.signal(n, lambda number, _: received.append(number)) for n in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        for received_number in received:
            signal.raise_signal(received_number)
