"""Readers of running text. Each yields one file's paragraphs, without their markup."""

import bz2
import email
import email.policy
import gzip
import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import lxml.etree
import lxml.html
import mwparserfromhell
import polib

OBJECT = "\ufffc"

_BLANK_LINE = re.compile(r"\n\s*\n")
_SPLIT_CLITIC = re.compile(r" (n't|'(?:s|re|ve|ll|d|m))\b", re.IGNORECASE)
_SPLIT_WORD = re.compile(r"\b(gon|wan) (na)\b|\b(got) (ta)\b")
_SPACE_BY_MARK = re.compile(r" (?=[,.;:!?)%])|(?<=[($]) ")
_CODE_TAGS = ("code", "tt", "kbd", "samp", "var", "cmd", "file", "sys", "key")
_PLACEHOLDER = re.compile(
    r"%(?:\d+\$)?[-.\d]*l?[sdifu]|%\(\w+\)\w|%\d|%[A-Z_]+|\$[\w.]+\|?|\{+[^{}]*\}+|<\w+_\w+>"
)
_TAG = re.compile(r"</?\w[^<>]*>")


def _read(path: Path, encoding: str) -> str:
    return path.read_text(encoding=encoding, errors="replace")


def _detokenise(sentence: str) -> str:
    """Undo a corpus's tokenisation: `I do n't .` becomes `I don't.`"""
    sentence = _SPLIT_CLITIC.sub(r"\1", sentence.replace("’", "'"))
    sentence = _SPLIT_WORD.sub(r"\1\2\3\4", sentence).replace("``", '"').replace("''", '"')
    return _SPACE_BY_MARK.sub("", sentence)


def plain(path: Path, encoding: str) -> Iterator[str]:
    yield from _BLANK_LINE.split(_read(path, encoding))


def tokenised(path: Path, encoding: str) -> Iterator[str]:
    """A sentence a line, with spaces round its punctuation."""
    return map(_detokenise, _read(path, encoding).splitlines())


def tagged(path: Path, encoding: str) -> Iterator[str]:
    """Paragraphs of `word_TAG` tokens."""
    for paragraph in plain(path, encoding):
        text = " ".join(token.rpartition("_")[0] for token in paragraph.split())
        yield _detokenise(text.replace(" - ", "-"))


def reviews(path: Path, encoding: str) -> Iterator[str]:
    """Lines of `opinion##sentence`."""
    return map(_detokenise, re.findall(r"##(.*)", _read(path, encoding)))


def framenet(path: Path, encoding: str) -> Iterator[str]:
    for sentence in re.findall(r"<text>(.*?)</text>", _read(path, encoding)):
        yield _detokenise(html.unescape(sentence))


def wordnet_examples(path: Path, encoding: str) -> Iterator[str]:
    for gloss in re.findall(r" \| (.*)", _read(path, encoding)):
        yield from re.findall(r'"([^"]+)"', gloss)


def wordnet_glosses(path: Path, encoding: str) -> Iterator[str]:
    yield from re.findall(r' \| ([^"\n]*)', _read(path, encoding))


def fortunes(path: Path, encoding: str) -> Iterator[str]:
    for fortune in _read(path, encoding).split("\n%\n"):
        yield from _BLANK_LINE.split(re.sub(r"\n\s+-- (?s:.*)", "", fortune))


def dictd(path: Path, encoding: str) -> Iterator[str]:
    text = gzip.decompress(path.read_bytes()).decode(encoding)
    yield from _BLANK_LINE.split(re.sub(r"[{}]|\[[^\]]*\]", "", text))


def definitions(path: Path, encoding: str) -> Iterator[str]:
    """A dictd dictionary that gives each sense a line, after the headword and its /sounds/."""
    for line in gzip.decompress(path.read_bytes()).decode(encoding).splitlines():
        if "/" not in line and line.count(" ") >= 3:
            yield re.sub(r"\([^)]*\)|\d+\.", "", line)


def mail(path: Path, encoding: str) -> Iterator[str]:
    """What the sender wrote: no headers, quotations or signature."""
    message = email.message_from_bytes(path.read_bytes(), policy=email.policy.compat32)
    if message.get_content_type() != "text/plain":
        return
    body = message.get_payload(decode=True)
    assert isinstance(body, bytes)
    text = re.split(r"(?m)^(?:-- ?$|_{20}|-{5})", body.decode(encoding, "replace"))[0]
    text = re.sub(r"(?m)^(?:\s*\w*[>|].*|.*(?:wrote|writes):\s*|[A-Z][\w-]+: .*)$", "", text)
    yield from _BLANK_LINE.split(text)


def chats(path: Path, encoding: str) -> Iterator[str]:
    for conversation in json.loads(_read(path, encoding)).values():
        for turn in conversation["messages"]:
            yield from (message["text"] for message in turn)


def markup(path: Path, encoding: str) -> Iterator[str]:
    """The paragraphs of an HTML or Mallard page. Inline code stands as one object."""
    page = lxml.etree.fromstring(path.read_bytes(), lxml.html.HTMLParser(encoding=encoding))
    if page is None:
        return
    lxml.etree.strip_elements(page, "pre", "script", "style", "info", with_tail=False)
    for code in list(page.iter(*_CODE_TAGS)):
        code.clear(keep_tail=True)
        code.text = OBJECT
    for line_break in page.iter("br"):
        line_break.text = " "
    for paragraph in page.xpath("//p | //div[@class='para'][not(.//div)]"):
        yield "".join(paragraph.itertext())


def wikipedia(path: Path, encoding: str) -> Iterator[str]:
    dump = lxml.etree.fromstring(bz2.decompress(path.read_bytes()))
    for article in dump.iter("{*}text"):
        source = re.sub(r"(?s)<ref[^>]*/>|<ref.*?</ref>|\{\|.*?\|\}", "", article.text or "")
        source = re.sub(r"(?m)^(?:[*=:;#]|\[\[(?:File|Image|Category):).*", "", source)
        yield from mwparserfromhell.parse(source).strip_code().splitlines()


def gettext(path: Path, encoding: str) -> Iterator[str]:
    """A program's translated messages."""
    for entry in polib.mofile(str(path)):
        if entry.msgstr != entry.msgid:
            yield from _message(re.sub(r"(?<![\w%$])[_~&](?=\w)|~", "", entry.msgstr))


def json_strings(path: Path, encoding: str) -> Iterator[str]:
    """The messages and dialogue anywhere in a JSON file."""
    for text in _strings(json.loads(_read(path, encoding))):
        yield from _message(text)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict):
        yield from _strings([item for key, item in value.items() if not key.startswith("//")])


def _message(text: str) -> Iterator[str]:
    """The sentences of an interface string. Labels and menu entries are no running text."""
    for paragraph in _BLANK_LINE.split(_TAG.sub("", _PLACEHOLDER.sub(OBJECT, text))):
        if paragraph.count(" ") >= 3 and re.search(r"[.!?]", paragraph):
            yield html.unescape(paragraph)


READERS: dict[str, Callable[[Path, str], Iterator[str]]] = {
    reader.__name__.replace("_", "-"): reader
    for reader in (
        *(plain, tokenised, tagged, reviews, framenet, wordnet_examples, wordnet_glosses),
        *(fortunes, dictd, definitions, mail, chats, markup, wikipedia, gettext, json_strings),
    )
}
