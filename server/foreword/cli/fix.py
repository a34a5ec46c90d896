"""Go through the findings one by one, or apply the fixes that are nearly certain.

The exit status is 0 if nothing is left to fix, 1 if something is, and 2 after a failure.
"""

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from foreword.cli.checking import STDIN, Checked, Checker, Problems, Source, add_file_flags
from foreword.cli.interview import Interview
from foreword.cli.patch import Replacement, apply_replacements, print_patch
from foreword.errors import ForewordError
from foreword.store.files import (
    MAX_FILE_BYTES,
    TextFile,
    decode,
    describe,
    read_text,
    write_atomically,
)
from foreword.store.tree import SkipReason


def configure(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--write", action="store_true", help="apply the nearly certain fixes without asking"
    )
    mode.add_argument(
        "--diff", action="store_true", help="show what --write would do, and change nothing"
    )
    add_file_flags(parser)


def run(args: argparse.Namespace) -> int:
    if STDIN in args.paths and not (args.write or args.diff):
        raise ForewordError("standard input is needed for the answers; use --write or --diff")
    fixer = _Fixer(args)
    try:
        fixer.fix_files()
    finally:
        fixer.forward_stdin()
    fixed = f"{'Fixable' if args.diff else 'Fixed'}: {fixer.fixed_count}."
    fixer.checker.summary.print_line(fixed, f"Left: {fixer.left_count}.")
    return 2 if fixer.problems else int(bool(fixer.left_count or (args.diff and fixer.fixed_count)))


class _Fixer:
    """The state of one run."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._interview = None if args.write or args.diff else Interview()
        self._stdin_data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if STDIN in args.paths else b""
        self.checker = Checker(args, stdin=io.BytesIO(self._stdin_data))
        self.problems = Problems()
        self.fixed_count = self.left_count = 0

    def fix_files(self) -> None:
        checker = self.checker
        for source in checker.find_sources():
            self.problems.announce(checker.drain_problems())
            if not checker.has_valid_configuration:
                checker.summary.record_path(source.path, SkipReason.INVALID_SETTINGS)
            elif not (self._interview and self._interview.over):
                self._fix_source(source)
        self.problems.announce(checker.drain_problems())
        if not checker.has_valid_configuration:
            self.problems.announce(["nothing is fixed while the settings are invalid"])

    def forward_stdin(self) -> None:
        """Print the piped text, fixed or not: an editor replaces its buffer with the output."""
        if self._args.write and STDIN in self._args.paths:
            sys.stdout.buffer.write(self._stdin_data)
            if len(self._stdin_data) > MAX_FILE_BYTES:
                sys.stdout.buffer.writelines(sys.stdin.buffer)

    def _fix_source(self, source: Source) -> None:
        with self.checker.open_source(source) as checked:
            if isinstance(checked, SkipReason):
                self.checker.summary.record_path(source.path, checked)
                return
            self.checker.summary.record_path(source.path, None)
            self.checker.summary.finding_count += len(checked.findings)
            saved: list[Replacement] = []
            try:
                self._fix_findings(source.path, checked, saved)
            except BrokenPipeError:
                raise
            except (ForewordError, OSError) as error:
                self.problems.announce([describe(error)])
            self.fixed_count += len(saved)
            fixed_offsets = {replacement.start for replacement in saved}
            self.left_count += sum(
                finding.start not in fixed_offsets
                and self.checker.fails(finding.code)
                and (not self._interview or self._interview.is_open(checked, finding))
                for finding in checked.findings
            )

    def _fix_findings(self, path: Path, checked: Checked, saved: list[Replacement]) -> None:
        """Deliver the replacements for one file, and append those delivered to `saved`."""
        file = on_disk = checked.file

        def save(*replacements: Replacement) -> None:
            nonlocal on_disk
            # A pattern that times out invalidates the settings in the middle of a run.
            if not replacements or not self.checker.has_valid_configuration:
                return
            data = file.encode(apply_replacements(file.text, [*saved, *replacements]))
            if self._args.diff:
                print_patch(checked.name, file, replacements)
            elif path == STDIN:
                self._stdin_data = data
            else:
                on_disk = _replace_file(path, on_disk, data)
            saved.extend(replacements)

        if not self._interview:
            save(*_get_sure_replacements(checked))
        elif self.checker.has_valid_configuration:
            self._interview.ask(checked, save)


def _get_sure_replacements(checked: Checked) -> Iterator[Replacement]:
    end = 0
    for finding in checked.findings:
        if finding.start >= end and (fix := checked.draft.sure_fix(finding)):
            end = finding.end
            yield Replacement(finding.start, finding.end, fix.text)


def _replace_file(path: Path, expected: TextFile, data: bytes) -> TextFile:
    """Write `data` if `path` still holds `expected`, and return the new content."""
    if not path.is_file() or read_text(path) != expected:
        raise ForewordError(f"{path}: changed since it was read, so the fixes were not written")
    new_file = decode(data, str(path))
    write_atomically(path, data)
    return new_file
