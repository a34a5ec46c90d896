"""Build a pack from the recipe in its folder.

The packages are fetched and checked. Word lists make the lexicon, running text and ready-made
models make the n-gram model, and `assembly` writes both.
"""

import tomllib
from collections import Counter
from itertools import compress
from pathlib import Path

from foreword.model.language import Language
from foreword.store.files import write_atomically
from foreword.store.pack_directory import check_pack_directory
from foreword.text.tokens import fold
from foreword.training.assembly import NGRAM_BYTES, assemble
from foreword.training.capitals import capital_tables
from foreword.training.corpus import Corpus
from foreword.training.reading import read_corpus
from foreword.training.recipes.cache import Cache
from foreword.training.recipes.estimation import choose_vocabulary, estimate_model
from foreword.training.recipes.frequencies import blend
from foreword.training.recipes.lexicon import Forms
from foreword.training.recipes.notice import check_notice_path, notice
from foreword.training.recipes.recipe import read_recipe
from foreword.training.recipes.screening import Screen
from foreword.training.recipes.sources import Sources
from foreword.training.spelling import learned_channel
from foreword.training.stages import Stage, unannounced
from foreword.training.vectors import vector_tables


def rebuild(folder: Path, cache_folder: Path, stage: Stage = unannounced) -> None:
    recipe = read_recipe(folder / "recipe.toml")
    language = Language(**tomllib.loads((folder / "language.toml").read_text("utf-8")))
    notice_path = folder / "NOTICE.md"
    check_pack_directory(folder)
    check_notice_path(notice_path)
    cache = Cache(cache_folder)
    sources = Sources(cache)
    for package in recipe.packages:
        stage(f"Fetching {package.name}", None)
        cache.unpacked(package)

    stage("Gathering words", None)
    frequencies = blend((sources.frequencies(s), s.weight) for s in recipe.frequencies)
    typos = [pair for source in recipe.typos for pair in sources.typos(source)]
    forms = Forms(recipe, sources, language)
    forms.add_trusted_lists()
    screen = Screen(forms.known, frequencies, {typo for typo, _ in typos})
    forms.add_screened_lists(screen)

    corpora: list[Corpus] = []
    uses: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for source in recipe.texts:
        stage(f"Reading {source.name}", None)
        file = sources.text(source, forms.known)
        corpora.append(read_corpus([file], frozenset(language.abbreviations), by_line=True))
        uses.update(corpora[-1].frequencies())
        if source.cased:
            spellings.update(corpora[-1].spellings())
        if source.jargon:
            forms.add_jargon(corpora[-1].spellings(), screen)

    stage("Estimating the model", None)
    native = (source for source in recipe.frequencies if not source.foreign)
    attested = {fold(word) for source in native for word, _ in sources.frequencies(source)}
    forms.add_compounds(attested | uses.keys(), screen)
    forms.mark_seen(attested, screen)
    vocabulary = choose_vocabulary(forms.known, frequencies, uses.keys(), recipe.vocabulary)
    texts = list(zip(corpora, (source.held_out for source in recipe.texts), strict=True))
    models = [sources.model(source) for source in recipe.models]
    model = estimate_model(vocabulary, texts, models, recipe.most_bytes // NGRAM_BYTES)

    stage("Writing the pack", None)
    tables = forms.rules.tables() if forms.rules else {}
    if recipe.capital_pairs:
        cased = (source.cased for source in recipe.texts)
        tables |= capital_tables(list(compress(corpora, cased)))
    if typos:
        spoken = (entry for s in recipe.pronunciations for entry in sources.pronunciations(s))
        common = [word for word, _ in uses.most_common() if forms.is_accepted(word)]
        tables |= learned_channel(language, typos, spoken, common)
    assemble(
        folder,
        language,
        forms.flags,
        model,
        spellings,
        tables | vector_tables(corpora),
        most_bytes=recipe.most_bytes,
        frequencies=vocabulary,
    )
    write_atomically(notice_path, notice(language.name, recipe, cache).encode())
