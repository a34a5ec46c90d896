"""Decide which pack each part of a paragraph is checked, fixed and completed with.

Invariant: the answer depends only on the paragraph and on the few before it, each read by itself.
So an edit reaches no further than `LOOK_BACK` paragraphs on, and the result equals a fresh open's.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from foreword.formats.prose import Prose
from foreword.model.pack import Pack
from foreword.spell.checking import Speller
from foreword.spell.detection import Detector, Stretch
from foreword.text.tokens import OBJECT, WORD

_REACH = 160  # Characters read on each side of the cursor.


class Passage(NamedTuple):
    start: int
    end: int
    tag: str
    pack: Pack | None  # None for a language with no pack.


class Languages:
    def __init__(self, spellers: Sequence[Speller]) -> None:
        """The first speller is that of the main language."""
        self._packs = {speller.pack.language.tag: speller.pack for speller in spellers}
        self._detector = Detector({speller.pack.language.tag: speller for speller in spellers})
        self._found: WeakKeyDictionary[Prose, dict[str, list[Passage]]] = WeakKeyDictionary()
        self._between = lru_cache(maxsize=4)(self._find_between)

    def leading_into(self, earlier: Iterable[Prose]) -> str:
        """Return the language in which the paragraphs before one leave off, nearest first."""
        for prose in earlier:
            if WORD.search(prose.text):
                return self.passages(prose, self._detector.main)[-1].tag
        return self._detector.main

    def passages(self, prose: Prose, before: str) -> list[Passage]:
        """Cut a paragraph where its language changes, given the language that leads into it."""
        found = self._found.setdefault(prose, {})
        if before not in found:
            found[before] = [Passage(*s, self._pack(s.tag)) for s in self._stretches(prose, before)]
        return found[before]

    def pack_at(self, prose: Prose, before: str, offset: int) -> Pack:
        """Return the pack with which an offset is checked."""
        passage = next(p for p in reversed(self.passages(prose, before)) if p.start <= offset)
        return passage.pack or self._packs[self._detector.main]

    def pack_to_write(self, prose: Prose, before: str, offset: int) -> Pack:
        """Return the pack in which to complete at an offset.

        Only the text nearby is read, without the word being typed: so the work is done once a
        word, and half a word cannot change the language.
        """
        if prose.languages:
            return self.pack_at(prose, before, offset)
        head = prose.text[max(offset - 2 * _REACH, 0) : offset]
        typed = head.rsplit(None, 1)[-1] if head[-1:].strip() else ""
        head = head.removesuffix(typed)
        head = head if len(head) < _REACH else head[-_REACH:].partition(" ")[2]
        tail = prose.text[offset : offset + _REACH].partition(" ")[2]
        return self._between(head, tail, before)

    def _find_between(self, head: str, tail: str, before: str) -> Pack:
        stretches = self._detector.stretches(f"{head} {tail}", before)
        tag = next(s.tag for s in reversed(stretches) if s.start <= len(head))
        return self._pack(tag) or self._packs[self._detector.main]

    def _stretches(self, prose: Prose, before: str) -> list[Stretch]:
        if not prose.languages:
            return self._detector.stretches(prose.text, before)
        # What markup names is no evidence for the text around it.
        text = list(prose.text)
        tags = [""] * len(text)
        for start, end, tag in prose.languages:
            text[start:end], tags[start:end] = OBJECT * (end - start), [tag] * (end - start)
        for start, end, tag in self._detector.stretches("".join(text), before):
            tags[start:end] = [named or tag for named in tags[start:end]]
        starts = [at for at, tag in enumerate(tags) if not at or tag != tags[at - 1]]
        spans = zip(starts, [*starts[1:], len(tags)], strict=False)
        return [Stretch(start, end, tags[start]) for start, end in spans] or [Stretch(0, 0, before)]

    def _pack(self, tag: str) -> Pack | None:
        """Return the pack for a tag as markup writes it. A region counts if the pack has it."""
        if tag not in self._packs:
            language, _, region = tag.replace("_", "-").partition("-")
            if not (pack := self._packs.get(language.lower())):
                return None
            if region.upper() in pack.language.regions:
                pack = Pack(pack.language, pack.tables, region.upper())
            self._packs[tag] = pack
        return self._packs[tag]
