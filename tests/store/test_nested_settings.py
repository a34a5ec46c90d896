import json
import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword import Foreword
from tests.cli.shell import foreword, json_lines, write_files

TYPO = "We recieve letters.\n"


def get_reported_words(directory, text):
    return [finding.word for finding in Foreword(directory).check(text)]


def get_reported_paths(*arguments, cwd):
    rows = json_lines(foreword("check", "--format", "json", *arguments, cwd=cwd))
    return sorted(row["path"].replace(os.sep, "/") for row in rows)


@pytest.fixture(params=["repository", "plain directory"])
def root(request, tmp_path):
    if request.param == "repository":
        subprocess.run(["git", "init", "-q", tmp_path], check=True)
    return tmp_path


def test_nested_settings_keep_the_roots_words_and_exclusions(root):
    files = {
        "foreword.toml": 'words = ["zorblat"]\nexclude = ["vendor/"]',
        "pkg/foreword.toml": 'language = "en-GB"',
        "pkg/a.md": "We use zorblat here.",
        "pkg/vendor/b.md": TYPO,
    }
    write_files(root, files)
    for directory in (root, root / "pkg"):
        assert foreword("check", cwd=directory).returncode == 0
    assert foreword("fix", "--write", cwd=root).returncode == 0
    assert (root / "pkg/vendor/b.md").read_text() == TYPO


def test_the_nearer_file_overrides_scalars_and_adds_to_collections(root):
    files = {
        "foreword.toml": "suggestions = 2\nseverity = 'hint'\nforbidden = {big = 'x', bad = 'y'}",
        "a/pyproject.toml": "[tool.foreword]\nsuggestions = 3\nwords = ['one']",
        "a/b/c/foreword.toml": "suggestions = 4\nwords = ['two']\nforbidden = {big = 'z'}",
    }
    inner = Foreword(write_files(root, files) / "a/b/c").settings
    assert (inner.suggestions, inner.severity, inner.words) == (4, "hint", ("one", "two"))
    assert inner.forbidden == {"big": "z", "bad": "y"}
    assert Foreword(root / "a/b").settings.suggestions == 3


@pytest.mark.parametrize("outer", ["foreword.toml", "foreword-words.txt", "cspell.json"])
@pytest.mark.parametrize("inner", ["foreword.toml", "foreword-words.txt", "cspell.json"])
def test_words_of_every_enclosing_project_are_accepted(root, outer, inner):
    templates = {"foreword.toml": "words = ['%s']", "cspell.json": '{"words": ["%s"]}'}
    files = {
        outer: templates.get(outer, "%s") % "zorblat",
        f"pkg/{inner}": templates.get(inner, "%s") % "frobnitz",
        "pkg/docs/a.md": "We use zorblat and frobnitz here.",
        "b.md": "We use zorblat and frobnitz here.",
    }
    assert get_reported_paths(cwd=write_files(root, files)) == ["b.md"]


def test_each_exclude_is_relative_to_its_own_directory(root):
    files = {
        "foreword.toml": "exclude = ['/a.md', 'pkg/b.md', '*.txt']",
        "pkg/foreword.toml": "exclude = ['/c.md', '!keep.txt']",
    }
    names = ["a.md", "c.md", "keep.txt", "pkg/a.md", "pkg/b.md", "pkg/c.md", "pkg/keep.txt"]
    write_files(root, files | dict.fromkeys(names, TYPO))
    expected = ["c.md", "pkg/a.md", "pkg/keep.txt"]
    assert get_reported_paths(cwd=root) == get_reported_paths(*names, cwd=root) == expected


def test_a_project_in_an_excluded_directory_stays_excluded(root):
    files = {
        "foreword.toml": "exclude = ['vendor/']",
        "vendor/pyproject.toml": "[tool.foreword]\nexclude = ['!a.md']",
        "vendor/a.md": TYPO,
    }
    write_files(root, files)
    for arguments in (["vendor/a.md"], ["--filter", "vendor/a.md"], ["vendor"]):
        foreword("fix", "--write", *arguments, cwd=root)
        assert (root / "vendor/a.md").read_text() == TYPO


def test_the_exclude_flag_is_relative_to_the_current_project(root):
    files = {"foreword.toml": "", "pkg/foreword.toml": "", "a.md": TYPO, "pkg/a.md": TYPO}
    write_files(root, files)
    assert get_reported_paths("--exclude", "pkg/a.md", cwd=root) == ["a.md"]
    assert get_reported_paths("--exclude", "./a.md", cwd=root) == ["pkg/a.md"]
    assert get_reported_paths("--exclude", "./a.md", cwd=root / "pkg") == []


