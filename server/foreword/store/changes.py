"""Ask Git which lines have changed since a commit."""

import re
from pathlib import Path

from foreword.store.git import GitError, GitResult, find_repository, get_filter_keys, run_git

# A repository's configuration must not make a diff run programs or change its shape.
_DIFF = (
    *("--literal-pathspecs", "diff", "--no-color", "--no-ext-diff", "--no-textconv"),
    *("--no-relative", "--find-renames", "--ignore-submodules=all"),
)


class Changes:
    """The difference between `ref` and the working trees of a run, untracked files included."""

    def __init__(self, ref: str) -> None:
        self._ref = ref
        self._roots: dict[Path, Path | None] = {}
        self._diffs: dict[Path, _RepositoryDiff | GitError] = {}

    def is_changed(self, path: Path) -> bool:
        """Tell whether a file is new or changed."""
        path = path.resolve()
        return self._get_diff(path.parent).is_changed(path)

    def get_lines(self, path: Path) -> set[int] | None:
        """Return the changed lines of a changed file, from 1, or None if it is all new."""
        path = path.resolve()
        return self._get_diff(path.parent).get_lines(path)

    def _get_diff(self, directory: Path) -> _RepositoryDiff:
        if directory not in self._roots:
            self._roots[directory] = find_repository(directory)
        if not (root := self._roots[directory]):
            raise GitError("--since: the files are not in a Git repository")
        if root not in self._diffs:
            try:
                self._diffs[root] = _RepositoryDiff(root, self._find_base(root))
            except GitError as error:
                self._diffs[root] = GitError(f"--since: {root}: {error}")
        if isinstance(diff := self._diffs[root], GitError):
            raise diff.with_traceback(None)
        return diff

    def _find_base(self, root: Path) -> str | None:
        """Return the commit to compare the working tree `root` with, or None if it is all new."""
        # `ref` belongs to the repository that the user works in, not to those nested in it.
        outer = None if Path.cwd().is_relative_to(root) else find_repository(root.parent)
        if outer and _is_submodule(outer, name := root.relative_to(outer).as_posix()):
            return _find_submodule_base(root, outer, name, self._find_base(outer))
        if commit := _resolve_revision(root, f"{self._ref}^{{commit}}"):
            return _find_merge_base(root, commit, self._ref)
        if not outer:
            raise GitError(f"Git knows no commit called {self._ref!r}")
        self._find_base(outer)  # Raises unless `ref` is the outer repository's.
        return None


class _RepositoryDiff:
    """The difference between one working tree and the commit `base`."""

    def __init__(self, root: Path, base: str | None) -> None:
        self._root = root
        self._base = base or ""
        self._tracked_names: set[str] = set()
        # For each changed file, its names in `base` and now; none for a file that is new.
        self._changed_names: dict[str, list[str]] = {}
        if base:
            self._filter_keys = get_filter_keys(root)
            self._tracked_names = set(run_git(root, "ls-files", "-z").fields)
            fields = iter(self._run_diff("--name-status", "-z", base, "--").fields)
            for status in fields:
                names = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
                self._changed_names[names[-1]] = [] if status in "AD" else names

    def is_changed(self, path: Path) -> bool:
        name = path.relative_to(self._root).as_posix()
        return name in self._changed_names or name not in self._tracked_names

    def get_lines(self, path: Path) -> set[int] | None:
        if not (names := self._changed_names.get(path.relative_to(self._root).as_posix())):
            return None
        exact = ("--text", "--unified=0", "--inter-hunk-context=0", "--ignore-cr-at-eol")
        diff = self._run_diff(*exact, self._base, "--", *names).stdout
        hunks = re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@", diff)
        return {int(first) + n for first, count in hunks for n in range(int(count or 1))}

    def _run_diff(self, *arguments: str) -> GitResult:
        try:
            return run_git(self._root, *_DIFF, *arguments, cleared_keys=self._filter_keys)
        except GitError as error:
            if "promisor" not in str(error):
                raise
            remedy = f"`git diff {self._base[:12]}` fetches them"
            raise GitError(f"this partial clone lacks the old files; {remedy}") from None


def _resolve_revision(root: Path, revision: str) -> str:
    """Return the object name of `revision`, or an empty string if there is none."""
    result = run_git(root, "rev-parse", "--quiet", "--verify", "--end-of-options", revision)
    return "" if result.status else result.stdout.strip()


def _find_merge_base(root: Path, commit: str, ref: str) -> str:
    """Return where HEAD left `commit`: later changes on the other branch are not this one's."""
    if not _resolve_revision(root, "HEAD"):
        return commit
    if base := run_git(root, "merge-base", commit, "HEAD").stdout.strip():
        return base
    if run_git(root, "rev-parse", "--is-shallow-repository").stdout.strip() != "true":
        return commit  # The histories are unrelated.
    # A shallow clone hides the parents of its oldest commits, as of a pull request's merge commit.
    for oldest in run_git(root, "rev-list", "--max-parents=0", "HEAD", "--").stdout.split():
        header = run_git(root, "cat-file", "commit", oldest).stdout.partition("\n\n")[0]
        if f"parent {commit}" in header.split("\n"):
            return commit
    raise GitError(
        f"this shallow clone has no merge base of {ref!r} and HEAD; run `git fetch --unshallow`"
    )


def _is_submodule(outer: Path, name: str) -> bool:
    entries = run_git(outer, "--literal-pathspecs", "ls-files", "--stage", "--", name).stdout
    return entries.startswith("160000 ")


def _find_submodule_base(root: Path, outer: Path, name: str, outer_base: str | None) -> str | None:
    """Return the commit that `outer_base` records for the submodule, or None if it is new."""
    if not outer_base:
        return None
    entry = run_git(outer, "--literal-pathspecs", "ls-tree", outer_base, "--", name).stdout
    if not entry.startswith("160000 "):
        return None
    commit = entry.split()[2]
    if not _resolve_revision(root, f"{commit}^{{commit}}"):
        raise GitError(f"the submodule lacks its earlier commit; run `git fetch origin {commit}`")
    return commit
