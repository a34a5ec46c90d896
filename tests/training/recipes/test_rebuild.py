import os
import shutil

import pytest

from foreword.model.lexicon import Flag
from foreword.store.packs import load_pack, shipped
from foreword.training.recipes.recipe import read_recipe
from tests.cli.shell import foreword, json_lines
from tests.training.recipes.kitchen import publish, write_recipe


def rebuild(root, variables):
    arguments = ["pack", "rebuild", root / "pack", "--cache", root / "cache"]
    return foreword(*arguments, env=os.environ | variables)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("recipe")
    done = rebuild(root, write_recipe(root))
    assert done.returncode == 0, done.err
    return root / "pack"


def test_the_pack_predicts_from_the_texts_in_their_usual_case(built):
    done = foreword("predict", "--language", built, "--format", "json", "We saw the old bridge in ")
    assert json_lines(done)[0]["word"] == "London"


def test_a_word_takes_a_capital_in_a_pair_that_has_them(built):
    def first_after(text):
        return json_lines(foreword("predict", "--language", built, "--format", "json", text))[0]

    assert first_after("We saw Dark ")["word"] == "Gardens"
    assert first_after("We saw green ")["word"] == "tea"


def test_screened_lists_add_rare_words_but_no_typos_and_no_other_case(built):
    text = "We saw a quokka wih a gardden in london."
    done = foreword("check", "--language", built, "--format", "json", "-", stdin=text)
    assert [finding["word"] for finding in json_lines(done)] == ["wih", "gardden", "london"]


def test_a_regional_word_stays_regional(built):
    assert load_pack(built).lexicon.flags("color") == Flag.FIRST_REGION


def test_a_word_that_is_only_in_use_is_seen_and_not_accepted(built):
    assert load_pack(built).lexicon.flags("zoltan") == Flag.SEEN


def test_offensive_words_are_accepted_and_never_offered(built):
    assert foreword("check", "--language", built, "-", stdin="the darned darn").returncode == 0
    offered = json_lines(foreword("predict", "--language", built, "--format", "json", "the dar"))
    assert "dark" in [row["word"] for row in offered]
    assert not [row for row in offered if "darn" in row["word"]]


def test_skipped_files_and_foreign_paragraphs_are_not_read(built):
    (text,) = (file.read_text() for file in built.parent.glob("cache/stories-*.txt"))
    assert "green tea" in text
    assert "quokka" not in text and "Englisch" not in text


def test_the_notice_credits_every_source_and_repeats_its_terms(built):
    notice = (built / "NOTICE.md").read_text()
    for source in read_recipe(built / "recipe.toml").sources:
        assert source.credit in notice
    assert "Use these words as you like." in notice


def test_a_second_build_needs_no_registry_and_gives_the_same_tables(built, tmp_path):
    shutil.copytree(built.parent, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "pack/tables")
    assert rebuild(tmp_path, {"PIP_NO_INDEX": "1"}).returncode == 0
    manifest = "tables/manifest.json"
    assert (tmp_path / "pack" / manifest).read_text() == (built / manifest).read_text()


def test_a_changed_package_is_refused_and_not_kept(tmp_path):
    variables = write_recipe(tmp_path)
    publish(tmp_path / "index", {"common.txt": "other"})
    done = rebuild(tmp_path, variables)
    assert done.returncode == 2
    assert done.err == "foreword: tiny-sources 1.0 does not have the recipe's SHA-256\n"
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("format = 1", "format = 2", "format 2"),
        ("format = 1", "format =", "line 2"),
        ("held_out", "held_in", "held_in"),
        ('["tiny-*"]', '["huge-*"]', "huge-*"),
        ('"pypi"', '"cpan"', "cpan"),
        ('version = "1.0"', 'version = "2.0"', "tiny-sources==2.0"),
    ],
)
def test_a_wrong_recipe_gets_one_line_that_names_the_cause(tmp_path, right, wrong, cause):
    variables = write_recipe(tmp_path)
    recipe = tmp_path / "pack/recipe.toml"
    recipe.write_text(recipe.read_text().replace(right, wrong))
    done = rebuild(tmp_path, variables)
    assert done.returncode == 2
    assert cause in done.err and done.err.count("\n") == 1


@pytest.mark.parametrize(("tag", "limit"), [("en", 40e6), ("da", 20e6), ("sv", 20e6)])
def test_a_shipped_pack_is_within_its_size_and_credits_its_recipe(tag, limit):
    folder = shipped("dictionaries") / tag
    assert sum(file.stat().st_size for file in folder.rglob("*")) <= limit
    notice = (folder / "NOTICE.md").read_text(encoding="utf-8")
    for source in read_recipe(folder / "recipe.toml").sources:
        assert f"| {source.credit} | {source.licence} |" in notice
        assert all(f"`{p.name}` {p.version}" in notice for p in source.packages)
