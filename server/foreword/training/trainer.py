"""Make a pack from a user's texts, counts or model, alone or mixed into a base pack."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from foreword.errors import ForewordError
from foreword.model.language import Language
from foreword.model.pack import Pack
from foreword.spell.candidates import Candidates
from foreword.store.pack_directory import check_pack_directory
from foreword.text.tokens import LONGEST_WORD, UNKNOWN, is_word
from foreword.training.arpa import read_arpa
from foreword.training.assembly import assemble
from foreword.training.backoff import BackoffModel, Floats, word_list
from foreword.training.corpus import Corpus
from foreword.training.count_files import CountFiles
from foreword.training.counting import count_ngrams, total_counts
from foreword.training.foreign import adopt
from foreword.training.lexicons import Usage, Words, words_alone, words_with_base
from foreword.training.mixing import Graft
from foreword.training.new_words import LEAST_COUNT
from foreword.training.reading import no_words, read_corpus
from foreword.training.smoothing import Interpolation, KneserNey, Smoothing, estimate
from foreword.training.stages import Advance, Stage, unannounced, unwatched
from foreword.training.vectors import VectorTables, adapted_vector_tables, vector_tables

Source = Corpus | CountFiles | BackoffModel

_MOST_WORDS = 1_000_000
_MOST_HELD_OUT_TOKENS = 100_000
# With nothing to fit the share on, it depends on whether the input is more than a few lines.
_EVEN_SHARE, _SLIGHT_SHARE = 0.5, 0.05


@dataclass(frozen=True)
class Options:
    order: int = 3
    smoothing: Smoothing | None = field(default_factory=KneserNey)  # None: fitted interpolation.
    unknown: str = "none"
    rare_below: int = 2
    word_list: Sequence[str] | None = None
    share: float | None = None  # The input's in a mixture with the base; fitted if None.
    held_out: Sequence[Path] = ()
    by_line: bool = False
    most_bytes: int | None = None
    vectors: bool = True


class Trainer:
    def __init__(
        self,
        kin: Pack,
        base: Pack | None,
        options: Options,
        stage: Stage = unannounced,
    ) -> None:
        """`kin` lends its language's data, and how its words are mistyped; a base lends all."""
        self._kin, self._base, self._options, self._stage = kin, base, options, stage
        self._base_model = BackoffModel.of(base) if base else None
        self.notes: list[str] = []  # What was decided on the way, for the user to read.

    def train(self, files: Sequence[Path], kind: str, folder: Path) -> None:
        """Write a pack made from files that hold "text", "counts" or an "arpa" model."""
        options, base = self._options, self._base
        check_pack_directory(folder)
        source, usage = self._read(files, kind)
        self._stage("Choosing words", None)
        listed = options.word_list
        words = words_with_base(usage, listed, base) if base else words_alone(usage, listed)
        vocabulary = self._vocabulary(words, usage)
        del usage
        lent = self._kin.tables
        tables = {name: lent[name] for name in lent if base or name.startswith("channel")}
        if isinstance(source, Corpus) and options.vectors:
            tables |= self._learn_vectors(source, vocabulary)
        model = self._fit(source, vocabulary)
        self._stage("Writing", None)
        language = base.language if base else _with_letters(self._kin.language, vocabulary)
        assemble(
            folder,
            language,
            words.forms,
            model,
            words.spellings,
            tables,
            options.most_bytes,
            Candidates(base).usages() if base else None,
            private=True,
        )

    def _read(self, files: Sequence[Path], kind: str) -> tuple[Source, Usage]:
        advance = self._stage("Reading", sum(file.stat().st_size for file in files))
        if kind == "arpa":
            if len(files) > 1:
                raise ForewordError(f"{files[1]}: an ARPA model must be the only input")
            model, spellings = adopt(read_arpa(files[0], advance))
            # Probabilities stand in for counts, as if the rarest word had been seen once.
            probs = np.exp(model.levels[0].log_probs.astype(np.float64))
            counts = np.ceil(probs / np.min(probs, where=probs > 1e-15, initial=1)).astype(int)
            frequencies = Counter(dict(zip(model.words, counts.tolist(), strict=True)))
            return model, Usage(spellings, frequencies, spellings)
        source = CountFiles(files, advance) if kind == "counts" else self._corpus(files, advance)
        usage = Usage(source.forms, source.frequencies(), source.spellings())
        if not any(map(is_word, usage.frequencies)):
            raise no_words(files)
        return source, usage

    def _corpus(self, files: Sequence[Path], advance: Advance = unwatched) -> Corpus:
        abbreviations = self._kin.abbreviations
        return read_corpus(files, abbreviations, by_line=self._options.by_line, advance=advance)

    def _vocabulary(self, words: Words, usage: Usage) -> list[str]:
        options, counts = self._options, usage.frequencies
        # A word's first occurrence may be its only one.
        least = {"rare": options.rare_below, "first": 2, "none": 0}[options.unknown]
        kept = [
            word for word in words.modelled if counts[word] >= least and len(word) <= LONGEST_WORD
        ]
        if len(kept) > _MOST_WORDS:
            self.notes.append(f"Only the {_MOST_WORDS:,} commonest words are in the model.")
            kept = heapq.nlargest(_MOST_WORDS, kept, key=lambda word: (counts[word], word))
        return word_list([*kept, *(self._base_model.words if self._base_model else ())])

    def _learn_vectors(self, corpus: Corpus, vocabulary: list[str]) -> VectorTables:
        self._stage("Learning word vectors", None)
        if self._base:
            return adapted_vector_tables(corpus, self._base, set(vocabulary))
        return vector_tables([corpus], quick=True)

    def _fit(self, source: Source, vocabulary: list[str]) -> BackoffModel:
        """Return the final model, after fitting whatever weights were not given."""
        options, base = self._options, self._base_model
        needs_text = options.smoothing is None or (base is not None and options.share is None)
        held_out, rest = self._corpus(options.held_out) if options.held_out else Corpus(), source
        if needs_text and not options.held_out and isinstance(source, Corpus):
            rest, held_out = source.split(min(len(source) // 10, _MOST_HELD_OUT_TOKENS))
        model, smoothing = self._estimate(rest, vocabulary, options.smoothing, held_out)
        weights = self._weigh(model, base, held_out) if base else None
        # Counting a large corpus again is not worth the little that was held out.
        if rest is not source and isinstance(source, Corpus) and len(source) < 100 * len(held_out):
            model, _ = self._estimate(source, vocabulary, smoothing, held_out)
        if base is None or weights is None:
            return model
        self._stage("Mixing", None)
        return Graft([model, base]).merge(weights)

    def _estimate(
        self, source: Source, vocabulary: list[str], smoothing: Smoothing | None, held_out: Corpus
    ) -> tuple[BackoffModel, Smoothing | None]:
        if isinstance(source, BackoffModel):
            unknown = dict.fromkeys(set(source.words) - set(vocabulary), UNKNOWN)
            return source.renamed(unknown) if unknown else source, None
        options, base = self._options, self._base_model
        least = LEAST_COUNT if base else 1
        if isinstance(source, Corpus):
            self._stage("Counting", None)
            hide_first = options.unknown == "first"
            counts = count_ngrams(
                source, vocabulary, options.order, min_count=least, hide_first=hide_first
            )
        else:
            self._stage("Adding up", None)
            order = min(options.order, source.longest)
            batches = source.encoded(vocabulary)
            counts = total_counts(batches, vocabulary, order, source.longest, min_count=least)
        if counts.min_count > least:
            self.notes.append(
                f"To fit in memory, n-grams seen fewer than {counts.min_count} times are left out."
            )
        self._stage("Smoothing", None)
        if smoothing is None:
            smoothing = Interpolation.fitted(counts, held_out)
            weights = ", ".join(f"{weight:.3f}" for weight in smoothing.weights)
            self.notes.append(f"Weights, the uniform distribution's first: {weights}.")
        return estimate(counts, smoothing, base.frequencies() if base else None), smoothing

    def _weigh(self, model: BackoffModel, base: BackoffModel, held_out: Corpus) -> Floats:
        """Return the weights of the input and the base, by the length of history each knows."""
        share = self._options.share
        if share is not None or not len(held_out):
            share = share or (_EVEN_SHARE if model.ngram_count > 1000 else _SLIGHT_SHARE)
            self.notes.append(f"Your input has {share:.0%} of the mixture; this was not fitted.")
            return np.outer([share, 1 - share], np.ones(max(model.order, base.order)))
        mixer = Graft([model, base])
        own, others = weights = mixer.fit(held_out)
        # However predictable the input is, the user writes other things too. So the base keeps
        # a quarter at least, and three quarters of the unigrams.
        np.maximum(others, own.max() / 3, out=others)
        own[0] = min(own[0], others[0] / 3)
        share = mixer.shares(weights, held_out)[0]
        self.notes.append(f"Your input has {share:.0%} of the mixture, as fitted on held-out text.")
        return weights


def _with_letters(language: Language, words: list[str]) -> Language:
    """Return the language of a pack that stands alone: one region, and its words' letters."""
    letters = Counter("".join(filter(is_word, words)))
    rarest = letters.total() / 1000
    new = [one for one, count in letters.items() if count > rarest and one not in language.letters]
    return language._replace(
        regions=(), letters=language.letters + "".join(sorted(filter(str.isalpha, new)))
    )
