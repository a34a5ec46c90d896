import json
import random
import shutil

import numpy as np
import pytest

from foreword import Foreword
from foreword.errors import ForewordError
from foreword.model.language import Language
from foreword.settings import Settings
from foreword.store.packs import MANIFEST, installed_packs, load_pack, shipped, write_pack
from tests.cli.shell import foreword as run_command
from tests.cli.shell import write_files

MEGABYTES = {"en": 40, "da": 20, "sv": 20}


@pytest.fixture
def folder(tmp_path):
    write_pack(tmp_path, Language("xx"), {"numbers": np.eye(3), "bytes": b"abc", "empty": b""})
    return tmp_path


def test_tables_come_back_as_written_and_old_ones_go(folder):
    tables = load_pack(folder).tables
    assert (tables["numbers"] == np.eye(3)).all()
    assert (bytes(tables["bytes"]), bytes(tables["empty"])) == (b"abc", b"")
    del tables
    write_pack(folder, Language("xx"), {"bytes": b"other"})
    assert bytes(load_pack(folder).tables["bytes"]) == b"other"
    assert len(list(folder.glob("tables/*.table"))) == 1


def test_any_damage_is_named(folder, tmp_path_factory):
    chance = random.Random(0)
    for file in [file for file in folder.glob("tables/*") if file.stat().st_size] * 30:
        copy = shutil.copytree(folder, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)
        content = bytearray(file.read_bytes())
        at = chance.randrange(len(content) - 1)
        content[at : chance.choice([at + 1, None])] = [content[at] ^ 0x55]
        (copy / "tables" / file.name).write_bytes(content)
        with pytest.raises(ForewordError, match=r"damaged|format"):
            dict(load_pack(copy).tables)


def test_a_pack_replaced_under_a_running_process_takes_over(tmp_path):
    def install(tag):
        shutil.rmtree(tmp_path / "pack", ignore_errors=True)
        shutil.copytree(shipped("dictionaries") / tag, tmp_path / "pack")

    install("da")
    foreword = Foreword(language=str(tmp_path / "pack"), languages=[str(tmp_path / "pack")])
    draft = foreword.open("Jag tycker inte om snö.")
    install("sv")
    with pytest.raises(ForewordError, match="was just replaced"):
        draft.findings()
    assert foreword.refresh()
    assert (draft.findings(), draft.language_at(0)) == ([], "sv")


def test_a_newer_format_is_refused(folder):
    manifest = json.loads((folder / MANIFEST).read_bytes())
    (folder / MANIFEST).write_text(json.dumps(manifest | {"version": 2}))
    with pytest.raises(ForewordError, match="format 2; upgrade"):
        load_pack(folder)


def test_an_unknown_language_is_named_with_those_installed():
    with pytest.raises(ForewordError, match=r"'en-XX'; installed: .*en-GB"):
        load_pack("en-XX")


@pytest.mark.parametrize("tag", MEGABYTES)
def test_a_shipped_pack_is_within_its_size_and_sums_to_one(tag):
    files = (shipped("dictionaries") / tag).rglob("*")
    assert sum(file.stat().st_size for file in files) <= MEGABYTES[tag] * 10**6
    pack = load_pack(tag)
    commonest = int(pack.ngrams.unigram_log_probs.argmax())
    for history in ([], [pack.vocabulary.start], [pack.vocabulary.start, commonest]):
        assert pack.ngrams.distribution(history).sum() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("manifest", ["{", '{"version": 2}'])
def test_an_unusable_pack_fails_only_a_run_that_names_it(home, manifest):
    write_files(home, {f"packs/xx/{MANIFEST}": manifest, "a.md": "We recieve letters."})
    warnings = []
    packs = installed_packs(Settings(), warnings.append)
    assert [pack.language.tag for pack in packs] == ["en", "da", "sv"]
    [warning] = warnings
    assert str(home / "packs" / "xx") in warning
    done = run_command("check", "a.md", "--language", "en", cwd=home)
    assert done.returncode == 1 and "recieve" in done.out
    assert "xx is not used" in done.err
    for flag in ("--language", "--languages"):
        assert run_command("check", "a.md", flag, "xx", cwd=home).returncode == 2
