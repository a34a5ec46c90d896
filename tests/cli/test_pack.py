import json
import shutil

from foreword.store.packs import shipped
from tests.cli.shell import foreword, json_lines, write_files

DICTIONARY = {
    "eo.aff": "SET UTF-8\nSFX J Y 1\nSFX J 0 j .\n",
    "eo.dic": "4\nhundo/J\nkato/J\nla\nvidas\n",
}


def listed():
    return {row["tag"]: row for row in json_lines(foreword("pack", "list", "--format", "json"))}


def test_the_shipped_packs_are_listed():
    packs = listed()
    assert packs.keys() == {"da", "en", "sv"}
    assert packs["en"]["regions"] == ["en-US", "en-GB"]
    assert "Svenska" in foreword("pack", "list").out


def test_a_built_pack_is_installed_and_checks_text(tmp_path):
    write_files(tmp_path, DICTIONARY | {"text.txt": "La hundo vidas la katoj.\n" * 20})
    done = foreword("pack", "build", "eo.dic", "text.txt", cwd=tmp_path)
    assert done.returncode == 0, done.err
    assert "eo" in listed()
    done = foreword("check", "--language", "eo", "--format", "json", "-", stdin="la hundoj vidsa")
    assert [finding["word"] for finding in json_lines(done)] == ["vidsa"]


def test_a_damaged_pack_is_named_and_the_others_are_still_listed(home):
    write_files(home, {"packs/eo/tables/manifest.json": "{"})
    done = foreword("pack", "list")
    assert "damaged" in done.err and "English" in done.out


def test_damage_that_only_ranking_meets_fails_one_file_and_the_report_is_complete(home, tmp_path):
    tables = shipped("dictionaries") / "en" / "tables"
    ignore = shutil.ignore_patterns("channel_edits.*")
    shutil.copytree(tables, home / "packs" / "en" / "tables", ignore=ignore)
    write_files(tmp_path, {"a.md": "We recieve it.", "b.md": "All is well."})
    done = foreword("check", "--no-wrong-words", "--format=sarif", "a.md", "b.md", cwd=tmp_path)
    assert done.returncode == 2
    assert json.loads(done.out)["runs"][0]["results"] == []
    assert len(done.messages) == 1 and "a pack is damaged" in done.messages[0]
    assert done.summary.startswith("Files checked: 1. Files skipped: 1 ")


def test_what_is_missing_is_named(tmp_path):
    write_files(tmp_path, {"index.dic": ""})
    for arguments, cause in [
        ("build none.dic", "none.dic: no such file"),
        ("build .", "no such file"),
        ("build index.dic", "--tag"),
        ("rebuild xx", "recipe.toml"),
    ]:
        done = foreword("pack", *arguments.split(), cwd=tmp_path)
        assert done.returncode == 2
        assert cause in done.err and done.err.count("\n") == 1
