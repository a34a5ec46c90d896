"""Make the tables that fixes need: the channel's costs, the candidate index and the look-alikes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from foreword.model.language import Language
from foreword.model.pack import Pack
from foreword.spell.candidates import Candidates
from foreword.spell.channel import LONGEST_TYPO, Channel
from foreword.spell.rivals import MOST_LOOK_ALIKES, LookAlike, Rivals
from foreword.spell.sounds import Sounds
from foreword.training.edit_costs import Pair, edit_costs
from foreword.training.respelling import respell

_MOST_LETTERS = 64  # The channel's tables grow with the cube of the alphabet.
_RESPELLED_WORDS = 14_000
# The shares of real misspellings and of simulated ones in the channel; the language's own slips
# have the rest.
_TYPOS_WEIGHT, _RESPELLINGS_WEIGHT = 0.4, 0.3
_TYPED_WORDS, _MEANT_WORDS = 25_000, 10_000
_LEAST_LOG_ODDS = -9.0


def learned_channel(
    language: Language,
    typos: Iterable[Pair],
    pronunciations: Iterable[tuple[str, Sequence[str]]],
    common_words: Iterable[str],
) -> dict[str, Any]:
    """Return a channel learned from misspellings, and from how the commonest words sound."""
    sounds = dict(reversed(list(pronunciations)))  # A word's first pronunciation wins.
    spoken = [word for word in common_words if word in sounds and word.isalpha()]
    samples = [
        ([(typo.lower(), word.lower()) for typo, word in typos], _TYPOS_WEIGHT),
        (list(respell({w: sounds[w] for w in spoken[:_RESPELLED_WORDS]})), _RESPELLINGS_WEIGHT),
    ]
    return Channel.tables(edit_costs(language, [sample for sample in samples if sample[0]]))


def spelling_tables(pack: Pack, frequencies: Mapping[str, float]) -> dict[str, Any]:
    """Return what a pack with words and n-grams lacks for fixes. It may bring its own channel."""
    tables = Candidates.tables(pack, frequencies)
    if "channel" not in pack.tables:
        letters = pack.language.letters or _commonest_letters(pack)
        tables |= Channel.tables(
            edit_costs(pack.language._replace(letters=letters[:_MOST_LETTERS]))
        )
    return tables


def _commonest_letters(pack: Pack) -> str:
    words = "".join(map(pack.vocabulary.token, pack.vocabulary.offered.nonzero()[0].tolist()))
    return "".join(letter for letter, _ in Counter(words).most_common() if letter.isalpha())


def look_alike_tables(pack: Pack) -> dict[str, bytes]:
    """Return, for each fairly common word, the common words that may be mistyped as it."""
    vocabulary, log_probs = pack.vocabulary, pack.ngrams.unigram_log_probs
    candidates, channel, sounds = Candidates(pack), Channel(pack.tables), Sounds(pack.language)
    by_frequency = [id for id in (-log_probs).argsort().tolist() if vocabulary.offered[id]]
    common = {id: vocabulary.token(id) for id in by_frequency[:_MEANT_WORDS]}
    found = {}
    for id in by_frequency[:_TYPED_WORDS]:
        typed = vocabulary.token(id)
        near = [other for other, *_ in candidates.near(typed, 100)]
        others = [i for i in near if i in common and i != id]
        if not others or len(typed) > LONGEST_TYPO:
            continue
        costs = channel.costs(typed, [common[other] for other in others])
        # The odds that the other word was meant, before any context.
        odds = (log_probs[others] - log_probs[id]) / 2 - costs
        found[typed] = [
            LookAlike(word, float(costs[n]), sounds.key(word) == sounds.key(typed))
            for n in (-odds).argsort()[:MOST_LOOK_ALIKES]
            if odds[n] > _LEAST_LOG_ODDS and (word := common[others[n]])
        ]
    return Rivals.tables(found)
