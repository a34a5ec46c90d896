"""Put a pack together: the one last step of the recipes, `train` and `pack build` alike."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError
from foreword.model.language import Language
from foreword.model.lexicon import Flag, Lexicon
from foreword.model.ngrams import NgramModel
from foreword.model.pack import Pack
from foreword.model.tables import Tables
from foreword.model.vocabulary import Vocabulary
from foreword.predict.forgiving import start_tables
from foreword.store.packs import write_pack
from foreword.text.tokens import fold
from foreword.training.backoff import BackoffModel
from foreword.training.compounds import compound_tables
from foreword.training.pruning import prune
from foreword.training.spelling import look_alike_tables, spelling_tables

NGRAM_BYTES = 8
_MOST_KEYS = 1 << 45  # What is left of an n-gram's bits beside its probability and backoff.
_MANIFEST_BYTES = 20_000  # At most.


def assemble(
    folder: Path,
    language: Language,
    forms: Mapping[str, int],
    model: BackoffModel,
    spellings: Mapping[str, float],
    tables: Tables | None = None,
    most_bytes: int | None = None,
    frequencies: Mapping[str, float] | None = None,
    *,
    private: bool = False,
) -> None:
    """Write a pack, pruned to `most_bytes` if need be.

    `forms` are the lexicon's, with their flags; only they are ever offered. `spellings` says how
    often each is written within a sentence. Given the words' `frequencies` in the language at
    large, the pack can also detect wrong words.

    `tables` are kept, but for those made here. A pack trained on a base passes all of the
    base's, so any table that depends on the ids of words or forms must be made here.
    """
    forms = _withhold_offensive(language, forms)
    usual, offered = _usual_spellings(forms, model.words, spellings)
    made = {name: tables[name] for name in tables if "ngrams_" not in name} if tables else {}
    made |= Lexicon.tables(forms)
    made |= Vocabulary.tables(model.words, usual, offered)
    made |= NgramModel.quantise(model.levels)
    made |= compound_tables(Pack(language, made))
    made |= spelling_tables(Pack(language, made), frequencies or {})
    if frequencies and "look_alikes" not in made:
        made |= look_alike_tables(Pack(language, made))
    made |= start_tables(Pack(language, made))
    write_pack(folder, language, made | _shrunk(model, made, most_bytes), private=private)


def _shrunk(model: BackoffModel, tables: Tables, most_bytes: int | None) -> dict[str, Any]:
    """Return the tables of a pruned model if the whole one is too large, and otherwise none."""
    most_ngrams = min(model.ngram_count, _MOST_KEYS // len(model.words))
    if most_bytes is not None:
        size = _MANIFEST_BYTES + sum(memoryview(table).nbytes for table in tables.values())
        fixed = size - NGRAM_BYTES * model.ngram_count
        if fixed > most_bytes:
            raise ForewordError(f"the pack cannot be smaller than {fixed // 1000 + 1}kB")
        most_ngrams = min(most_ngrams, (most_bytes - fixed) // NGRAM_BYTES)
    if most_ngrams == model.ngram_count:
        return {}
    return NgramModel.quantise(prune(model, most_ngrams).levels)


def _withhold_offensive(language: Language, forms: Mapping[str, int]) -> dict[str, int]:
    offensive = re.compile(rf"(?:{'|'.join(language.offensive)})(?:'\w*)?", re.IGNORECASE)
    withheld = filter(offensive.fullmatch, forms)
    return {**forms, **{form: forms[form] | int(Flag.NO_SUGGEST) for form in withheld}}


def _usual_spellings(
    forms: Mapping[str, int], words: list[str], counts: Mapping[str, float]
) -> tuple[dict[str, str], list[int]]:
    """Return each word's commonest form that may be suggested, and the regions in which it may."""
    regions, barred = int(Flag.REGIONS), int(Flag.NO_SUGGEST | Flag.FORBIDDEN)
    offered = dict.fromkeys(words, 0)
    usual: dict[str, str] = {}
    for form, flags in forms.items():
        word = fold(form)
        if word in offered and flags & regions and not flags & barred:
            offered[word] |= flags & regions
            rival = usual.setdefault(word, form)
            # Lower case sorts last, and so wins a tie.
            usual[word] = max(form, rival, key=lambda f: (_is_brand(f), counts.get(f, 0), f))
    return usual, list(offered.values())


def _is_brand(form: str) -> bool:
    """Tell iPhone or eBay, which counts miss: in a text they are taken for identifiers."""
    return len(form) > 3 and form[0] in "ie" and form[1:].istitle()
