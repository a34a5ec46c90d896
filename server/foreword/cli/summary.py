"""The line on standard error that ends each run of `check`, `fix` and `learn`."""

import os
import sys
from collections import Counter
from pathlib import Path

from foreword.cli.options import warn
from foreword.store.tree import SkipReason


class Summary:
    """Counts the files that a run checked and skipped, and their findings."""

    def __init__(self, verbose: bool) -> None:
        self.finding_count = 0
        self._verbose = verbose
        self._outcomes: dict[Path, SkipReason | None] = {}

    def record_path(self, path: Path, skip_reason: SkipReason | None) -> None:
        """Note that `path` was checked, or why not. One skipped share marks the whole file."""
        self._outcomes[path] = skip_reason or self._outcomes.get(path)

    def print_line(self, *more_sentences: str) -> None:
        sys.stdout.flush()  # The line stays last where both streams go to one file.
        counts: dict[str, Counter[SkipReason]] = {"Files": Counter(), "Directories": Counter()}
        skipped = {path: reason for path, reason in self._outcomes.items() if reason}
        for path, reason in sorted(skipped.items()):
            is_directory = path.is_dir() and not path.is_symlink()
            counts["Directories" if is_directory else "Files"][reason] += 1
            if self._verbose:
                warn(f"skipped {path}{os.sep * is_directory}: {reason}")
        checked_count = len(self._outcomes) - len(skipped)
        sentences = [
            f"Files checked: {checked_count}." if checked_count else "No files were checked."
        ]
        for kind, reasons in counts.items():
            if reasons:
                details = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
                sentences.append(f"{kind} skipped: {reasons.total()} ({details}).")
        print(*sentences, f"Findings: {self.finding_count}.", *more_sentences, file=sys.stderr)
