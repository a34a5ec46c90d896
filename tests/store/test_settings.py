import doctest
import json
import os
from pathlib import Path

import pytest

from foreword import Foreword, ForewordError
from foreword.settings import SPECS, Settings
from foreword.store.home import config_folder
from tests.cli.shell import write_files

DOCS = Path(__file__).parents[2] / "docs"


def words(foreword, text):
    return [finding.word for finding in foreword.check(text)]


def test_the_manual_describes_every_setting():
    rows = [
        line for line in (DOCS / "settings.md").read_text("utf-8").split("\n") if line[:3] == "| `"
    ]
    assert rows == [
        f"| `{name}` | `{json.dumps(spec.default)}` | {spec.description} |"
        for name, spec in SPECS.items()
    ]


def test_the_api_manual_runs_as_written():
    result = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_stronger_sources_replace_values_and_add_to_lists(tmp_path):
    user = "suggestions = 1\nseverity = 'hint'\nghost_text = false\nlearn = false\nwords = ['u']"
    write_files(config_folder(), {"foreword.toml": user})
    project = "[tool.foreword]\nsuggestions = 3\nseverity = 'error'\nwords = ['p']"
    write_files(tmp_path, {"pyproject.toml": project.encode("utf-8-sig"), "docs/a.md": ""})
    foreword = Foreword(tmp_path / "docs", suggestions=4)
    foreword.configure({"severity": "warning", "ghost_text": True, "learn": None, "words": ["e"]})
    assert foreword.settings == Settings(
        suggestions=4, severity="error", learn=False, words=("u", "e", "p")
    )
    assert foreword.problems == []


@pytest.mark.parametrize(
    "start", ['[tool."foreword"]\n', "[ tool . foreword ]\n", "[tool]\nforeword."]
)
def test_any_spelling_of_the_table_in_pyproject_is_read(tmp_path, start):
    write_files(tmp_path, {"pyproject.toml": f"{start}suggestions = 3"})
    assert Foreword(tmp_path).settings.suggestions == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strict-names = true", "unknown setting 'strict-names'; did you mean 'strict_names'?"),
        ("[tool.foreword]\nsuggestions = 1", "under no heading"),
        ("[foreword]\nsuggestions = 1", "under no heading"),
        ("suggestions = true", "suggestions must be a whole number from 1 to 50, not True"),
        ("severity = ['loud']", "severity must be one of error, warning, information, hint"),
        ("exclude = 'vendor'", "exclude must be a list of strings"),
        ("forbidden = ['a']", "forbidden must be a table of strings"),
        ("language = 'tlh'", "tlh"),
        ("language = ", "Invalid value"),
        ("a = " + "[" * 5000, "recursion"),
        ("a." * 100_000 + "a = 1", "nested too deeply"),
        ("learn = true", "learn is ignored"),
        ("neural = true", "neural is ignored"),
        ("language = './pack'", "only your own settings may name a pack's folder"),
        ("languages = ['pack']", "pack"),
    ],
    ids=lambda value: value[:20],
)
def test_a_projects_wrong_or_forbidden_setting_gets_one_message_and_defaults(
    tmp_path, text, message
):
    foreword = Foreword(write_files(tmp_path, {"foreword.toml": text, "pack/tables/x": ""}))
    foreword.configure({})
    [problem] = foreword.problems
    assert problem.startswith(str(tmp_path / "foreword.toml")) and message in problem
    assert foreword.settings == Settings()


def test_a_wrong_keyword_raises():
    with pytest.raises(ForewordError, match="did you mean 'language'"):
        Foreword(langauge="da")


@pytest.mark.parametrize("word", ["", "123", "a\udcffb"], ids=ascii)
def test_only_a_word_gets_suggestions(word):
    with pytest.raises(ForewordError, match="is not a word"):
        Foreword().suggest(word)


def test_a_word_may_come_with_its_line_end():
    assert Foreword().suggest("mountian\r\n")[0].text == "mountain"


