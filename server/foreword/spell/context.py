"""The words on both sides of a typo, and how well other words would fit between them."""

import numpy as np

from foreword.model.ngrams import ABSENT, RAREST_LOG_PROB, Ids, LogProbs
from foreword.model.pack import Pack
from foreword.text.tokens import END, START, token_run

_BEFORE, _AFTER = 100, 40  # Characters read on each side.


class Context:
    def __init__(self, pack: Pack, before: str, word: str, after: str) -> None:
        self._pack = pack
        head = before[-_BEFORE:]
        text = head + word + after[:_AFTER]
        found = [*zip(*token_run(text, pack.abbreviations)[:3], strict=True)]
        left = [START if key == END else key for _, end, key in found if end <= len(head)]
        right = [key for start, _, key in found if start >= len(head) + len(word)]
        self.history = left[1:] if len(before) > _BEFORE else [START, *left]
        self.future = right[: right.index(END) + 1] if END in right else right
        self.opens_sentence = self.history[-1:] in ([], [START])
        if self.opens_sentence:
            # With no capital it is more likely a fragment, or a word on its own.
            self.history = [] if word[:1].islower() else [START]
        # Only this sentence is read, without the outermost tokens, which may be cut.
        ends = [at for at, _, key in found if key == END]
        first = max((at for at in ends if at < len(head)), default=0)
        last = min((at for at in ends if at > len(head)), default=len(text))
        others = [
            key
            for at, _, key in found[1:-1]
            if first < at < last and at != len(head) and text[at].islower()
        ]
        self.is_well_spelled = len(found) > 1 and all(key in pack.vocabulary for key in others)

    def fit(self, phrases: Ids) -> LogProbs:
        """Return the log probabilities that `fit_phrases` gives here."""
        near = self.history[-1:] if self.opens_sentence else self.history[-2:]
        left = [ABSENT, ABSENT, *map(self._id, near)][-2:]
        right = [*map(self._id, self.future[:2]), ABSENT, ABSENT][:2]
        return fit_phrases(self._pack, np.array([left]), phrases, np.array([right]))

    def _id(self, key: str) -> int:
        """A neighbour that may be misspelled itself says nothing, so it cuts the context."""
        vocabulary = self._pack.vocabulary
        return vocabulary.id(key) if key in vocabulary else ABSENT


def fit_phrases(pack: Pack, left: Ids, phrases: Ids, right: Ids) -> LogProbs:
    """Return three rows of log probabilities: of phrases after the words to their left, of the
    next word and of the one after it. Nothing is read from an ABSENT word on.

    Each argument has two ids a row. A phrase's first is ABSENT if it is a single word.
    """
    texts = np.full((len(phrases), 6), ABSENT)
    texts[:, 1:3], texts[:, 3], texts[:, 4:] = left, phrases[:, 1], right
    pairs = (phrases[:, 0] != ABSENT).nonzero()[0]
    if len(pairs):
        texts[pairs, :2], texts[pairs, 2] = texts[pairs, 1:3], phrases[pairs, 0]
    log_probs = np.maximum(pack.ngrams.score(texts)[0], RAREST_LOG_PROB)
    if len(pairs):
        log_probs[pairs, 3] += log_probs[pairs, 2]
    log_probs[:, 4:] *= np.minimum.accumulate(right != ABSENT, axis=1)
    return log_probs.T[3:]
