"""The probabilities of the next word at one place in a text.

Each source proposes its best few words for the letters typed so far: the pack's n-grams
(background.py), the text around the cursor (window.py) and what is known of the writer
(writer.py). Then every source gives its evidence on every word of that shortlist, and a fitted
mixture (weights.py) turns the evidence into probabilities. One more column of evidence stands for
all the words that nobody proposed.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from foreword.model.mixture import Mixture
from foreword.model.ngrams import ABSENT, RAREST_LOG_PROB, Ids, LogProbs
from foreword.model.vectors import TOPIC_TOKENS
from foreword.predict.background import Background
from foreword.predict.weights import WEIGHTS
from foreword.predict.window import DISTANT_USE, STEM_LETTERS, Window
from foreword.predict.writer import Writer, weights_in
from foreword.text.tokens import END, START, fold

Floats = NDArray[np.float64]

# The evidence, a row each; docs/prediction.md says what each is. Amounts enter as logarithms.
_AMOUNTS = (*Window.AMOUNTS, "habit0", "habit1", "habit2")
_OF_WORDS = ("ngram", "frequency", "peak", "unknown", "fit", "next", "capital", "lower", "doubled")
_OF_PLACE = ("one", "backoff", "repeats", "after1_total", "habit0_total", "habit1_total")
_OF_REST = ("rest", "rest_of_all", "rest_frequency", "rest_backoff")
FEATURES = (*_AMOUNTS, *_OF_WORDS, *_OF_REST, *_OF_PLACE)
_ROW = {feature: row for row, feature in enumerate(FEATURES)}
_MIXTURE = Mixture(WEIGHTS, FEATURES)

# How many words go on a shortlist for each context, and from the window.
_BREADTH = (16, 12)
_ADVISED_BREADTH = (28, 20)  # An adviser may favour a word that the others rank low.
# An amount of nothing, which silences every expert that counts it.
_NONE = 1e-60
_FIT_BY_NGRAMS = 0.7
# The share of unknown words that have any one letter next, and that are any one word.
_LETTER_SHARE, _LOG_WORD_SHARE = 0.1, -11.0
# The share of insertions that have more than one word, of which the next word says nothing: in
# general, and when the typed letters touch the next word.
_MULTIWORD_SHARE, _ADJACENT_MULTIWORD_SHARE = 0.5, 0.02
_NEXT_WORD_VECTOR_WEIGHT = 0.6
_CLOSING_MARKS = (END, ",", ":", "(")


class Slate(NamedTuple):
    """Folded words and their probabilities given the typed letters. The rest is for others."""

    words: list[str]
    probabilities: Floats


class Adviser(Protocol):
    """One more source, which has its say after the others."""

    def proposals(self, prefix: str) -> Sequence[str]:
        """Return folded words with this prefix that belong on the shortlist."""

    def revise(self, prefix: str, slate: Slate) -> Slate:
        """Return the slate with its probabilities mixed with this source's own."""

    def after(self, word: str, outlook: Outlook) -> Adviser | None:
        """Return its say at the outlook one word further on, if that comes in time."""

    def goes_on(self) -> float:
        """Return the probability that a word comes next, and no punctuation."""


