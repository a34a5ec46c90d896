"""Decide whether an unknown word is certainly a typo for its first fix.

Ranking compares fixes with one another, so even a clear winner may replace a correct word that
is merely unknown. Such words are mostly made from a known one: by an affix (`unpurged`), by a
letter at one end (`vhost`, `rustc`) or by another word (`nodelist`).
"""

from collections.abc import Iterator

from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.spell.checking import Speller
from foreword.spell.findings import Fix

# Chosen for no wrong change in real repositories; see docs/benchmarks.md.
_MIN_PROBABILITY = 0.98
_MIN_CHANNEL_LOG_PROB = -8.0
_MIN_FIX_LOG_PROB = -15.5
_MIN_WORD_LENGTH = 5
_MIN_PART_LENGTH = 3
# The log odds of a typo against a name or a term that are required: by default, where something
# suggests a term, and where the document uses the fix or only the letters' order differs.
_MIN_LOG_ODDS = 1.2
_MIN_LOG_ODDS_IF_SUSPECT = 2.0
_MIN_LOG_ODDS_IF_SUPPORTED = 0.3
# A term this long is never within a likely edit of a word by chance.
_LONG_WORD_LENGTH = 10
_LIKELY_CHANNEL_LOG_PROB = -5.0


def is_certain_typo(fix: Fix, speller: Speller, *, may_be_term: bool, is_fix_used: bool) -> bool:
    """Tell whether `fix.typo` is a typo for `fix.text` beyond reasonable doubt.

    `may_be_term` is the document's evidence for a term, and `is_fix_used` that for the fix.
    """
    pack, typo, intended = speller.pack, fix.typo.lower(), fix.text.lower().replace("’", "'")
    fix_id = pack.vocabulary.id(intended)
    if (
        fix.probability < _MIN_PROBABILITY
        or fix.channel_log_prob < _MIN_CHANNEL_LOG_PROB
        or len(typo) < _MIN_WORD_LENGTH
        or fix_id == pack.vocabulary.unknown
        or pack.ngrams.unigram_log_probs[fix_id] < _MIN_FIX_LOG_PROB
        or not pack.vocabulary.spelling(fix_id).islower()
        or is_attested(typo, pack)
    ):
        return False
    is_derived = _is_other_derivation(typo, intended, pack)
    # Only by rare chance is a correct word a common one with its letters in another order.
    is_anagram = sorted(typo) == sorted(intended)
    if not is_anagram and (is_derived or _differs_at_edge(typo, intended, pack)):
        return False
    if intended.replace("'", "") == typo:
        if _is_listed(typo[:-1], pack):  # `youre` may as well be `your`.
            return False
    elif any(speller.pairs.within(typo)):
        return False
    log_odds = speller.names.slips.log_odds(typo)
    if len(typo) >= _LONG_WORD_LENGTH and fix.channel_log_prob > _LIKELY_CHANNEL_LOG_PROB:
        log_odds = max(log_odds, _MIN_LOG_ODDS)
    if may_be_term or is_derived or _is_two_words(typo, pack):
        return log_odds >= _MIN_LOG_ODDS_IF_SUSPECT
    # Many of the shortest terms differ from a word in one letter, or in their order.
    is_short_variant = len(typo) == len(intended) == _MIN_WORD_LENGTH
    is_supported = (is_fix_used or is_anagram) and not is_short_variant
    return log_odds >= (_MIN_LOG_ODDS_IF_SUPPORTED if is_supported else _MIN_LOG_ODDS)


def is_attested(word: str, pack: Pack, flags: Flag = Flag.REGIONS | Flag.SEEN) -> bool:
    """Tell whether `word`, in any case, has one of `flags`: accepted, or met in real text."""
    return any(pack.lexicon.flags(form) & flags for form in (word, word.capitalize(), word.upper()))


def _differs_at_edge(typo: str, intended: str, pack: Pack) -> bool:
    """Tell whether the edit is at the first or the last letter."""
    stand_ins = pack.language.stand_ins
    first, last = ((letter, *stand_ins.get(letter, ())) for letter in (intended[0], intended[-1]))
    if typo.endswith(intended) or not typo.startswith(first):
        return True
    return not typo.endswith(last) and (typo.startswith(intended) or intended.startswith(typo[:-1]))


def _is_other_derivation(typo: str, intended: str, pack: Pack) -> bool:
    """Tell whether `typo` is a word with affixes, unless `intended` only joins the same parts.

    So `prefered` may become `preferred`, but `varyings` not `varying`.
    """
    return any(
        not (suffix and intended.startswith(start) and intended.endswith(suffix))
        for start, suffix in _find_derivations(typo, pack)
    )


def _find_derivations(word: str, pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield the start and the last suffix of each reading of `word` as a known stem and affixes."""
    for prefix in filter(word.startswith, ("", *pack.language.prefixes)):
        for stem, suffix in _remove_suffix(word.removeprefix(prefix), pack):
            roots = [root for root, _ in _remove_suffix(stem, pack)] if suffix else [stem]
            if any(_is_listed(root, pack) for root in roots):
                yield prefix + (stem[:-1] if stem[-1] in "ey" else stem), suffix


def _remove_suffix(word: str, pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield `word` with no suffix, and then each possible stem with its suffix."""
    yield word, ""
    for suffix in filter(word.endswith, pack.language.suffixes):
        stem = word.removesuffix(suffix)
        yield stem, suffix
        # A suffix may drop a final e, double a consonant or turn y into i.
        if len(stem) > _MIN_PART_LENGTH:
            if suffix[0] in "aeio":
                yield stem + "e", suffix
            if stem[-1] in (stem[-2], "i"):
                yield stem[:-1] + "y" * (stem[-1] == "i"), suffix


def _is_two_words(word: str, pack: Pack) -> bool:
    cuts = range(_MIN_PART_LENGTH, len(word))
    return any(_is_listed(word[:cut], pack) and _is_listed(word[cut:], pack) for cut in cuts)


def _is_listed(word: str, pack: Pack) -> bool:
    return len(word) >= _MIN_PART_LENGTH and bool(pack.lexicon.flags(word) & Flag.REGIONS)
