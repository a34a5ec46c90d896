"""Complete a word whose prefix is directly followed by more letters, the suffix.

The suffix is either the end of the same word (`beau|ful`) or the next word (`expens|hotel`).
Invariant: an offer replaces the suffix only if it ends in it, or corrects one typo in the whole
word. In doubt the suffix is the next word, which no completion changes.
"""

from collections.abc import Callable
from itertools import islice

from rapidfuzz.distance import OSA

from foreword.predict.background import Background
from foreword.predict.completion import Completer, Offer
from foreword.predict.outlook import Slate
from foreword.text.tokens import fold

# Lexicons accept every letter and many pairs of letters, such as the endings "s" and "ed".
# By length, the unigram log probability above which such a suffix counts as a word.
_MIN_WORD_LOG_PROBS = {1: -7.0, 2: -9.0}
# A shorter prefix or suffix is one edit from too many words.
_MIN_TYPO_PREFIX_LENGTH, _MIN_TYPO_SUFFIX_LENGTH = 3, 4
_MAX_OFFERS_SEARCHED = 60


def find_infix_offers(
    completer: Completer, prefix: str, suffix: str, original: str, accepts: Callable[[str], bool]
) -> list[Offer] | None:
    """Return replacements for `prefix + suffix`, best first, or None if `suffix` is the next word.

    `original` is the word as it was before the user began to edit it, or "" if that is unknown.
    """
    background, joined = completer.outlook.background, prefix + suffix
    starts_name = prefix[-1].islower() and suffix[0].isupper() and not accepts(joined)
    if suffix == original or starts_name:
        return None
    offers = _find_matching_offers(completer, prefix, suffix)
    is_inside = original.endswith(suffix)
    if is_inside and offers:
        return offers
    unchanged = [offer for offer in offers if offer.word == joined]
    if unchanged and background.spelling(fold(joined)):
        return unchanged  # `to|day` is one word or two, and no other offer is safe for both.
    if accepts(suffix) and _is_frequent_enough(fold(suffix), background):
        return None
    return offers if offers or is_inside or accepts(joined) else None


def _find_matching_offers(completer: Completer, prefix: str, suffix: str) -> list[Offer]:
    """Return the offers that end in `suffix`, or else that are one edit from the whole word."""
    offers = list(islice(completer.offers(prefix), _MAX_OFFERS_SEARCHED))
    outlook, listed = completer.outlook, {fold(offer.word) for offer in offers}
    words = outlook.background.find_words(fold(prefix), fold(suffix))
    if unlisted := [word for word in words if word not in listed]:
        offers += completer.ranked(Slate(unlisted, outlook.chances(unlisted)), prefix)
    matches = [offer for offer in offers if offer.word[len(prefix) :].endswith(suffix)]
    is_long = len(prefix) >= _MIN_TYPO_PREFIX_LENGTH and len(suffix) >= _MIN_TYPO_SUFFIX_LENGTH
    if is_long and not matches:
        matches = [offer for offer in offers if OSA.distance(offer.word, prefix + suffix) == 1]
    return sorted(matches, key=lambda offer: -offer.probability)


def _is_frequent_enough(word: str, background: Background) -> bool:
    if len(word) not in _MIN_WORD_LOG_PROBS:
        return True
    log_prob = background.ngrams.unigram_log_probs[background.vocabulary.id(word)]
    return word in background.vocabulary and log_prob > _MIN_WORD_LOG_PROBS[len(word)]