def test_changed_settings_reach_open_drafts(tmp_path):
    foreword = Foreword(tmp_path)
    draft = foreword.open("See zzqx and the mountian.")
    assert [finding.word for finding in draft.findings()] == ["zzqx", "mountian"]
    assert not foreword.refresh()
    write_files(tmp_path, {"foreword.toml": r"ignore_patterns = ['\bzz\w+']"})
    assert foreword.refresh() and not foreword.refresh()
    assert [finding.word for finding in draft.findings()] == ["mountian"]


def test_asking_for_strings_reaches_open_drafts():
    foreword = Foreword()
    draft = foreword.open('title = "We climbed the mountian"\n', "a.py")
    assert draft.findings() == []
    foreword.configure({"check_strings": True})
    assert [finding.word for finding in draft.findings()] == ["mountian"]


def test_exclude_follows_gitignore_rules(tmp_path):
    foreword = Foreword(tmp_path, exclude=["/top.md", "vendor/", "*.snap", "!keep.snap"])
    names = ["top.md", "a/top.md", "a/vendor/b/c.md", "vendor.md", "a/x.snap", "a/keep.snap"]
    excluded = [name for name in names if foreword.excludes(tmp_path / name)]
    assert excluded == ["top.md", "a/vendor/b/c.md", "a/x.snap"]


def test_exclude_takes_a_path_as_a_shell_completes_it(tmp_path):
    foreword = Foreword(tmp_path, exclude=["./docs/"])
    assert foreword.excludes(tmp_path / "docs/a.md")
    assert not foreword.excludes(tmp_path / "other/docs/a.md")


@pytest.mark.parametrize(
    "pattern",
    [
        "(a|aa)+$",
        "a{0000000000000999999999}",
        "((a{999}){999}){999}",
        "(" * 40 + "a" + ")+" * 40,
        "(?x)a{9 9}",
        "(",
    ],
)
def test_a_costly_or_broken_pattern_is_dropped_with_a_message(tmp_path, pattern):
    write_files(tmp_path, {"foreword.toml": f"ignore_patterns = ['{pattern}', 'zzqx']"})
    foreword = Foreword(tmp_path)
    assert words(foreword, "Take `" + "a" * 80 + "!` to the zzqx mountian.")[-1:] == ["mountian"]
    assert words(foreword, "Take it to the zzqx.") == []
    [problem] = foreword.problems
    assert pattern[:10] in problem


def test_a_costly_path_pattern_cannot_hang(tmp_path):
    foreword = Foreword(tmp_path, exclude=["*a" * 30 + "*[bc]"])
    assert not foreword.excludes(tmp_path / ("a" * 200))


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_project_cannot_reach_outside_itself(tmp_path):
    outside = {"settings.toml": "suggestions = 9\n", "words.txt": "zzqx\n"}
    cspell = {
        "dictionaries": ["up", "pipe"],
        "dictionaryDefinitions": [
            {"name": "up", "path": "../words.txt"},
            {"name": "pipe", "path": "pipe"},
        ],
    }
    project = (
        write_files(tmp_path, outside | {"project/cspell.json": json.dumps(cspell)}) / "project"
    )
    (project / "foreword.toml").symlink_to("../settings.toml")
    (project / "foreword-words.txt").symlink_to("../words.txt")
    os.mkfifo(project / "pipe")
    foreword = Foreword(project)
    assert (foreword.settings, words(foreword, "A zzqx.")) == (Settings(), ["zzqx"])
    assert len(foreword.problems) == 4
    for target in ("../words.txt", "../new.txt", ".git/config"):
        (project / "foreword-words.txt").unlink()
        (project / "foreword-words.txt").symlink_to(target)
        with pytest.raises(ForewordError, match="leads out of the project"):
            foreword.add_word("zzqy", "project")
    assert {path.name: path.read_text() for path in tmp_path.glob("*.*")} == outside
