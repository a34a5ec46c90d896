import pytest

from foreword.errors import ForewordError
from foreword.store.home import data_folder
from foreword.store.pad import MAX_CHARACTERS, PHRASES, PadText


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "home"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ends(file, encoding, line_end):
    file.write_bytes(f"Kære Åse{line_end}".encode(encoding))
    text, revision = PadText(file).load()
    assert text == "Kære Åse\n"
    assert PadText(file).save(text + "Tak\n", revision) == PadText(file).load().revision
    assert file.read_bytes() == f"Kære Åse{line_end}Tak{line_end}".encode(encoding)


def test_a_save_never_replaces_text_that_its_writer_has_not_seen(file):
    _, revision = PadText(file).load()
    file.write_text("From elsewhere")
    assert PadText(file).save("Mine", revision) is None
    assert file.read_text() == "From elsewhere"


def test_any_text_can_be_read_back(file):
    PadText(file).save("\0a\ud800", PadText(file).load().revision)
    assert PadText(file).load().text == "\ufffda\ufffd"


def test_a_text_past_the_limit_is_refused(file):
    file.write_text("Short")
    with pytest.raises(ForewordError, match="limit"):
        PadText(file).save("a" * (MAX_CHARACTERS + 1), PadText(file).load().revision)
    assert file.read_text() == "Short"


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")]
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(content, cause):
    assert PHRASES.read() == {}
    path = data_folder() / "pad" / "phrases.json"
    path.write_text(content)
    with pytest.raises(ForewordError, match=cause), PHRASES.changing():
        pass
    assert path.read_text() == content
