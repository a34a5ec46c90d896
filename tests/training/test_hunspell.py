"""Small dictionaries that each use one feature of the format, as hunspell(5) describes it."""

import pytest

from foreword.api import Foreword
from foreword.errors import ForewordError
from foreword.model.compounds import Compounds
from foreword.model.lexicon import Flag, Lexicon
from foreword.training.hunspell.building import build_from_hunspell
from foreword.training.hunspell.expansion import expand

FREE = "COMPOUNDFLAG z;"
ROLES = "COMPOUNDBEGIN b;COMPOUNDMIDDLE m;COMPOUNDEND e;ONLYINCOMPOUND o;COMPOUNDPERMITFLAG p;"

# The .aff's lines, the .dic's, the words accepted, and the words rejected.
FEATURES = {
    "conditions": (
        "SFX S Y 2;SFX S y ies [^aeiou]y;SFX S 0 s [aeiou]y",
        "city/S day/S",
        "city cities days",
        "citys daies",
    ),
    "cross product": (
        "PFX U Y 1;PFX U 0 un .;PFX R N 1;PFX R 0 re .;SFX D Y 1;SFX D 0 ed .",
        "lock/URD",
        "unlocked relock locked",
        "relocked unrelock",
    ),
    "two suffixes": (
        "SFX A Y 1;SFX A 0 er/S .;SFX S Y 1;SFX S 0 s .",
        "work/A",
        "worker workers",
        "works",
    ),
    "a suffix brings a prefix": (
        "PFX U Y 1;PFX U 0 un .;SFX A Y 1;SFX A 0 able/U .",
        "drink/A",
        "undrinkable",
        "undrink",
    ),
    "circumfix": (
        "CIRCUMFIX X;PFX G Y 1;PFX G 0 ge/X .;SFX T Y 1;SFX T 0 t/GX .",
        "mach/T",
        "gemacht",
        "macht gemach",
    ),
    "needs an affix": ("NEEDAFFIX n;SFX S Y 1;SFX S 0 s .", "scissor/nS", "scissors", "scissor"),
    "forbidden": (
        FREE + "FORBIDDENWORD f;SFX S Y 1;SFX S 0 s .",
        "foot/Sz ball/z foots/f ballfoot/f",
        "football",
        "foots ballfoot",
    ),
    "full strip": ("FULLSTRIP;SFX P Y 1;SFX P go went go", "go/P", "went", "wento"),
    "no full strip": ("SFX P Y 1;SFX P go went go", "go/P forgo/P", "forwent", "went"),
    "long flags": ("FLAG long;SFX Ab Y 1;SFX Ab 0 s .", "cat/Ab dog/bA", "cats", "dogs"),
    "numbers": ("FLAG num;SFX 12 Y 1;SFX 12 0 s .", "cat/3,12 dog/1,2", "cats", "dogs"),
    "aliases": ("AF 2;AF S;AF T;SFX S Y 1;SFX S 0 s .", "cat/1 dog/2", "cats", "dogs"),
    "roles and links": (
        ROLES + "SFX L Y 1;SFX L 0 s/bmop .;SFX D Y 1;SFX D 0 en .",
        "arbeid/LDe dag/De tid/L",
        "arbeidsdag arbeidsdagen arbeidstidsdag",
        "arbeids arbeiddag dagarbeid arbeidstid arbeidendag",
    ),
    "shortest part": (FREE + "COMPOUNDMIN 3", "ox/z cart/z way/z", "cartway", "oxcart"),
    "most parts": (FREE + "COMPOUNDWORDMAX 2", "cart/z way/z", "cartway", "cartwaycart"),
    "triples": (
        FREE + "CHECKCOMPOUNDTRIPLE;SIMPLIFIEDTRIPLE",
        "glass/z sked/z",
        "glassked",
        "glasssked",
    ),
    "repeats": (FREE + "CHECKCOMPOUNDDUP", "cart/z way/z", "cartway", "cartcart"),
    "capitals": (FREE + "CHECKCOMPOUNDCASE", "cart/z Oslo/z", "Oslocart", "cartOslo"),
    "typical faults": (
        FREE + "CHECKCOMPOUNDREP;REP 1;REP ll l",
        "all/z most/z way/z almost",
        "allway",
        "allmost",
    ),
    "forced capital": (
        FREE + "FORCEUCASE c",
        "main/z Main/z street/zc",
        "Mainstreet",
        "mainstreet",
    ),
    "patterns": (
        "COMPOUNDRULE 1;COMPOUNDRULE a*b?c;SFX S Y 1;SFX S 0 s .",
        "twenty/aS one/b fold/cS",
        "twentyfold twentyonefolds twentytwentyfold",
        "twentyone onetwentyfold twentysfold oneonefold",
    ),
}


