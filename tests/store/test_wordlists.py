import pytest

from foreword import Foreword, ForewordError
from foreword.store.wordlists import personal_list
from tests.cli.shell import write_files


def words(draft):
    return [finding.word for finding in draft.findings()]


@pytest.mark.parametrize("scope", ["personal", "project"])
def test_an_added_word_clears_everywhere_and_is_offered(tmp_path, scope):
    foreword, other_editor = Foreword(tmp_path), Foreword(tmp_path)
    text = "Florbnix is here. We like florbnix and florbnix's friends."
    drafts = [foreword.open(text), foreword.open(text, "a.md"), other_editor.open(text)]
    assert all(map(words, drafts))
    foreword.add_word("florbnix", scope)
    assert other_editor.refresh()
    assert not any(map(words, drafts))
    assert foreword.suggest("florbnixx")[0].text == "florbnix"
    assert "florbnix" in [completion.text for completion in foreword.predict("We like florb")]
    path = personal_list() if scope == "personal" else tmp_path / "foreword-words.txt"
    assert path.read_bytes() == b"florbnix\n"


@pytest.mark.parametrize(
    ("before", "addition"),
    [
        (b"# mine\nzzqx", "\nzzqé\n".encode()),
        (b"\xef\xbb\xbfzzqx\r\n\r\n# mine", "\r\nzzqé\r\n".encode()),
        ("\ufeffzzqx\r\n".encode("utf-16-be"), "zzqé\r\n".encode("utf-16-be")),
        ("zzqx # für mich\r".encode("cp1252"), "zzqé\r".encode("cp1252")),
    ],
)
def test_adding_keeps_every_byte_and_the_lists_own_style(tmp_path, before, addition):
    foreword = Foreword(write_files(tmp_path, {"foreword-words.txt": before}))
    foreword.add_word("zzqé", "project")
    foreword.add_word("zzqé", "project")
    assert (tmp_path / "foreword-words.txt").read_bytes() == before + addition
    assert foreword.check("We like zzqx and zzqé.") == []


@pytest.mark.parametrize(
    "word", ["", "two words", "a\nb", "#a", "!a", "a\x1b", "a" * 101, "\ud800"], ids=ascii
)
def test_only_a_word_can_be_added(word):
    with pytest.raises(ForewordError, match="not one word"):
        Foreword().add_word(word)
    assert not personal_list().exists()


def test_a_word_removed_by_hand_is_flagged_again(tmp_path):
    foreword = Foreword(write_files(tmp_path, {"foreword-words.txt": "zzqx\n"}))
    draft = foreword.open("We like zzqx.")
    assert words(draft) == []
    (tmp_path / "foreword-words.txt").unlink()
    assert foreword.refresh() and words(draft) == ["zzqx"]


def test_forbidden_words_are_flagged_with_their_replacement(tmp_path):
    write_files(tmp_path, {"foreword-words.txt": "!utilize -> use  # plainer\n!simply\n"})
    draft = Foreword(tmp_path).open("Utilize it, and simply wait.")
    findings = draft.findings()
    assert [(f.word, f.code) for f in findings] == [
        ("Utilize", "forbidden-word"),
        ("simply", "forbidden-word"),
    ]
    assert draft.fixes(findings[0])[0].text == "Use"


@pytest.mark.parametrize(
    "files",
    [
        {
            "cspell.json": '{/* a */ "words": ["zzqx", // b\n], '
            '"$schema": "x://y", "flagWords": ["big->large"],}'
        },
        {"cspell.config.yaml": "ignoreWords:\n  - zzqx\nflagWords: ['big: large, great']\n"},
        {".vscode/settings.json": '{"cSpell.words": ["zzqx"], "cSpell.flagWords": ["big"]}'},
        {"package.json": '{"cspell": {"words": ["zzqx", 7], "flagWords": ["big"]}}'},
        {
            ".cspell.json": '{"dictionaries": ["on"], "dictionaryDefinitions": '
            '[{"name": "on", "path": "./lists/on.txt"}, {"name": "off", "path": "off.txt"}]}',
            "lists/on.txt": "# ours\n*zzqx*\n!big\n",
            "off.txt": "zzqy\n",
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_cspells_lists_are_honoured(tmp_path, files):
    foreword = Foreword(write_files(tmp_path, files))
    assert words(foreword.open("A big zzqx and a zzqy.")) == ["big", "zzqy"]
    assert foreword.problems == []
