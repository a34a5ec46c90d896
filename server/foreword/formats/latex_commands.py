"""What LaTeX's common commands and environments hold.

A signature has a letter for each argument in braces:

    p  prose that the sentence runs through       k  a key, a path or code
    s  prose that is a sentence of its own        l  the name of a language
    g  a guess: prose if it has several words

A last `k` or `g` also stands for any further arguments.
"""

import re
from functools import lru_cache

from foreword.text.spans import Kind

# (names, the kind of the command and its keys, signature); the first row that matches wins.
_COMMANDS = (
    (r"texttt|code|lstinline|mintinline|ensuremath|SI|si|num|qty|unit|ce|email", Kind.INLINE, "k"),
    (r"textcolor|colorbox|href|raisebox|parbox|scalebox|rotatebox|hyperlink", Kind.MARKUP, "kp"),
    (r"multicolumn|multirow|resizebox|fcolorbox", Kind.MARKUP, "kkp"),
    (r"foreignlanguage|foreignquote|textlang", Kind.MARKUP, "lp"),
    (
        r"text(?:bf|it|sl|sc|sf|rm|up|md|normal|superscript|subscript)?|emph|underline|uline"
        r"|[mf]box|enquote|textquote|hyperref|alert|hl|sout|say|MakeUppercase",
        Kind.MARKUP,
        "p",
    ),
    (
        r"part|chapter|(?:sub)*(?:section|paragraph)|(?:sub|frame|framesub)?title|(?:sub)?caption"
        r"|footnote(?:text)?|marginpar|thanks|todo|blockquote|abstract",
        Kind.BOUNDARY,
        "s",
    ),
    (r"captionof|newtheorem", Kind.BOUNDARY, "ks"),
    (r"item", Kind.BOUNDARY, ""),
    (r"par|newline|newpage|clearpage|maketitle|[a-z]+rule|hline", Kind.BOUNDARY, "g"),
    (r"label|index|color|[hv]space|[hv]?phantom|nocite|fontsize|pagestyle", Kind.MARKUP, "k"),
    (r".*[cC]ite.*|.*ref(?:range)?|[gG]ls.*|[aA]c[slfp]*|acr\w+", Kind.INLINE, "k"),
    (
        r"documentclass|use.*|Require.*|include.*|input.*|.*input\w*|sub(?:file|import)|import"
        r"|bib.*|add(?!ed).*|(?:re)?new(?!thought).+|provide.*|Declare.*|New.*|define.*"
        r"|set.*|.*set(?:up)?|.*style|graphicspath|geometry|author|hyphenation|.*counter"
        r"|numberwithin|pagenumbering",
        Kind.CODE,
        "k",
    ),
    (
        r"noindent|centering|(?:small|med|big)skip|[hv]fill|q?quad|[lL]arge|LARGE|[hH]uge|small"
        r"|tiny|.*size|.*series|.*shape|.*family|em|bf|it|sc|l?dots|xspace|relax|protect",
        Kind.MARKUP,
        "",
    ),
)


@lru_cache(maxsize=1024)
def signature(command: str) -> tuple[Kind, str]:
    for names, kind, letters in _COMMANDS:
        if re.fullmatch(names, command[:60]):
            return kind, letters
    return Kind.INLINE, "g"


MATH_ENVIRONMENTS = (
    r"equation|(?:fl)?align(?:at)?|gather|multline|eqnarray|(?:display|d)?math|IEEEeqnarray"
)
CODE_ENVIRONMENTS = (
    r"(?i).*(?:verbatim|code|picture)|lstlisting|minted|alltt|comment|filecontents|tikzcd"
    r"|circuitikz|algorithmic|prooftree|forest|thebibliography|asy|python|sage\w+"
)
# Any other environment's arguments are guessed.
ENVIRONMENT_ARGUMENTS = dict.fromkeys(
    ("tabular", "tabularx", "longtable", "tblr", "minipage", "wrapfigure", "otherlanguage"), "k"
) | dict.fromkeys(("frame", "block", "alertblock", "exampleblock"), "s")

LETTERS = dict(zip("aa AA ae AE oe OE ss o O l L i".split(), "åÅæÆœŒßøØłŁı", strict=True))
ACCENTS = dict(
    zip(
        "\"'`^~=.cvuHrkd",
        "\u0308\u0301\u0300\u0302\u0303\u0304\u0307\u0327\u030c\u0306\u030b\u030a\u0328\u0323",
        strict=True,
    )
)

# babel's and polyglossia's names.
_LANGUAGES = dict(
    pair.split(":")
    for pair in """english:en american:en-US USenglish:en-US british:en-GB UKenglish:en-GB
    danish:da swedish:sv norsk:nb norwegian:nb nynorsk:nn finnish:fi icelandic:is german:de
    ngerman:de austrian:de naustrian:de dutch:nl french:fr francais:fr spanish:es catalan:ca
    italian:it portuguese:pt portuges:pt brazilian:pt-BR latin:la polish:pl czech:cs slovak:sk
    hungarian:hu magyar:hu romanian:ro croatian:hr estonian:et turkish:tr greek:el russian:ru
    ukrainian:uk hebrew:he arabic:ar""".split()
)


def language_tag(name: str) -> str:
    """Return the tag for a language's name, or "" if it is none that we know."""
    return _LANGUAGES.get(name.strip(), "")
