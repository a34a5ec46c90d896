import re

import pytest

from foreword.formats import find_format, known_format
from foreword.formats.document import Document
from foreword.formats.ignoring import ignore_edit
from foreword.formats.syntaxes import SYNTAXES
from foreword.text.tokens import WORD, fold, normal, sentences
from tests.formats.samples import SAMPLES


def open_text(file, text, **options):
    return Document(text, find_format(file, None, **options))


def masked(document):
    return "".join(document.prose(i).text for i in range(len(document.paragraphs)))


def probes(text):
    return re.findall(r"(?i)(?:qq|zz)[a-z]*", text)


def prose_probes(text):
    return [probe for probe in probes(text) if probe.startswith("qq")]


@pytest.mark.parametrize(("file", "text"), SAMPLES)
def test_only_prose_is_left(file, text):
    for variant in (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r")):
        assert probes(masked(open_text(file, variant))) == prose_probes(text)


@pytest.mark.parametrize(
    ("file", "opener"),
    [("a.md", "$$"), ("a.tex", "\\begin{equation}"), ("a.tex", "\\label{"), ("a.typ", "$")],
)
@pytest.mark.parametrize("length", [1, 50])
def test_prose_resumes_after_unfinished_markup_wherever_the_text_is_cut(file, opener, length):
    text = f"{opener}{'zza ' * length}\n\nqqa qqb qqc"
    assert probes(masked(open_text(file, text))) == prose_probes(text)


@pytest.mark.parametrize("syntax", SYNTAXES, ids=lambda syntax: syntax.names.split()[0])
def test_every_language_reads_the_comments_that_it_writes(syntax):
    format = find_format(None, syntax.names.split()[0])
    comment = format.comment("qqa qqb")
    text = f"zza\n{comment}\nzzb {comment}\nzzc\n"
    assert probes(masked(Document(text, format))) == prose_probes(text)


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("a.html", "isn&apos;t caf&eacute; so&shy;ft a&amp;b", "isn't café soft a b"),
        ("a.tex", 'F\\"ors\\"{o}k p{\\aa} bl\\aa b\\ae r gar\\c con', "Försök på blåbær garçon"),
        ("a.tex", "caf\\'e hy\\-phen na\\\"\\i ve \\emph{\\o l}", "café hyphen naïve øl"),
        ("a.tex", "\\textbf{W}ord", "Word"),
        ("a.md", "un**believ**able", "unbelievable"),
        ("a.html", '<b>g</b>overn <span class="cap">B</span>e im<u>p</u>ort', "govern Be import"),
        ("a.py", '"""It doesn\\\'t work."""', "It doesn't work"),
        ("a.typ", "caf\\u{e9} hy-?phen", "café hyphen"),
        ("a.eml", "bl=C3=A5 bro=\nken", "blå broken"),
        ("a.py", '"""One\\ntwo\\tthree"""', "One two three"),
    ],
)
def test_encoded_letters_are_letters(file, text, words):
    assert [normal(word) for word in WORD.findall(masked(open_text(file, text)))] == words.split()


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("a.md", "# one\ntwo **three** [four](x)\n- five", ["one", "two three four", "five"]),
        ("a.md", "run `it` now", ["run <unk> now"]),
        ("a.tex", "\\section{one} two \\emph{three}\\label{x} four", ["one", "two three four"]),
        ("a.html", "<h1>one</h1><p>two <b>three</b>", ["one", "two three"]),
        ("a.py", "# one\n# two\nx = 1\n# three", ["one two", "three"]),
        ("a.c", "/* one\n * two\n *\n * three */", ["one two", "three"]),
    ],
)
def test_sentences_run_through_inline_markup_only(file, text, expected):
    found = sentences(masked(open_text(file, text)), frozenset())
    assert [" ".join(w for w in words if w not in ("<s>", "</s>")) for words in found] == expected


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "✓one ✓\n✓"),
        ("a.md", "# a✓\n✓\n- ✓b `c✗` ✓[d✓](e✗)\n```\n✗f ✗\n```\n✓"),
        ("a.py", "✗x = ✗1  # ✓a✓\n✗y = 'b✗'\n'''c ✓\n✓'''✗\n# d ✓\n✗"),
        ("a.tex", "a ✓\\ref{b✗} $c ✗$ \\emph{d✓} \\se✗c"),
        ("a.html", "<p cl✗ass='a✗'>b✓ ✓</p>"),
    ],
)
def test_words_are_offered_in_prose_only(file, text):
    cursors = [(m.start() - i, m[0]) for i, m in enumerate(re.finditer("[✓✗]", text))]
    prose = open_text(file, re.sub("[✓✗]", "", text)).prose(0)
    assert [(at, "✓" if prose.is_prose(at) else "✗") for at, _ in cursors] == cursors


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.py", "# zza  foreword:disable-line\n# qqa"),
        ("a.py", "# qqa\n# cspell:disable-next-line\n# zza\n# qqb"),
        ("a.md", "<!-- spell-checker: disable-next-line -->\n\nzza\nqqa"),
        ("a.md", "qqa <!-- cSpell:disable --> zza\n\n" + "zzb " * 99 + "\n\ncspell:enable qqb"),
        ("a.md", "`foreword:disable` qqa\n```\ncspell:disable\n```\nqqb"),
        ("a.py", "x = 'foreword:disable'  # qqa"),
        ("a.rst", ".. foreword:disable\n\nzza\n\n.. foreword:enable\n\nqqa"),
        ("a.txt", "foreword:disable-next-line\n" + "zza " * 3000 + "\nqqa"),
    ],
)
def test_directives_silence_lines_and_regions(file, text):
    assert probes(masked(open_text(file, text))) == prose_probes(text)