def test_nothing_is_inherited_from_above_a_repository(tmp_path):
    files = {"foreword-words.txt": "zorblat", "repo/.git": "", "repo/pkg/foreword.toml": ""}
    write_files(tmp_path, files)
    assert get_reported_words(tmp_path / "repo/pkg", "We use zorblat.") == ["zorblat"]


@pytest.mark.skipif(os.name != "posix", reason="needs the sticky bit")
def test_nothing_is_inherited_from_a_shared_directory(tmp_path):
    write_files(tmp_path, {"foreword-words.txt": "zorblat", "project/foreword.toml": ""})
    tmp_path.chmod(0o1777)
    assert get_reported_words(tmp_path / "project", "We use zorblat.") == ["zorblat"]


def test_a_nested_cspell_file_may_name_a_list_elsewhere_in_the_repository(tmp_path):
    config = {"dictionaries": ["a"], "dictionaryDefinitions": [{"name": "a", "path": "../w.txt"}]}
    write_files(tmp_path, {".git": "", "w.txt": "zorblat", "pkg/cspell.json": json.dumps(config)})
    assert get_reported_words(tmp_path / "pkg", "We use zorblat.") == []


@pytest.mark.parametrize("directory", ["", "a", "a/b", "a/b/c"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pyproject.toml", "[tool.foreword]\nwords = ['zorblat']"),
        ("foreword-words.txt", "zorblat"),
        ("cspell.json", '{"words": ["zorblat"]}'),
    ],
    ids=["settings", "list", "cspell"],
)
def test_refresh_notices_a_file_at_any_level(tmp_path, directory, name, content):
    write_files(tmp_path, {"a/b/pyproject.toml": "[tool.foreword]", "a/b/c/a.md": ""})
    checker = Foreword(tmp_path / "a/b/c")
    draft = checker.open("We use zorblat.")
    write_files(tmp_path / directory, {name: content})
    assert checker.refresh() and draft.findings() == []
    (tmp_path / directory / name).unlink()
    assert checker.refresh() and len(draft.findings()) == 1


def test_doctor_lists_the_files_in_force(tmp_path):
    files = {
        "foreword.toml": "suggestions = 2",
        "pkg/pyproject.toml": "[tool.foreword]",
        "foreword-words.txt": "zorblat",
        "pkg/cspell.json": '{"words": ["frobnitz"]}',
    }
    write_files(tmp_path, files | {"package.json": "{}", "other/foreword.toml": "words = []"})
    [report] = json_lines(foreword("doctor", "--format", "json", cwd=tmp_path / "pkg"))
    assert report["files"] == [str(tmp_path / name) for name in files]


PATHS = ["a.md", "b", "docs/a.md", "docs/b", "docs/docs/a.md", "docs/sub/c.txt", "x y/b/#a.md"]
SEGMENTS = ["a.md", "b", "docs", "sub", "*", "**", "*.md", "?", "[a-c]*", "x y", r"\#a.md"]
PATTERNS = st.lists(
    st.tuples(
        st.sampled_from(["", "", "!", "/", "!/"]),
        st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=3).map("/".join),
        st.sampled_from(["", "", "/", " "]),
    ).map("".join),
    max_size=4,
)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    directory = write_files(tmp_path_factory.mktemp("repository"), dict.fromkeys(PATHS, ""))
    subprocess.run(["git", "init", "-q", directory], check=True)
    return directory


@settings(max_examples=200)
@given(outer=PATTERNS, inner=PATTERNS)
def test_exclude_agrees_with_git(repository, outer, inner):
    for directory, patterns in ((repository, outer), (repository / "docs", inner)):
        files = {
            ".gitignore": "\n".join(patterns),
            "foreword.toml": f"exclude = {json.dumps(patterns)}",
        }
        write_files(directory, files)
    command = ["git", "ls-files", "-oz", "--exclude-per-directory=.gitignore"]
    listed = subprocess.check_output(command, cwd=repository, text=True).split("\0")
    checker = Foreword(repository / "docs")
    included = [path for path in PATHS if not checker.excludes(repository / path)]
    assert included == [path for path in PATHS if path in listed]
