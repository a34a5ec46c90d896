"""Make a pack from any Hunspell dictionary, and from text in its language if there is some."""

import heapq
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.model.compounds import Compounds
from foreword.model.language import Language
from foreword.model.lexicon import Flag, Lexicon
from foreword.spell.profiles import profiles
from foreword.store.pack_directory import check_pack_directory
from foreword.text.tokens import END, UNKNOWN, WORD, fold, is_word
from foreword.training.assembly import assemble
from foreword.training.backoff import word_list
from foreword.training.corpus import Corpus
from foreword.training.counting import count_ngrams
from foreword.training.hunspell.describing import describe
from foreword.training.hunspell.expansion import Dictionary, expand
from foreword.training.reading import read_corpus
from foreword.training.smoothing import estimate
from foreword.training.stages import Stage, unannounced
from foreword.training.vectors import vector_tables

_GUESSED_WORDS = 150_000
_LEAST_USES_OF_A_COMPOUND = 2
_LEAST_SHARE_KNOWN = 0.5
_ORDER = 3


class Summary(NamedTuple):
    language: Language
    forms: int
    text_words: int


def build_from_hunspell(
    dictionary_path: Path,
    packs_folder: Path,
    tag: str | None = None,
    texts: Sequence[Path] = (),
    stage: Stage = unannounced,
) -> Summary:
    """Write the pack `packs_folder/TAG` from NAME.dic and NAME.aff, given either or just NAME."""
    is_whole_name = dictionary_path.suffix in (".dic", ".aff")
    stem = dictionary_path.with_suffix("") if is_whole_name else dictionary_path
    tag = tag or re.split("[-_.]", stem.name)[0].lower()
    path = stem.parent / f"{stem.name}.dic"
    if not path.is_file():
        raise ForewordError(f"{path}: no such file")
    if not re.fullmatch("[a-z]{2,3}", tag):
        raise ForewordError(f"{tag!r} is no language tag; give --tag two or three small letters")
    check_pack_directory(packs_folder / tag)
    stage("Expanding the dictionary", None)
    dictionary = expand(path)
    profile = profiles().get(tag)
    language = describe(dictionary, tag, profile.name if profile else tag)
    stage("Counting words", None)
    corpus = read_corpus(texts, frozenset(language.abbreviations)) if texts else Corpus()
    frequencies = corpus.frequencies()
    used = _accepted_words(dictionary, corpus) if texts else set()
    total = sum(count for word, count in frequencies.items() if is_word(word))
    if sum(frequencies[word] for word in used) < _LEAST_SHARE_KNOWN * total:
        raise ForewordError(f"{texts[0]}: most of the text's words are not in the dictionary")
    guessed = _guessed_frequencies(dictionary, profile.log_odds if profile else {})
    words = word_list([*guessed, *used, *(mark for mark in frequencies if not is_word(mark))])
    model = estimate(count_ngrams(corpus, words, _ORDER if texts else 1), base=guessed)
    stage("Writing the pack", None)
    assemble(
        packs_folder / tag,
        language,
        dictionary.forms,
        model,
        corpus.spellings(),
        dictionary.rules.tables() | vector_tables([corpus]),
        private=bool(texts),
    )
    return Summary(language, len(dictionary.forms), total)


def _accepted_words(dictionary: Dictionary, corpus: Corpus) -> set[str]:
    """Return the text's right words, folded. Its recurring compounds are added to the forms."""
    forms, regions = dictionary.forms, int(Flag.REGIONS)
    compounds = Compounds(Lexicon(Lexicon.tables(forms)), dictionary.rules)
    accepted, counts = set(), corpus.frequencies()
    for written in corpus.forms:
        cases = (fold(written), written)
        if any(forms.get(form, 0) & regions for form in cases):
            accepted.add(fold(written))
        elif counts[fold(written)] >= _LEAST_USES_OF_A_COMPOUND:
            for form in filter(compounds.split, cases):
                forms[form] = forms.get(form, 0) | regions | int(Flag.SEEN)
                accepted.add(fold(form))
    return accepted


def _guessed_frequencies(dictionary: Dictionary, common: dict[str, float]) -> dict[str, float]:
    """Return frequencies for words that no text has shown: short ones, and stems, are commoner."""
    forms, regions, stems = dictionary.forms, int(Flag.REGIONS), dictionary.stems
    rarities = (
        (0.35 * len(form) + 1.5 * (form not in stems) + 3 * ("'" in form), form)
        for form, flags in forms.items()
        if flags & regions
    )
    shares = {
        fold(form): math.exp(-rarity)
        for rarity, form in reversed(heapq.nsmallest(_GUESSED_WORDS, rarities))
        if WORD.fullmatch(form)
    }
    if not (total := sum(shares.values())):
        raise ForewordError("the dictionary holds no words")
    guessed = {word: 0.3 * share / total for word, share in shares.items()}
    # The profile's odds are against a word of this frequency.
    guessed.update({w: 2e-5 * math.exp(odds) for w, odds in common.items() if w in shares})
    guessed.update({END: 0.05, UNKNOWN: 0.1})
    return guessed
