"""The requests by which the page learns what it needs of a language, beyond what LSP offers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lsprotocol import types

from foreword.engine import Draft
from foreword.errors import ForewordError
from foreword.lsp.conversion import structure
from foreword.lsp.documents import OpenDocument, Replacement
from foreword.lsp.pad.folders import PadFolders
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server
from foreword.model.language import Language
from foreword.text.tokens import END, WORD, fold, tokens

# Enough of a line to hold the word at the cursor and the end of the sentence before it.
_LOOKBEHIND = 200
_ALPHABETICAL_ROWS = 4
_WORDS_SHOWN = 5
# A guess: writers overlook some predictions, and the letter must then still be near.
_SHARE_TAKEN = 0.9


@dataclass
class _Configure:
    language: str | None
    suggestions: int
    abbreviations: dict[str, str]


@dataclass
class _Keyboard:
    language: str


def configure(ls: Server, params: Any) -> None:
    assert isinstance(ls.folders, PadFolders)
    ls.folders.choose(**vars(structure(params, _Configure)))
    ls.recheck()


def outlook(ls: Server, params: Any) -> Json:
    """What may come at the cursor, besides the completions."""
    place = structure(params, types.TextDocumentPositionParams)
    if (document := ls.active_document(place.text_document.uri)) is None:
        raise ForewordError("Foreword is off in this text: it is excluded, or could not be opened")
    draft, cursor = document.draft, document.offset(place.position)
    language = _language(ls, draft.language_at(cursor))
    line = draft.document.slice(max(cursor - _LOOKBEHIND, 0), cursor).rpartition("\n")[2]
    main = document.foreword.settings.language
    return {
        # The region picks the voice.
        "language": main if main.startswith(f"{language.tag}-") else language.tag,
        "letters": _likely_letters(draft, cursor),
        "startsSentence": _starts_sentence(line, language),
        "pair": _pair(document, cursor, line),
    }


def keyboard(ls: Server, params: Any) -> Json:
    """Two layouts as rows of letters, and the letters that neither has a key for."""
    language = _language(ls, structure(params, _Keyboard).language)
    keys = "".join(language.keyboard) or language.letters
    alphabet = [letter for letter in language.letters if letter in keys]
    width = math.ceil(len(alphabet) / _ALPHABETICAL_ROWS) or 1
    alphabetical = [alphabet[start : start + width] for start in range(0, len(alphabet), width)]
    return {
        "standard": [list(row) for row in language.keyboard] or alphabetical,
        "alphabetical": alphabetical,
        "accented": sorted({*language.letters, *language.stand_ins} - set(keys)),
    }


def _language(ls: Server, tag: str) -> Language:
    for pack in ls.folders.default().engine.packs:
        if tag.partition("-")[0] == pack.language.tag.partition("-")[0]:
            return pack.language
    raise ForewordError(f"no language {tag!r} is in use")


def _likely_letters(draft: Draft, cursor: int) -> list[str]:
    """The likeliest first. A word that is on show will mostly be taken, not spelled on."""
    chances = draft.next_letters(cursor)
    for shown in draft.complete(cursor, _WORDS_SHOWN):
        typed, word = fold(draft.document.slice(shown.start, cursor)), fold(shown.text)
        letter = word[len(typed) : len(typed) + 1]
        if word.startswith(typed) and letter in chances:
            chances[letter] -= _SHARE_TAKEN * min(shown.probability, chances[letter])
    return sorted(filter(str.isalpha, chances), key=chances.__getitem__, reverse=True)


def _starts_sentence(line: str, language: Language) -> bool:
    """Whether a letter after `line` would be a sentence's first. On the pad a line begins one."""
    *before, last = tokens(line + "x", language.abbreviations)
    return last.start == len(line) and (not before or before[-1].key == END)


def _pair(document: OpenDocument, cursor: int, line: str) -> Json | None:
    """The word at the cursor and the one after it, if the model is sure of both."""
    text = document.draft.document
    if text.slice(cursor, min(cursor + 1, len(text))).strip():
        return None
    *_, begun = WORD.finditer(line + "x")
    phrase = line[begun.start() :] + document.draft.continuation(cursor)
    words = [word[0] for word in islice(WORD.finditer(phrase), 2)]
    pair = " ".join(words)
    if len(words) < 2 or not phrase.startswith(pair):
        return None
    start = cursor - (len(line) - begun.start())
    return document.text_edits([Replacement(start, cursor, pair)])[0]


HANDLERS: dict[str, Callable[..., Any]] = {
    "pad/configure": configure,
    "pad/outlook": outlook,
    "pad/keyboard": keyboard,
}
