"""Read a recipe's sources, each with the reader that it names."""

from collections.abc import Callable, Container, Iterator, Mapping
from itertools import chain
from pathlib import Path

from foreword.errors import ForewordError
from foreword.text.tokens import WORD, fold
from foreword.training.backoff import BackoffModel
from foreword.training.hunspell.expansion import Dictionary, expand
from foreword.training.recipes import lists, texts
from foreword.training.recipes.cache import Cache
from foreword.training.recipes.recipe import Source
from foreword.training.recipes.sphinx import read_sphinx

# A paragraph with fewer known words than this is code, or was left untranslated.
_LEAST_KNOWN_SHARE = 0.75


class Sources:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def words(self, source: Source) -> Iterator[str]:
        return self._entries(source, {"words": lists.words, "counted-names": lists.counted_names})

    def dictionary(self, source: Source) -> Dictionary:
        return expand(self._cache.files(source)[0])

    def frequencies(self, source: Source) -> Iterator[tuple[str, float]]:
        return self._entries(source, {"wordfreq": lists.wordfreq, "counts": lists.counts})

    def typos(self, source: Source) -> Iterator[tuple[str, str]]:
        return self._entries(source, {"codespell": lists.codespell})

    def pronunciations(self, source: Source) -> Iterator[tuple[str, list[str]]]:
        return self._entries(source, {"cmudict": lists.cmudict})

    def model(self, source: Source) -> BackoffModel:
        return _reader(source, {"sphinx": read_sphinx})(self._cache.files(source)[0])

    def text(self, source: Source, known: Container[str]) -> Path:
        """Return a file of the source's paragraphs, a line each, in order and without repeats."""
        readers = Path(texts.__file__).read_text(encoding="utf-8")
        key = repr((source.packages, source.paths, source.skip, source.reader, source.encoding))
        return self._cache.text(source.name, key + readers, self._paragraphs(source, known))

    def _paragraphs(self, source: Source, known: Container[str]) -> Iterator[str]:
        paragraphs = (" ".join(text.split()) for text in self._entries(source, texts.READERS))
        for paragraph in dict.fromkeys(paragraphs):
            words = WORD.findall(fold(paragraph))
            if words and sum(map(known.__contains__, words)) >= _LEAST_KNOWN_SHARE * len(words):
                yield paragraph

    def _entries[Entry](
        self, source: Source, readers: Mapping[str, Callable[[Path, str], Iterator[Entry]]]
    ) -> Iterator[Entry]:
        read = _reader(source, readers)
        return chain.from_iterable(
            read(path, source.encoding) for path in self._cache.files(source)
        )


def _reader[Reader](source: Source, readers: Mapping[str, Reader]) -> Reader:
    if source.reader not in readers:
        raise ForewordError(f"{source.name}: the reader must be one of {', '.join(readers)}")
    return readers[source.reader]
