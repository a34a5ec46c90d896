"""The one tokenizer and the one fold, which serve training, checking and completing alike."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import accumulate, compress, count
from operator import not_
from typing import NamedTuple

# What stands in prose where its source has markup: something that counts as a word, the end of a
# sentence, and the filler after a letter that took several characters to write.
OBJECT = "\ufffc"
BREAK = "\u2029"
PAD = "\u00ad"

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
NUMBER = "<num>"

LONGEST_WORD = 100  # Anything longer is data.

_LETTER = r"[^\W\d_]"
_MORE = rf"{_LETTER}++|[\u0300-\u036f{PAD}]++|['’]{PAD}*+{_LETTER}++"
# Naming the commonest letters first spares most words the look-ups in Unicode's tables.
WORD = re.compile(rf"{_LETTER}[a-z]*+(?:{_MORE})*+")

_NUMBER = rf"\d++(?:[.,:]\d++)*+(?:['’:]?{_LETTER}\w*+)?"
_PAUSE = r"[,;:()—–]|(?<!\S)--?(?!\S)|--"
_STOP = rf"[.!?…]++(?!\w)|{BREAK}++|\n[^\S\n]*+\n"
_TOKEN = re.compile(rf"(?! )({WORD.pattern}|{_NUMBER}|{OBJECT}++|{_PAUSE}|{_STOP})")
# By a mark's first character. Those followed by the same kinds of word share their statistics.
_MARKS = {
    **dict.fromkeys(",;)—–-", ","),
    **dict.fromkeys(f".!?…{BREAK}\n", END),
    ":": ":",
    "(": "(",
    OBJECT: UNKNOWN,
}
_PUNCTUATION = frozenset((",", ":", "(", END))


class Token(NamedTuple):
    start: int
    end: int
    key: str  # A folded word, a pause such as ",", NUMBER, UNKNOWN or END.


class Run(NamedTuple):
    """Tokens as columns, which a long text fills several times quicker than a row each."""

    starts: list[int]
    ends: list[int]
    keys: list[str]
    written: list[str]


def normal(word: str) -> str:
    """Return a word as the lexicon would write it, its case kept."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word.replace(PAD, "").replace("’", "'"))


def fold(word: str) -> str:
    """Return what two spellings of the same word have in common."""
    return normal(word).lower()


def is_word(key: str) -> bool:
    """Tell a word's token from a mark's."""
    return key[:1].isalpha()


def token_run(prose: str, abbreviations: Container[str] = ()) -> Run:
    """Return the tokens of some prose. An END closes each finished sentence; none is empty.

    A full stop ends no sentence after an initial or one of the folded `abbreviations`.
    """
    pieces = _TOKEN.split(prose)
    bounds, written = list(accumulate(map(len, pieces))), pieces[1::2]
    keys = list(map(str.lower if unicodedata.is_normalized("NFC", prose) else fold, written))
    run = starts, ends, _, _ = Run(bounds[:-1:2], bounds[1::2], keys, written)
    kept = [True] * len(keys)
    opening = 0  # Where the sentence's first token is due.
    # Only what is not plain letters takes a turn of this loop.
    for at in compress(count(), map(not_, map(str.isalpha, keys))):
        text = written[at]
        key = keys[at] = _MARKS.get(text[0]) or (NUMBER if text[0].isdecimal() else fold(text))
        if at == opening and key in _PUNCTUATION:
            kept[at] = False
            opening += 1
        elif key == END:
            is_dot = text == "." and ends[at - 1] == starts[at]
            if is_dot and _is_shortened(prose, starts[at - 1], keys[at - 1], abbreviations):
                kept[at] = False
            else:
                opening = at + 1
    return run if all(kept) else Run._make(list(compress(column, kept)) for column in run)


def tokens(prose: str, abbreviations: Container[str] = ()) -> list[Token]:
    """Return `token_run` a token at a time."""
    return list(map(Token, *token_run(prose, abbreviations)[:3]))


def sentences(prose: str, abbreviations: Container[str] = ()) -> list[list[str]]:
    """Return each sentence's tokens, with words in their own case and without START or END."""
    found: list[list[str]] = [[]]
    for key, written in zip(*token_run(prose, abbreviations)[2:], strict=True):
        if key == END:
            found.append([])
        else:
            found[-1].append(normal(written) if is_word(key) else key)
    return found if found[-1] else found[:-1]


def places_of(word: str, text: str, start: int, end: int) -> Iterator[int]:
    """Yield where a word stands whole. This is far quicker than matching every word again."""
    done = start
    while (at := text.find(word, done, end)) >= 0:
        # Words are read from a little before it, so that a piece of a longer one is no match.
        matches = WORD.finditer(text, max(at - 16, done), end)
        match = next(match for match in matches if match.end() > at)
        if match[0] == word:
            yield at
        done = match.end()


def _is_shortened(prose: str, start: int, key: str, abbreviations: Container[str]) -> bool:
    """Tell whether the full stop after a token marks it as cut short: Dr., J., e.g., bl.a."""
    if not is_word(key):
        return False
    is_initial = len(key) == 1 and prose[start].isupper() and key != "i"
    ends_dotted = len(key) <= 3 and start > 1 and prose[start - 1] == "." != prose[start - 2]
    return key in abbreviations or is_initial or ends_dotted