def write(folder, affixes, entries, encoding="UTF-8", start="", newline="\n"):
    lines = {"aff": [f"SET {encoding}", *affixes.split(";")], "dic": ["9", *entries.split(" ")]}
    for suffix, rows in lines.items():
        (folder / f"xx_YY.{suffix}").write_bytes((start + newline.join(rows)).encode(encoding))
    return folder / "xx_YY.dic"


@pytest.mark.parametrize("feature", FEATURES)
def test_feature(feature, tmp_path):
    affixes, entries, right, wrong = FEATURES[feature]
    dictionary = expand(write(tmp_path, affixes, entries))
    lexicon = Lexicon(Lexicon.tables(dictionary.forms))
    compounds = Compounds(lexicon, dictionary.rules)
    words = f"{right} {wrong}".split()
    accepted = [w for w in words if lexicon.flags(w) & Flag.REGIONS or compounds.split(w)]
    assert accepted == right.split()


@pytest.mark.parametrize(
    "style", [{"encoding": "ISO8859-1"}, {"start": "\ufeff"}, {"newline": "\r\n"}], ids=str
)
def test_the_way_a_file_is_saved_changes_nothing(style, tmp_path):
    path = write(tmp_path, "SFX S Y 1;SFX S 0 är .", "blå/S\tpo:adj and\\/or", **style)
    assert set(expand(path).forms) == {"blå", "blåär", "and/or"}


def test_a_form_is_withheld_only_if_no_entry_allows_it(tmp_path):
    forms = expand(write(tmp_path, "NOSUGGEST !", "rude/! bark/! bark")).forms
    assert [form for form, flags in forms.items() if flags & Flag.NO_SUGGEST] == ["rude"]


def endless(count):
    rows = [f"{kind} {flag} Y {count}" for kind, flag in (("SFX", "A"), ("SFX", "B"))]
    first = [f"SFX A 0 a{n}/B ." for n in range(count)]
    return ";".join([rows[0], *first, rows[1], *(f"SFX B 0 b{n} ." for n in range(count))])


@pytest.mark.parametrize(
    ("affixes", "entries", "cause"),
    [
        ("COMPLEXPREFIXES", "word", "COMPLEXPREFIXES"),
        ("CHECKCOMPOUNDPATTERN 1", "word", "CHECKCOMPOUNDPATTERN"),
        ("SFX S Y many", "word", r"aff:2: malformed SFX"),
        ("AF 1;AF S", "word/7", "dic:2: no flag alias 7"),
        ("", "", "holds no words"),
        (endless(300), "word/A", "50,000 forms of one stem"),
        (endless(30), " ".join(f"w{n}/A" for n in range(50_000)), "6,000,000 forms"),
    ],
    ids=range(7),
)
def test_refusals_name_their_cause(affixes, entries, cause, tmp_path):
    with pytest.raises(ForewordError, match=cause):
        expand(write(tmp_path, affixes, entries))


@pytest.mark.parametrize("encoding", ["UTF-9", "\0"], ids=["unknown", "NUL"])
def test_an_unknown_encoding_is_refused(encoding, tmp_path):
    with pytest.raises(ForewordError, match="which Foreword lacks"):
        expand(write(tmp_path, "", "word", start=f"SET {encoding}\n"))


@pytest.mark.parametrize("with_text", [False, True])
def test_a_built_pack_checks_fixes_and_completes(with_text, tmp_path):
    entries = "hus/zD båt/zD skog/zD nøkkel/z vi ser en stor stol"
    path = write(tmp_path, FREE + "SFX D Y 1;SFX D 0 en .", entries)
    text = tmp_path / "text.txt"
    text.write_text("Vi ser en stor husbåt. " * 20, "utf-8")
    build_from_hunspell(path, tmp_path / "packs", texts=[text] * with_text)
    foreword = Foreword(language=str(tmp_path / "packs" / "xx"), languages=["en"], learn=False)
    draft = foreword.open("Vi ser skoghusen. Vi ser en stor båtnøkel. Vi ser en stor hu")
    fixes = {found.word: draft.fixes(found)[0].text for found in draft.findings()[:1]}
    assert fixes == {"båtnøkel": "båtnøkkel"}
    assert draft.complete(len(draft.document))[0].text == ("husbåt" if with_text else "hus")


def test_text_in_another_language_is_refused(tmp_path):
    (text := tmp_path / "text.txt").write_text("Nothing here is in the dictionary.")
    with pytest.raises(ForewordError, match="not in the dictionary"):
        build_from_hunspell(write(tmp_path, "", "hus"), tmp_path / "packs", texts=[text])
