"""What `check`, `fix` and `learn` share: which files they read, under which project's settings."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from foreword.api import Draft, Finding, Foreword
from foreword.cli.options import CHECK_SETTINGS, PATIENT, add_settings_flags, settings_from, warn
from foreword.cli.summary import Summary
from foreword.errors import ForewordError
from foreword.projects import ProjectCache
from foreword.store.changes import Changes
from foreword.store.files import BinaryFileError, TextFile, describe, read_stream, read_text
from foreword.store.generated import has_generated_header
from foreword.store.packs import PackWarning
from foreword.store.project import absolute
from foreword.store.tree import FileFinder, SkipReason

STDIN = Path("-")


class Source(NamedTuple):
    """A file to check, and whether the user asked for that very file."""

    path: Path
    named: bool
    share: tuple[int, int] = (0, 1)  # Which of how many, where processes share a large file.


class Checked(NamedTuple):
    """A file, open and checked."""

    name: str
    file: TextFile
    foreword: Foreword
    draft: Draft
    findings: list[Finding]


def add_file_flags(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that `Checker` reads."""
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path()],
        metavar="PATH",
        help="files and folders, or - for standard input (default: the current folder)",
    )
    parser.add_argument(
        "--since",
        metavar="REF",
        help="only lines that have changed since this Git commit or branch",
    )
    parser.add_argument(
        "--filter",
        action="store_true",
        help="skip the named files that a walk of the current directory would skip",
    )
    parser.add_argument(
        "--stdin-name", metavar="NAME", help="the file name that gives standard input its format"
    )
    parser.add_argument(
        "--fail-on-wrong-words", action="store_true", help="let wrong words give exit status 1 too"
    )
    add_verbose_flag(parser)
    add_settings_flags(parser, CHECK_SETTINGS)


def add_verbose_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--verbose",
        action="store_true",
        help="name each skipped file and directory, and the reason",
    )


class Problems(set[str]):
    """What has gone wrong in a run."""

    def __bool__(self) -> bool:
        """Whether the run has failed: a warning alone does not fail it."""
        return not all(isinstance(problem, PackWarning) for problem in self)

    def announce(self, problems: list[str]) -> None:
        """Print those that are new: every process and file may meet the same bad setting."""
        for problem in problems:
            if problem not in self:
                self.add(problem)
                warn(problem)


class Checker:
    """Finds and checks the files of one run."""

    def __init__(
        self, args: argparse.Namespace, *, skip_secrets: bool = False, stdin: BinaryIO | None = None
    ) -> None:
        self.projects = ProjectCache(**PATIENT | settings_from(args))
        self.summary = Summary(args.verbose)
        self._args = args
        self._stdin = stdin
        self._problems: list[str] = []
        self._changes = Changes(args.since) if args.since else None
        self.finder = FileFinder(
            self.projects.excludes_path, self._problems.append, warn, skip_secrets=skip_secrets
        )

    def find_sources(self) -> list[Source]:
        """Return the files to check, each once, and record the others in `summary`.

        This loads the settings of every project in the run.
        """
        sources: dict[Path, Source] = {}
        skipped = self.finder.skipped
        for top in self._args.paths:
            if top != STDIN:
                for path in self.finder.find_files(top, filtered=self._args.filter):
                    is_named = path == top and not self._args.filter
                    if reason := self._get_since_reason(path):
                        skipped[path] = reason
                    elif is_named or absolute(path) not in sources:
                        sources[absolute(path)] = Source(path, is_named)
            elif reason := self.finder.get_policy_reason(Path(self._args.stdin_name or top)):
                skipped[top] = reason
            else:
                sources[top] = Source(top, True)
        for full_path, path in {absolute(path): path for path in skipped}.items():
            if full_path not in sources:
                self.summary.record_path(path, skipped[path])
        return list(sources.values())

    @contextmanager
    def open_source(self, source: Source) -> Iterator[Checked | SkipReason]:
        """Check a file, or give the reason why not.

        An error, in the `with` block too, ends only this file and is kept for `drain_problems`.
        """
        with ExitStack() as stack:
            try:
                result = self._check_source(source, stack)
            except (ForewordError, OSError) as error:
                if isinstance(error, BinaryFileError) and not source.named:
                    result = SkipReason.BINARY
                else:
                    self._problems.append(describe(error))
                    result = SkipReason.FAILED
            try:
                yield result
            except BrokenPipeError:
                raise
            except (ForewordError, OSError) as error:
                self._problems.append(describe(error))

    @property
    def is_neural(self) -> bool:
        return any(foreword.settings.neural for foreword in self.projects.instances.values())

    @property
    def has_valid_configuration(self) -> bool:
        """Whether all settings and ignore files are in force. If not, nothing may be written."""
        return self.projects.has_valid_configuration and self.finder.has_valid_ignore_files

    def fails(self, code: str) -> bool:
        """Tell whether a finding of this kind gives exit status 1."""
        if code == "wrong-word":
            return bool(self._args.fail_on_wrong_words)
        return code != "unknown-language"

    def drain_problems(self) -> list[str]:
        """Return what has gone wrong since the last call."""
        problems = self._problems + self.projects.drain_problems()
        self._problems.clear()
        return problems

    def _check_source(self, source: Source, stack: ExitStack) -> Checked | SkipReason:
        path, from_stdin = source.path, source.path == STDIN
        name = (self._args.stdin_name or "<stdin>") if from_stdin else str(path)
        file = read_stream(self._stdin or sys.stdin.buffer, name) if from_stdin else read_text(path)
        if not source.named and has_generated_header(file.text, name):
            return SkipReason.GENERATED
        foreword = self.projects.get_foreword(Path(name))
        draft = foreword.open(file.text, self._args.stdin_name if from_stdin else path)
        stack.callback(foreword.close, draft)
        draft.document.check_depth(name)
        findings = draft.findings_of_share(*source.share)
        if findings and self._changes and not from_stdin:
            findings = _on_lines(findings, file.text, self._changes.get_lines(path))
        return Checked(name, file, foreword, draft, findings)

    def _get_since_reason(self, path: Path) -> SkipReason | None:
        """Return why `--since` skips `path`. A missing file fails when it is read."""
        try:
            if self._changes and path.exists() and not self._changes.is_changed(path):
                return SkipReason.UNCHANGED
        except ForewordError as error:
            self._problems.append(str(error))
            return SkipReason.FAILED
        return None


def _on_lines(findings: list[Finding], text: str, lines: set[int] | None) -> list[Finding]:
    """Keep the findings on these lines, counted as Git counts: by line feeds alone."""
    if lines is None:
        return findings
    kept, line, offset = [], 1, 0
    for finding in findings:
        line += text.count("\n", offset, finding.start)
        offset = finding.start
        if line in lines or line + text.count("\n", offset, finding.end) in lines:
            kept.append(finding)
    return kept