class Outlook:
    """The evidence at one place. What does not depend on the typed letters is gathered once."""

    def __init__(
        self,
        background: Background,
        window: Window,
        writer: Writer,
        following: str | None = None,
        is_adjacent: bool = False,
    ) -> None:
        self.background, self.window, self.writer = background, window, writer
        self._following, self._is_adjacent = following, is_adjacent
        tokens = window.numbering.tokens
        recent = [tokens[slot] for slot in window.slots[-TOPIC_TOKENS:].tolist() if slot]
        ids, rows, _ = background.facts(recent)
        self._recent_rows = rows
        # The sentence so far, from START on, as far back as any source looks.
        self.history = _last_sentence(recent[-background.ngrams.order - 1 :])
        self._history_ids: list[int] = ids[-len(self.history) :].tolist()
        self._chain = background.chain(self._history_ids)
        self._log_backoff = max(sum(found.log_backoff for _, found in self._chain), RAREST_LOG_PROB)
        self._expected = background.vectors.expect(rows) if background.vectors else None
        self._habits = writer.habits_after(self.history)
        learned = [tally.total for tally in self._habits] + [0, 0]
        totals = [log(1 + window.after1_total), log(100 + learned[0]), log(1 + learned[1])]
        place = [1.0, self._log_backoff, log(window.repetitiveness()), *totals]
        self._place = np.array(place)[:, None]

    @property
    def opens_sentence(self) -> bool:
        return self.history[-1] == START

    def after(self, word: str) -> Outlook:
        """Return the outlook one word further on."""
        numbering = self.window.numbering
        slots = np.append(self.window.slots, numbering.encode([fold(word)]))
        return Outlook(self.background, Window(numbering, slots), self.writer, self._following)

    def goes_on(self) -> float:
        """Return the probability that no punctuation comes next."""
        ids = self.background.facts(_CLOSING_MARKS)[0]
        ids = ids[ids != self.background.vocabulary.unknown]
        return 1 - float(np.exp(self.log_probs(ids)).sum())

    def slate(self, typed: str, adviser: Adviser | None = None) -> Slate:
        """Return the likeliest words that start with the typed letters, in no order."""
        prefix = fold(typed)
        words = self.shortlist(prefix, adviser)
        slate = Slate(words, _MIXTURE.probabilities(self.evidence(typed, words))[:-1])
        return adviser.revise(prefix, slate) if adviser else slate

    def chances(self, words: list[str]) -> Floats:
        """Return about how probable any folded words are here, whatever has been typed."""
        return _MIXTURE.probabilities(self.evidence("", words))[:-1]

    def shortlist(self, prefix: str, adviser: Adviser | None = None) -> list[str]:
        background = self.background
        listed, near = _ADVISED_BREADTH if adviser else _BREADTH
        nearby = self.window.leaders(prefix, near)
        words = [*background.stretch(prefix).commonest, *nearby]
        if adviser:
            words += adviser.proposals(prefix)
        for context, _ in self._chain:
            words += background.likeliest(context, prefix, listed)
        if self._following and not prefix:
            words += background.function_words
        words += self.writer.proposals(self._habits, prefix)
        if 0 < len(prefix) < STEM_LETTERS:
            for word in [word for word in nearby if len(word) >= STEM_LETTERS][:4]:
                words += background.stretch(word[:STEM_LETTERS]).commonest[:4]
        return list(dict.fromkeys(words))

    def evidence(self, typed: str, words: list[str]) -> Floats:
        """Return a row for each of FEATURES, with a column for each word and one for the rest."""
        whole = np.zeros((len(FEATURES), len(words) + 1))
        evidence, rest = whole[:, :-1], whole[:, -1]
        ids, rows, usual_cases = self.background.facts(words)
        uses = self.window.weigh(words)

        evidence[: len(Window.AMOUNTS)] = uses[:-1]
        if self.writer.distant:
            distant = DISTANT_USE * self.writer.distant_counts(words)
            np.maximum(uses[0], distant, out=evidence[_ROW["used"]])
        for row, tally in enumerate(self._habits, _ROW["habit0"]):
            evidence[row] = weights_in(tally, words)
        amounts = whole[: len(_AMOUNTS)]
        np.log(np.maximum(amounts, _NONE), out=amounts)

        listed = self._weigh_by_pack(ids, rows, evidence)
        if self._following:
            evidence[_ROW["next"]] = self._fit_before(self._following, ids, rows)
        for neighbour in (self.history[-1], self._following):
            if neighbour in words:
                evidence[_ROW["doubled"], words.index(neighbour)] = 1
        if typed and not self.opens_sentence:
            # The document's own use of capitals outvotes the pack's.
            cases = 2 * uses[-1] + usual_cases
            if typed[0].isupper():
                evidence[_ROW["lower"]] = cases < 0
            else:
                evidence[_ROW["capital"]] = cases > 0

        left = rest[_ROW["frequency"]] = log(self._frequency_left(fold(typed), listed))
        rest[_ROW["ngram"]] = left + self._log_backoff
        rest[_ROW["rest"] : _ROW["one"]] = 1, not typed, left, self._log_backoff
        whole[-len(_OF_PLACE) :] = self._place
        return whole

    def _weigh_by_pack(self, ids: Ids, rows: Ids, evidence: Floats) -> float:
        """Fill in what the n-grams and the vectors say; return the words' total frequency."""
        background = self.background
        both = evidence[_ROW["ngram"] : _ROW["frequency"] + 1]
        both[1] = alone = background.ngrams.unigram_log_probs.take(ids)
        both[0] = self._in_context(ids, alone)
        unknown = ids == background.vocabulary.unknown
        if np.count_nonzero(unknown):
            evidence[_ROW["unknown"]] = unknown
            both += _LOG_WORD_SHARE * unknown
        np.maximum(both, RAREST_LOG_PROB, out=both)
        evidence[_ROW["peak"]], frequencies = np.exp(both)
        if background.vectors and self._expected is not None:
            fit = background.vectors.fit(self._expected, rows)
        else:
            # The weights expect the n-grams and the vectors to share the say on context.
            fit = _FIT_BY_NGRAMS * (both[0] - both[1])
        # Shifted so that the fits, as factors, leave the total frequency as it is.
        total = float(np.add.reduce(frequencies))
        evidence[_ROW["fit"]] = fit - log((frequencies @ np.exp(fit) + _NONE) / (total + _NONE))
        return total

    def log_probs(self, ids: Ids) -> LogProbs:
        """Return the log probabilities of some words here, by the pack's n-grams alone."""
        return self._in_context(ids, self.background.ngrams.unigram_log_probs.take(ids))

    def _in_context(self, ids: Ids, log_probs: LogProbs) -> LogProbs:
        for _, followers in self._chain:
            log_probs = followers.refine(ids, log_probs)
        return log_probs

    def _frequency_left(self, prefix: str, listed: float) -> float:
        """Return how common the words with a prefix are that are not on the shortlist."""
        background = self.background
        unknown = exp(background.ngrams.unigram_log_probs[background.vocabulary.unknown])
        known = max(background.stretch(prefix).frequency - listed, 0)
        return known + unknown * _LETTER_SHARE ** len(prefix) + exp(RAREST_LOG_PROB)

    def _fit_before(self, following: str, ids: Ids, rows: Ids) -> Floats:
        """Return the log of how much likelier each word makes the word after the cursor."""
        ngrams, next_id = self.background.ngrams, self.background.vocabulary.id(following)
        trigrams = np.full((len(ids), 3), ABSENT)
        trigrams[:, 0], trigrams[:, 1], trigrams[:, 2] = self._history_ids[-1], ids, next_id
        alone = max(ngrams.unigram_log_probs[next_id], RAREST_LOG_PROB)
        log_ratios = ngrams.log_probs(trigrams) - alone
        if self._is_adjacent and len(rows):
            fits = self.background.compute_next_word_fits(self._recent_rows, rows, following)
            log_ratios += _NEXT_WORD_VECTOR_WEIGHT * fits
        share = _ADJACENT_MULTIWORD_SHARE if self._is_adjacent else _MULTIWORD_SHARE
        fit: Floats = np.logaddexp(log_ratios + log(1 - share), log(share), dtype=np.float64)
        return fit


def _last_sentence(tokens: list[str]) -> list[str]:
    while START in tokens[1:]:
        tokens = tokens[1:]
    return tokens
