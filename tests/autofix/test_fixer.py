"""What an automatic fix changes, and what it leaves. All texts here are model-written."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from foreword import Foreword
from foreword.autofix.source_code import mask_code
from foreword.formats.syntaxes import SYNTAXES
from tests.autofix.structure import apply_autofixes
from tests.cli import shell

CASES = Path(__file__).with_name("cases")
# In each text, `recieve` must stay and `goverment` must be fixed.
FIXED = "It is the goverment of the day."
KEPT = "We recieve the letters"
TEXTS = [
    # Quotations and mentions.
    *(
        ("a.txt", f"She wrote {opener}{KEPT}{closer} to us. {FIXED}")
        for opener, closer in ['""', "''", "“”", "‘’", "””", "„“", "»«", ("« ", " »")]
    ),
    ("a.txt", f'"It was late.\n\n{KEPT}.\n\nIt was over."\n\n{FIXED}'),
    ("a.txt", f"> {KEPT}.\n\n{FIXED}"),
    ("a.txt", f"We recieve [sic] the letters. {FIXED}"),
    ("a.txt", f"Fix a typo: we recieve it. Change recieve to receive. {FIXED}"),
    ("a.md", f"> {KEPT},\nand {KEPT}.\n\n{FIXED}"),
    ("a.html", f"<blockquote><p>{KEPT}</p></blockquote><q>{KEPT}</q><p>{FIXED}</p>"),
    ("a.html", f"<p>He said &ldquo;{KEPT}&rdquo; today. {FIXED}</p>"),
    ("a.rst", f"He said:\n\n    {KEPT}.\n\n.. epigraph::\n\n   {KEPT}.\n\n{FIXED}"),
    ("a.tex", f"``{KEPT}'' \\enquote{{{KEPT}}}\n\\begin{{quote}}{KEPT}\\end{{quote}}\n{FIXED}"),
    ("a.typ", f"#quote(block: true)[{KEPT}]\n\n{FIXED}"),
    ("a.adoc", f"____\n{KEPT}.\n____\n\n{FIXED}"),
    ("a.org", f"#+begin_quote\n{KEPT}.\n#+end_quote\n{FIXED}"),
    ("a.txt", f'He wrote: "It was late.\n\n"{KEPT}."\n\n{FIXED}'),
    ("a.txt", f'He wrote “the “new” one. {KEPT}” and,"{KEPT}" to me. {FIXED}'),
    ("a.txt", f"He wrote 'the users' one. {KEPT}' in the '90s. {FIXED}"),
    ("a.html", f"<p>&lsquo;{KEPT}&rsquo; and &#x201C;{KEPT}&#x201D;. {FIXED}</p>"),
    ("a.txt", f"He puts it so:\n\n    {KEPT}.\n\nRun it.\n\n    echo {KEPT}\n\n{FIXED}"),
    ("a.md", f"The word recieve is wrong. Run npm install recieve to get it. {FIXED}"),
    ("a.md", f"| Wrong | Right |\n|---|---|\n| we recieve it | we receive it |\n\n{FIXED}"),
    # Parts of words.
    ("a.md", f"We **un**recieve it, we recieve*ing* it, we rec**iev**e it. {FIXED}"),
    ("a.html", f"<p>We <a name='x'>un</a>recieve it and <sup>a</sup>recieve it.</p><p>{FIXED}"),
    ("a.txt", f"We pre-\r\nrecieve it and we recieve-\n  ment it. {FIXED}"),
    ("a.txt", f"Install node-recieve and owner/recieve for it. {FIXED}"),
    # What other text refers to.
    ("a.md", f"## {KEPT}\n\nSee [{KEPT}].\n\n[{KEPT}]: a\n\n{FIXED}"),
    ("a.md", f"---\ntitle: {KEPT}\n---\n\n{FIXED}"),
    ("a.adoc", f"== {KEPT}\n\nSee <<{KEPT}>>.\n\n{FIXED}"),
    ("a.org", f"* {KEPT}\n\n{FIXED}"),
    ("a.tex", f"\\mylabel{{{KEPT}}} {FIXED}"),
    ("a.md", f"{KEPT}\n: It is a term.\n\n{FIXED}"),
    # Data.
    ("a.txt", f"1,{KEPT}\n2, {KEPT}, 4\n3|{KEPT}|4\n12:00:00 ERROR {KEPT}\n\n{FIXED}"),
    ("a.md", f":::{{code-block}} text\n{KEPT}\n:::\n\n{FIXED}"),
    ("a.adoc", f",===\na, {KEPT}\n,===\n\n{FIXED}"),
    ("a.sql", f"SELECT $q$ a -- {KEPT} $q$;\n-- {FIXED}"),
    ("a.jsx", f"// {FIXED}\nconst a = (\n  <pre>\n    // {KEPT}\n  </pre>\n);"),
    ("a.pl", f"# {FIXED}\nprint <DATA>;\n__DATA__\n# {KEPT}"),
    ("Makefile", f"# {FIXED}\ndefine T\n# {KEPT}\nendef"),
    ("a.txt", f"recieve\nDisallow: recieve\nwe recieve\tthe\nwe recieve it,to,us\n\n{FIXED}"),
    ("a.xml", f"<r><sql>{KEPT}</sql><string>{KEPT}</string><para>{FIXED}</para></r>"),
    ("a.html", f"<textarea>{KEPT}</textarea><input placeholder='{KEPT}'><p>{FIXED}</p>"),
    ("a.rst", f".. sql::\n\n   {KEPT}\n\n{FIXED}"),
    ("a.py", f'def f():\n    """{FIXED}"""\n    x = "{KEPT}"\n    """{KEPT}"""'),
    ("a.py", f'x = [\n    1\n    if y else\n\n    """{KEPT}"""\n]\n# {FIXED}'),
    ("a.py", f'def f():\n    """Say it.\n\n    >>> f()\n    {KEPT}\n    """\n# {FIXED}'),
    ("a.yaml", f'a: "one\n  # {KEPT}\n  two"\n# {FIXED}'),
    ("a.sh", f"cat <<EOF\n# {KEPT}\nEOF\n# {FIXED}"),
    ("a.rb", f"x = %q(\n# {KEPT}\n)\n# {FIXED}"),
    ("a.ini", f"a = b ; {KEPT}\n; {FIXED}"),
    ("Dockerfile", f"FROM scratch\nCOPY <<EOF /a.txt\n# {KEPT}\nEOF\n# {FIXED}"),
    ("a.go", f"// {FIXED}\nfunc ExampleA() {{\n\t// Output:\n\t// {KEPT}\n}}"),
]


@pytest.fixture(scope="module")
def foreword():
    return Foreword(learn=False, wrong_words=False, check_strings=True, check_identifiers=True)


def test_the_command_changes_no_case_but_the_swedish_typo(tmp_path):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    assert shell.foreword("fix", "--write", *sorted(tmp_path.iterdir())).returncode == 1
    changed = [
        p.name for p in CASES.iterdir() if p.read_bytes() != (tmp_path / p.name).read_bytes()
    ]
    assert changed == ["latin1.xml"]
    assert "många människor går" in ElementTree.parse(tmp_path / "latin1.xml").getroot().text


@pytest.mark.parametrize(("name", "text"), TEXTS)
def test_only_unreferenced_prose_is_fixed(foreword, name, text):
    for variant in (text, "\ufeff" + text.replace("\r", "").replace("\n", "\r\n")):
        expected = variant.replace("goverment", "government")
        assert apply_autofixes(foreword, variant, name) == expected


@pytest.mark.parametrize(
    "text",
    [
        KEPT,
        f"{KEPT} in English.",
        f"In the '90s it was so. {KEPT} of the users' firms.",
        f"\t{KEPT}.",
    ],
)
def test_the_kept_sentence_is_fixed_in_plain_prose(foreword, text):
    assert apply_autofixes(foreword, text) == text.replace("recieve", "receive")


@pytest.mark.parametrize(
    ("name", "language_id"),
    [("a.csv", None), ("a.log", "plaintext"), (None, "csv"), ("testdata/a.md", None)],
)
def test_a_file_that_may_be_data_is_not_fixed(foreword, name, language_id):
    assert apply_autofixes(foreword, FIXED, name, language_id) == FIXED


@pytest.mark.parametrize(("name", "opener"), [("a.sh", "cat <<EOF"), ("a.c", "/*")])
def test_a_file_with_an_unclosed_construct_is_not_fixed(foreword, name, opener):
    text = f"{opener}\n\n# {FIXED}\n"
    assert apply_autofixes(foreword, text, name) == text


def test_only_a_fix_of_the_same_length_is_applied_before_a_column(foreword):
    text = f"| {FIXED} | 1 |\n| {KEPT}          | 2 |\n"
    assert apply_autofixes(foreword, text) == text.replace("recieve", "receive")


@pytest.mark.parametrize(
    "word",
    """vhost mmapped klength rustc unpurged undecoded embedder varyings tailorings nodelist
    significand queriers communalities transpiles tcell slerp Termius""".split(),
)
def test_a_term_is_not_fixed(foreword, word):
    text = f"It is one of the {word} in this file."
    assert apply_autofixes(foreword, text) == text


def test_a_short_term_is_kept_although_the_document_uses_its_neighbour(foreword):
    text = "The list is mixed.\n\nIt is so that a muxed track works."
    assert apply_autofixes(foreword, text) == text


@pytest.mark.parametrize(
    ("typo", "expected"),
    [("prefered", "preferred"), ("accidentaly", "accidentally"), ("doesnt", "doesn't")],
)
def test_a_misspelled_derivation_is_fixed(foreword, typo, expected):
    assert apply_autofixes(foreword, f"It {typo} work.") == f"It {expected} work."


@pytest.mark.parametrize(
    "settings", [{}, {"language": "da"}, {"language": "da", "languages": ["da"]}]
)
@pytest.mark.parametrize(
    "text",
    [
        "Det er en god mulighet for samarbeid.",
        "Det er en god løsning for samfunnet.",
        "Kommunen har ansvar for informasjon til alle.",
        "Han har ikke mye tid, men det er en god mulighet.",
        "Vi skal have noget caching på siden, før den bliver hurtig.",
        "Det er et godt problem til vores workshop om deployment.",
        "Ceci est un exemple simple.",
        "The word exemple is French.",
    ],
)
def test_a_word_in_another_language_is_not_fixed(settings, text):
    assert apply_autofixes(Foreword(learn=False, **settings), text) == text


def test_danish_with_a_marker_is_fixed(foreword):
    text = "Jeg vil meget gerne have noget mere {} om det efter ferien."
    assert apply_autofixes(foreword, text.format("infomation")) == text.format("information")


@pytest.mark.parametrize("syntax", SYNTAXES, ids=lambda syntax: syntax.names.split()[0])
def test_the_second_parser_finds_each_languages_comments(syntax):
    name = syntax.names.split()[0]
    source = "<?php\n" * (name == "php") + syntax.template.replace("{}", FIXED) + "\n"
    assert FIXED in mask_code(source, name)