def test_directives_allow_words_and_disable_files():
    prose = open_text("a.md", "<!-- cspell:ignore Zza, zzb --> qqa\n\ncspell:words zzc").prose(0)
    assert prose.allowed_words == {"zza", "zzb", "zzc"}
    assert not prose.disables_file
    assert open_text("a.c", "/* foreword:disable-file */").prose(0).disables_file


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.tex", "none \\foreignlanguage{danish}{da \\emph{da}} none \\textswedish{sv} none"),
        ("a.tex", "\\usepackage[english,danish]{babel} da {\\selectlanguage{swedish} sv} da"),
        ("a.tex", "\\begin{otherlanguage*}{danish} da\n\nda \\end{otherlanguage*} none"),
        ("a.html", "<html lang=da><div lang='sv'><div>sv</div> sv</div> da <br lang=en> da"),
        ("a.md", "---\nlang: da\n---\nda <i lang='sv'>sv</i> [en]{lang=en} da"),
        ("a.typ", 'none\n#set text(lang: "da")\nda #text(lang: "sv")[sv] da #raw(lang: "sh") da'),
        ("a.org", "#+LANGUAGE: da\nda"),
        ("a.adoc", ":lang: da\n\nda"),
        ("a.txt", "none\nforeword:language da\nda\nforeword:language auto\nnone"),
        ("a.html", "<p lang=da>da <!-- cspell:locale sv --> sv"),
    ],
)
def test_markup_and_directives_name_languages(file, text):
    prose = open_text(file, text).prose(0)
    words = list(WORD.finditer(prose.text))
    named = [
        next((tag for start, end, tag in prose.languages if start <= word.start() < end), "none")
        for word in words
    ]
    assert words
    assert named == [word[0] for word in words]


def test_strings_and_identifiers_are_checked_on_request():
    text = 'readHTTPHeader(max_size, "qqa\\nqqb %s {zza}")'
    assert probes(masked(open_text("a.py", text))) == []
    assert list(open_text("a.py", text).prose(0).identifier_parts()) == []
    prose = open_text("a.py", text, strings=True, identifiers=True).prose(0)
    assert probes(prose.text) == ["qqa", "qqb"]
    parts = [text[start:end] for start, end in prose.identifier_parts()]
    assert parts == ["read", "HTTP", "Header", "max", "size"]


def test_code_words_come_from_code_alone():
    prose = open_text("a.py", "Bufnr = 'in a string'  # comment").prose(0)
    assert prose.code_words == prose.identifiers == {"bufnr"}


@pytest.mark.parametrize(("file", "text"), SAMPLES)
def test_the_written_directive_silences_its_word(file, text):
    for word in re.finditer(r"qq[a-z]", text):
        document = open_text(file, text)
        offset, insertion = ignore_edit(document, *word.span())
        document.edit(offset, offset, insertion)
        left = set(probes(masked(document)))
        allowed = set().union(*(p.prose.allowed_words for p in document.paragraphs))
        assert fold(word[0]) not in left - allowed
        assert left <= set(prose_probes(text))


def test_no_directive_is_written_into_front_matter():
    text = "---\ntitle: qqa\n---\nqqb\n"
    document = open_text("a.md", text)
    title, body = (ignore_edit(document, *word.span()) for word in re.finditer(r"qq.", text))
    assert title == (len(text), "\n<!-- foreword:ignore qqa -->\n")
    assert body == (len(text) - 1, " <!-- foreword:disable-line -->")


def test_the_editor_names_the_format_before_the_file_does():
    assert find_format("a.txt", "markdown").name == "markdown"
    assert find_format("C:\\notes\\A.ORG", "plaintext").name == "org"
    assert find_format("a.unknown", "unknown").name == "plaintext"
    assert known_format("src/Makefile")
    assert not known_format("a.png")
