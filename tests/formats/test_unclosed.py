"""An unclosed construct, or a sentence that resembles a directive, never hides the rest."""

import pytest

from foreword import Foreword

FILLER = "This paragraph is long enough to be scanned on its own, apart from those around it.\n\n"
TYPO = "We recieve letters.\n"
CONSTRUCTS = [
    ("a.md", "<!-- ", "-->"),
    ("a.md", "```\n", "```"),
    ("a.md", "<script>", "</script>"),
    ("a.md", "{% highlight c %}\n", "{% endhighlight %}"),
    ("a.html", "<!-- ", "-->"),
    ("a.html", "<pre>", "</pre>"),
    ("a.html", "<?php ", "?>"),
    ("a.xml", "<![CDATA[", "]]>"),
    ("a.tex", "\\begin{verbatim}\n", "\\end{verbatim}"),
    ("a.tex", "\\iffalse ", "\\fi"),
    ("a.typ", "/* ", "*/"),
    ("a.typ", "```\n", "```"),
    ("a.adoc", "----\n", "----"),
    ("a.org", "#+begin_src c\n", "#+end_src"),
    ("a.sh", "cat <<EOF\n", "EOF"),
    ("a.sh", 'echo "', '"'),
    ("a.py", 'x = """', '"""'),
    ("a.js", "x = `", "`"),
]
COMMENT_MARKERS = {"a.sh": "# ", "a.py": "# ", "a.js": "// "}


@pytest.fixture(scope="module")
def foreword():
    return Foreword(learn=False, wrong_words=False)


def get_flagged_words(findings):
    return [finding.word for finding in findings]


@pytest.mark.parametrize("filler_count", [0, 12])
@pytest.mark.parametrize(("name", "opener", "closer"), CONSTRUCTS)
def test_text_is_hidden_only_while_a_closer_follows(foreword, name, opener, closer, filler_count):
    marker = COMMENT_MARKERS.get(name, "")
    filler = (marker + FILLER) * filler_count
    text = f"{opener}zzqx\n\n{filler}{marker}{TYPO}\n{filler}"
    draft = foreword.open(text, name)
    assert get_flagged_words(draft.findings()) == ["recieve"]
    draft.edit(len(text), len(text), closer + "\n")
    assert draft.findings() == []
    draft.edit(len(text), len(draft.document), "")
    assert get_flagged_words(draft.findings()) == ["recieve"]
    foreword.close(draft)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", f'<p>She said <span lang="fr">bonjour.</p><p>{TYPO}</p>'),
        ("a.md", f'She said <span lang="fr">bonjour.\n\n{TYPO}'),
        ("a.html", f"<p><code>x</p><p>{TYPO}</p><p><code>y</code></p>"),
        ("a.md", f"Use the <code> tag here.\n\n{TYPO}\nThis is <code>x</code>."),
        ("a.md", f"Use the <script> tag here.\n\n{TYPO}\nClose it with `</script>`."),
    ],
)
def test_an_inline_element_ends_with_its_block(foreword, name, text):
    assert get_flagged_words(foreword.check(text, name))[-1] == "recieve"


def test_an_inline_comment_opener_without_a_closer_is_text(foreword):
    text = f"To begin a comment type <!-- and then recieve it.\n\n{TYPO}\n<!-- recieve -->\n"
    assert get_flagged_words(foreword.check(text, "a.md")) == ["recieve", "recieve"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Turn off the spell-checker: disable it in the settings.",
        "Spell-checker: disable it in the settings.",
        "Write foreword:disable-file to skip a file.",
        "A tip for any spellchecker: ignore recieve and go on.",
        "Set the spell-checker: language is up to you.",
    ],
)
def test_a_sentence_is_no_directive(foreword, sentence):
    text = f"{sentence}\n\n{TYPO}"
    assert foreword.check(text, "a.md")[-1].start == text.rindex("recieve")


@pytest.mark.parametrize(
    "directive",
    ["<!-- spell-checker: disable -->", "cspell: disable", "<!-- foreword:disable for now -->"],
)
def test_a_directive_may_have_a_space_or_a_reason(foreword, directive):
    assert foreword.check(f"{directive}\n\n{TYPO}", "a.md") == []


def test_a_word_hyphenated_at_a_line_end_is_accepted(foreword):
    text = "We talked about their professional de-\nvelopment and the govern-\n  mennt.\n"
    assert get_flagged_words(foreword.check(text)) == ["mennt"]
