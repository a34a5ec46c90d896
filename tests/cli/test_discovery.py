"""Which files the commands read, and what they say about the others."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from foreword.store.generated import has_generated_header
from foreword.store.tree import FileFinder
from tests.cli.shell import (
    COMMAND,
    commit_files,
    foreword,
    json_lines,
    posix_only,
    run_git,
    write_files,
)

TYPO = "We recieve letters.\n"
NAMES = ["a.md", "docs/b.md", "docs/sub/c.md"]


def get_reported_paths(directory, *arguments, **options):
    done = foreword("check", "--format=json", *arguments, cwd=directory, **options)
    assert done.messages == []
    return sorted(Path(row["path"]).as_posix() for row in json_lines(done))


def find_names(directory):
    finder = FileFinder(lambda path, is_directory: False, pytest.fail, pytest.fail)
    paths = (path for path in finder.find_files(directory) if path.suffix == ".md")
    return sorted(path.relative_to(directory).as_posix() for path in paths)


def list_git_files(directory):
    names = run_git(directory, "ls-files", "-z", "-co", "--exclude-standard").split("\0")
    return sorted(name for name in names if name.endswith(".md"))


@pytest.mark.parametrize("in_repository", [True, False])
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("docs/**\n!docs/b.md", NAMES[:2]),
        ("docs/**/", NAMES[:2]),
        ("*.md\n!docs/", []),
        ("*\n!*/", []),
        ("docs/\n!docs/b.md", NAMES[:1]),
        ("\ufeffsub/ \r\n/b.md\r\n[\r\na.md\\", NAMES[:2]),
    ],
)
def test_ignore_rules_mean_what_they_mean_to_git(tmp_path, in_repository, rules, expected):
    write_files(tmp_path, dict.fromkeys(NAMES, TYPO) | {".gitignore": rules})
    if in_repository:
        run_git(tmp_path, "init")
    assert find_names(tmp_path) == expected


def test_random_ignore_files_agree_with_git_outside_a_repository(tmp_path):
    rng = random.Random(1)
    segments = ["x", "y", "a.md", "*", "**", "*.md", "?", "[xa]*"]
    directories = ["", "x/", "y/", "x/x/", "x/y/", "x/y/x/"]
    for index in range(150):
        files = {f"{directory}{name}": "" for directory in directories for name in ("a.md", "b.md")}
        for name in (".gitignore", "x/.gitignore"):
            files[name] = "\n".join(
                rng.choice(["", "", "!", "/", "!/"])
                + "/".join(rng.choices(segments, k=rng.randint(1, 3)))
                + rng.choice(["", "/"])
                for _ in range(rng.randint(0, 4))
            )
        write_files(tmp_path / str(index), files)
    names = find_names(tmp_path)
    run_git(tmp_path, "init")
    assert names == list_git_files(tmp_path) == find_names(tmp_path)


def test_tracked_files_and_the_global_ignore_file_count(tmp_path):
    repository = write_files(tmp_path / "repository", dict.fromkeys(NAMES, TYPO))
    ignore_file = write_files(tmp_path, {"ignore": "docs/"}) / "ignore"
    run_git(repository, "init")
    run_git(repository, "config", "core.excludesFile", ignore_file)
    assert get_reported_paths(repository) == NAMES[:1]
    assert get_reported_paths(repository, "docs") == NAMES[1:]
    run_git(repository, "add", "--force", "docs/b.md")
    assert get_reported_paths(repository) == NAMES[:2]


@posix_only
def test_odd_names_deleted_files_and_sparse_checkouts(tmp_path):
    names = ["-a.md", ":(top)*.md", 'b\n"\\.md', "x [1]/é.md"]
    commit_files(tmp_path, dict.fromkeys([*names, "deleted.md", "sparse/a.md"], TYPO))
    run_git(tmp_path, "sparse-checkout", "set", "--no-cone", "/*", "!/sparse")
    (tmp_path / "deleted.md").unlink()
    assert get_reported_paths(tmp_path) == names
    assert get_reported_paths(tmp_path, "x [1]") == names[-1:]


def test_nested_working_trees_have_their_own_rules_even_in_a_hook(tmp_path):
    library, outer = tmp_path / "library", tmp_path / "outer"
    commit_files(library, {"a.txt": TYPO, ".gitignore": "b.txt"})
    commit_files(outer, {"a.md": TYPO, ".gitignore": "*.txt"})
    run_git(outer, "submodule", "add", library, "module")
    run_git(outer, "clone", library, "nested")
    run_git(outer, "worktree", "add", "tree")
    write_files(outer, dict.fromkeys(["module/b.txt", "nested/b.txt", "tree/b.txt"], TYPO))
    expected = ["a.md", "module/a.txt", "nested/a.txt", "tree/a.md"]
    assert get_reported_paths(outer) == expected
    hook = os.environ | {"GIT_DIR": str(outer / ".git"), "GIT_INDEX_FILE": ".git/index"}
    assert get_reported_paths(outer, env=hook) == expected


@posix_only
def test_without_git_the_ignore_files_are_read_with_a_warning(tmp_path):
    commit_files(tmp_path, dict.fromkeys(NAMES, TYPO) | {".gitignore": "sub/"})
    # A relative entry of PATH leads to the repository's own program.
    own_git = write_files(tmp_path, {"git": "#!/bin/sh\n: > ran"}) / "git"
    own_git.chmod(0o755)
    missing = {"PATH": ".:"}
    refusing = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    for variables, cause in [(missing, "not installed"), (refusing, "dubious ownership")]:
        environment = os.environ | {"GIT_CONFIG_NOSYSTEM": "1"} | variables
        done = foreword("check", "docs", "--format=json", cwd=tmp_path, env=environment)
        assert (done.returncode, [row["path"] for row in json_lines(done)]) == (1, ["docs/b.md"])
        assert cause in done.messages[0]
        since = foreword("check", "--since=HEAD", cwd=tmp_path, env=environment)
        assert since.returncode == 2 and cause in since.messages[-1]
    assert not (tmp_path / "ran").exists()


@posix_only
def test_programs_in_the_repository_configuration_do_not_run(tmp_path):
    files = {"a.md": "Fine.\n", "b.md": "Fine.\n", ".gitattributes": "*.md filter=a=b diff=own"}
    commit_files(tmp_path, files)
    hook = tmp_path / ".git/hooks/post-index-change"
    write_files(hook.parent, {hook.name: f"#!/bin/sh\n: > '{tmp_path}/ran'\ncat\n"})
    hook.chmod(0o755)
    for key in ("core.fsmonitor", "filter.a=b.clean", "diff.own.textconv", "diff.external"):
        run_git(tmp_path, "config", key, hook)
    run_git(tmp_path, "config", "filter.a=b.required", "true")
    write_files(tmp_path, {"a.md": TYPO})
    os.utime(tmp_path / "b.md", (0, 0))  # Makes Git refresh the index.
    assert get_reported_paths(tmp_path, "--since=HEAD") == ["a.md"]
    assert not (tmp_path / "ran").exists()


@posix_only
@pytest.mark.parametrize("in_repository", [True, False])
def test_filter_skips_exactly_what_a_walk_skips(tmp_path, in_repository):
    project = tmp_path / "project"
    skipped = ["node_modules/a.md", "ignored.md", "build/a/a.md", "vendor/a.md", "venv/lib/a.md"]
    skipped += ["a.min.js", "a.xyz", ".hg/a.md"]
    files = dict.fromkeys(["a.md", "docs/a.md", *skipped], TYPO) | {
        ".gitignore": "ignored.md\nbuild/",
        "foreword.toml": 'exclude = ["vendor/"]',
        "vendor/pyproject.toml": "[tool.foreword]",
        "venv/pyvenv.cfg": "",
        "made.md": "<!-- @generated -->\n" + TYPO,
    }
    write_files(project, files)
    outside = write_files(tmp_path, {"outside/a.md": TYPO}) / "outside"
    (project / "link.md").symlink_to(outside / "a.md")
    (project / "linked").symlink_to(outside)
    if in_repository:
        run_git(project, "init")
    names = [*files, "link.md", "linked/a.md", "linked", "node_modules"]
    expected = ["a.md", "docs/a.md"]
    assert (
        get_reported_paths(project) == get_reported_paths(project, "--filter", *names) == expected
    )
    for prefix, directory in [("../", project / "docs"), (f"{project}/", outside)]:
        paths = get_reported_paths(directory, "--filter", *(prefix + name for name in names))
        assert paths == [prefix + name for name in expected]
    assert foreword("fix", "--write", "--filter", *names, cwd=project).returncode == 0
    assert [name for name in files if (project / name).read_text() != files[name]] == expected
    assert (outside / "a.md").read_text() == TYPO


def test_filter_checks_the_message_of_a_commit_hook(tmp_path):
    run_git(tmp_path, "init")
    write_files(tmp_path, {".git/COMMIT_EDITMSG": TYPO})
    assert foreword("check", "--filter", ".git/COMMIT_EDITMSG", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.go", '// Code generated by "stringer -type=Kind"; DO NOT EDIT.'),
        ("a.js", "'use strict';\n/**\n * @generated SignedSource<<1>>\n */"),
        ("a.toml", "# This file is automatically @generated by Cargo."),
        ("a.cs", "//------\r\n// <auto-generated>\r\n"),
        ("a.py", "# -*- coding: utf-8 -*-\n# Generated by the compiler.  DO NOT EDIT!"),
        ("a.py", '"""\nThis file is autogenerated by a script.\n"""'),
        ("a.sh", "#!/bin/sh\n# Do not edit. Generated by the configure script."),
        ("a.c", "/* Auto-generated by tools/tokens.py */"),
        ("a.c", "/*\n * WARNING: THIS IS A GENERATED FILE.\n * Do not modify it.\n */"),
        ("a.md", "# API\n\n<!--\nThis file is generated from api.yaml. Do not edit.\n-->"),
        ("a.rst", ".. This page was generated automatically."),
        ("a.txt", "#\n# This file is autogenerated by pip-compile\n#"),
    ],
)
def test_conventional_markers_make_a_file_generated(name, header):
    assert has_generated_header(header, name)


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.md", "# Contributing\n\n* Files in gen/ are generated, so do not edit them."),
        ("a.md", "- Generated by make: do not edit."),
        ("a.md", "# Auto-generated code\nRead on."),
        ("a.md", "Mark it:\n\n```html\n<!-- @generated -->\n```"),
        ("a.md", "<!-- The table below is generated. Do not edit it. -->"),
        ("a.txt", "# Generated files\nDo not edit anything in gen/."),
        ("a.py", "# Check that the code is auto-generated correctly."),
        ("a.py", "# Skip files that are marked @generated."),
        ("a.py", "# `@generated` marks a file.\n# @generated files are skipped."),
        ("a.py", '"""Auto-generated identifiers for rows."""'),
        ("a.py", "# Generated files are in gen/; do not edit them."),
        ("a.py", "# Code generated by this function is cached."),
        ("a.py", 'HEADER = "// Code generated by us. DO NOT EDIT."'),
        ("a.yaml", "name: app\n# Auto-generated by the server if empty.\nid:"),
    ],
)
def test_prose_about_generated_things_is_checked(name, header):
    assert not has_generated_header(header, name)


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        *((f"check --format={name}", "") for name in ("text", "json", "github", "sarif")),
        ("check --list", " Unknown words: 1."),
        ("fix --diff", " Fixable: 2. Left: 0."),
        ("learn", ""),
    ],
)
def test_every_run_ends_with_a_summary(tmp_path, command, ending):
    files = dict.fromkeys(["a.md", "b.md", "c.md", "d.png", "e.xyz", "build/a.md"], TYPO)
    commit_files(tmp_path, files | {"f.md": "\0", ".git/info/exclude": "build"})
    (tmp_path / "empty").mkdir()
    done = foreword(*command.split(), ".", "a.md", "--exclude=c.md", "--verbose", cwd=tmp_path)
    assert done.summary == (
        "Files checked: 2. Files skipped: 4 (2 unknown format, 1 excluded, 1 binary)."
        " Directories skipped: 1 (1 ignored by Git). Findings: 2." + ending
    )
    assert [message.removeprefix("foreword: skipped ") for message in done.messages] == [
        f"build{os.sep}: ignored by Git",
        "c.md: excluded",
        "d.png: unknown format",
        "e.xyz: unknown format",
        "f.md: binary",
    ]


def test_checking_no_file_is_said_and_does_not_fail(tmp_path):
    done = foreword("check", "--exclude=*", cwd=write_files(tmp_path, {"a.md": TYPO}))
    expected = "No files were checked. Files skipped: 1 (1 excluded). Findings: 0."
    assert (done.returncode, done.err.strip()) == (0, expected)


@pytest.mark.parametrize(
    ("line_end", "encoding"),
    [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r", "cp1252")],
)
@pytest.mark.parametrize("has_final_line_end", [True, False])
def test_list_appends_valid_entries(tmp_path, line_end, encoding, has_final_line_end):
    before = f"# Søren’s words{line_end}frobnicate"
    files = {
        "foreword-words.txt": (before + line_end * has_final_line_end).encode(encoding),
        "a.md": "We use zorblat and frobnicate here, and the zorblé too.",
    }
    path = write_files(tmp_path, files) / "foreword-words.txt"
    for expected_status in (1, 0):
        with path.open("ab") as output:
            process = subprocess.run([*COMMAND, "check", "--list"], cwd=tmp_path, stdout=output)
        assert process.returncode == expected_status
        assert path.read_bytes() == line_end.join([before, "zorblat", "zorblé", ""]).encode(
            encoding
        )


def test_since_compares_a_submodule_with_its_recorded_commit(tmp_path):
    library, outer = tmp_path / "library", tmp_path / "outer"
    commit_files(library, {"old.md": TYPO})
    first = commit_files(outer, {"a.md": "Fine.\n"})
    run_git(outer, "submodule", "add", library, "module")
    second = commit_files(outer, {})
    write_files(outer, {"a.md": TYPO})
    assert get_reported_paths(outer, "--since", second) == ["a.md"]
    assert get_reported_paths(outer, "--since", first) == ["a.md", "module/old.md"]
    commit_files(outer / "module", {"new.md": TYPO})
    assert get_reported_paths(outer, "--since", second, "module") == ["module/new.md"]
    assert get_reported_paths(outer / "module", "--since=HEAD") == []
    shutil.copytree(library, outer / "untracked")
    assert get_reported_paths(outer, "--since", second, "untracked") == ["untracked/old.md"]


def test_since_in_a_shallow_clone_needs_the_merge_base(tmp_path):
    origin = tmp_path / "origin"
    commit_files(origin, {"a.md": TYPO})
    run_git(origin, "branch", "topic")
    commit_files(origin, {"a.md": "Fine.\n"})
    run_git(origin, "switch", "topic")
    commit_files(origin, {"b.md": TYPO})
    run_git(origin, "switch", "--create", "merged", "main")
    run_git(origin, "merge", "topic", "--message=Merge")
    run_git(tmp_path, "clone", "--depth=1", "--no-single-branch", origin.as_uri(), "clone")
    clone = tmp_path / "clone"
    assert get_reported_paths(clone, "--since=origin/main") == ["b.md"]
    run_git(clone, "switch", "topic")
    done = foreword("check", "--since=origin/main", cwd=clone)
    [message] = done.messages
    assert (done.returncode, done.out) == (2, "") and "no merge base" in message
    run_git(clone, "fetch", "--unshallow")
    assert get_reported_paths(clone, "--since=origin/main") == ["b.md"]


def test_since_in_a_partial_clone_fetches_nothing(tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    base = commit_files(origin, {"a.md": "Fine.\n"})
    commit_files(origin, {"a.md": TYPO})
    run_git(origin, "config", "uploadpack.allowFilter", "true")
    lazy_fetch = os.environ | {"GIT_NO_LAZY_FETCH": "0"}
    command = ["git", "clone", "--filter=blob:none", origin.as_uri(), clone]
    subprocess.run(command, env=lazy_fetch, check=True)
    done = foreword("check", "--since", base, cwd=clone, env=lazy_fetch)
    assert done.returncode == 2 and f"`git diff {base[:12]}` fetches" in done.messages[0]
    subprocess.run(["git", "diff", base], cwd=clone, env=lazy_fetch, check=True)
    assert get_reported_paths(clone, "--since", base) == ["a.md"]
