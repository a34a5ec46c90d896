"""Choose a trained pack's words: those that it accepts, and those that its model counts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.text.tokens import fold, is_word, normal
from foreword.training.new_words import LEAST_COUNT, attested, cased_forms

_EVERYWHERE = int(Flag.REGIONS)


@dataclass(frozen=True)
class Usage:
    """What the input says about its words."""

    forms: Iterable[str]
    frequencies: Counter[str]  # Of each folded token.
    spellings: Mapping[str, float]  # Of each form, within a sentence.


@dataclass(frozen=True)
class Words:
    forms: dict[str, int]  # The lexicon, with its flags.
    spellings: Mapping[str, float]
    modelled: set[str]  # The folded tokens that may be counted; the others are unknown words.


def words_alone(usage: Usage, listed: Sequence[str] | None) -> Words:
    """Accept the listed words, or without a list, all of the input's."""
    if listed is None:
        cased = cased_forms(usage.forms, usage.spellings).values()
        forms = [form for variants in cased for form in variants]
        modelled = set(usage.frequencies)
    else:
        forms = list(map(normal, listed))
        modelled = {*map(fold, forms), *(key for key in usage.frequencies if not is_word(key))}
    return Words(dict.fromkeys(forms, _EVERYWHERE), usage.spellings, modelled)


def words_with_base(usage: Usage, listed: Sequence[str] | None, base: Pack) -> Words:
    """Add to the base's words those that are listed, and those that the input gives evidence of."""
    other_regions = _EVERYWHERE & ~base.region
    forms = {form: flags & ~other_regions for form, flags in base.lexicon.items()}
    settled = _EVERYWHERE | int(Flag.FORBIDDEN)
    known = {fold(form) for form, flags in forms.items() if flags & settled}
    cased = cased_forms(usage.forms, usage.spellings)
    candidates = {word: variants[0] for word, variants in cased.items() if word not in known}
    added = [*map(normal, listed or ())]
    for word in attested(candidates, usage.frequencies, base):
        usual, *others = cased[word]
        added += [usual, *(form for form in others if usage.spellings[form] >= LEAST_COUNT)]
    for form in added:
        forms[form] = forms.get(form, 0) | _EVERYWHERE
    recurring = {
        word for word, count in usage.frequencies.items() if count >= LEAST_COUNT and word in known
    }
    # It takes a few occurrences to overturn the base's usual spelling.
    spellings = Counter(usage.spellings)
    spellings.update(dict.fromkeys(map(base.vocabulary.spelling, range(len(base.vocabulary))), 3))
    return Words(forms, spellings, recurring | set(map(fold, added)))
