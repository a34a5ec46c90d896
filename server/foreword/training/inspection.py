"""Ask a pack's n-gram model about whole sentences: how likely they are, and what it would say."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError
from foreword.model.ngrams import ABSENT
from foreword.model.pack import Pack
from foreword.text.tokens import END, NUMBER, START, UNKNOWN, fold, is_word

_LONGEST_SENTENCE = 60


class Scored(NamedTuple):
    token: str
    log_prob: float
    order: int  # The length of the longest listed n-gram that ends here.
    known: bool


@dataclass(frozen=True)
class Surprise:
    """How well a model foresees a text. Pauses and sentence ends count as words."""

    bits: float  # Per word; infinite if any has no probability.
    impossible: int
    unknown_rate: float

    @property
    def perplexity(self) -> float:
        return math.pow(2, self.bits)


def score(pack: Pack, sentences: Iterable[Sequence[str]]) -> list[Scored]:
    """Return each token's probability after those before it, sentence ends included."""
    vocabulary = pack.vocabulary
    tokens = [token for sentence in sentences for token in ("", START, *sentence, END)]
    ids = [vocabulary.id(fold(token)) if token else ABSENT for token in tokens]
    log_probs, orders = pack.ngrams.score(np.array(ids, np.int64))
    return [
        Scored(token, log_prob, order, id != vocabulary.unknown)
        for token, id, log_prob, order in zip(
            tokens, ids, log_probs.tolist(), orders.tolist(), strict=True
        )
        if token not in ("", START)
    ]


def surprise(scored: Sequence[Scored]) -> Surprise:
    words = [one for one in scored if is_word(one.token)]
    return Surprise(
        bits=-sum(one.log_prob for one in scored) / len(scored) / math.log(2),
        impossible=sum(one.log_prob == -math.inf for one in scored),
        unknown_rate=sum(not one.known for one in words) / max(len(words), 1),
    )


def generate(
    pack: Pack, prompt: Sequence[str], order: int, seed: int | None
) -> Iterator[list[str]]:
    """Yield sampled ends of the sentence that the prompt's tokens begin.

    Only pauses and words that may be offered are drawn, and no n-gram longer than `order` is used.
    """
    vocabulary = pack.vocabulary
    allowed = vocabulary.offered & pack.region > 0
    allowed[vocabulary.ids([END, ",", ":"])] = True
    allowed[vocabulary.ids([START, UNKNOWN, NUMBER])] = False
    if allowed.sum() < 2:
        raise ForewordError("the pack has no word that may be offered")
    random = np.random.default_rng(seed)
    opening = [vocabulary.start, *vocabulary.ids(map(fold, prompt)).tolist()]
    while True:
        ids = opening.copy()
        while len(ids) < len(opening) + _LONGEST_SENTENCE:
            history = ids[max(len(ids) - order + 1, 0) :]
            weights = pack.ngrams.distribution(history).astype(np.float64) * allowed
            if len(ids) == 1:
                weights[vocabulary.end] = 0
            total = weights.sum()
            drawn = int(random.choice(len(weights), p=weights / total)) if total else vocabulary.end
            if drawn == vocabulary.end:
                break
            ids.append(drawn)
        yield [vocabulary.spelling(id) for id in ids[len(opening) :]]
