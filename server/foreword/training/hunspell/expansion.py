"""Turn a Hunspell dictionary into the lexicon's forms and flags.

Compounds are endless, so they are not listed: each form is marked with the places that it may take
in one, and the rules go along as data.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.model.compounds import CompoundRules
from foreword.model.lexicon import FIRST_PATTERN_BIT, Flag
from foreword.text.tokens import normal
from foreword.training.hunspell.derivation import Deriver
from foreword.training.hunspell.reading import AffixFile, read_affixes, read_entries

MAX_FORMS = 6_000_000
MAX_FORMS_OF_A_STEM = 50_000
MAX_PATTERN_FLAGS = 48
_SAMPLED_STEMS = 300

_Flags = frozenset[str]
_SPECIAL_FLAGS = (
    *("CIRCUMFIX", "FORBIDDENWORD", "FORCEUCASE", "KEEPCASE", "NEEDAFFIX", "NOSUGGEST"),
    *("COMPOUNDBEGIN", "COMPOUNDEND", "COMPOUNDFLAG", "COMPOUNDFORBIDFLAG", "COMPOUNDMIDDLE"),
    *("COMPOUNDPERMITFLAG", "ONLYINCOMPOUND"),
)
# A form has these only if every way of making it has them.
_RESTRICTIONS = int(Flag.NO_SUGGEST | Flag.KEEP_CASE | Flag.CAPITALISES)
_PATTERN_STEP = re.compile(r"(?:\(([^)]+)\)|(.))([*?]?)")


class Dictionary(NamedTuple):
    forms: dict[str, int]
    """Each form as written, with its `Flag` bits."""
    rules: CompoundRules
    affixes: AffixFile
    stems: frozenset[str]


def expand(dic_path: Path, regions: int = Flag.REGIONS) -> Dictionary:
    """Expand NAME.dic by the NAME.aff beside it. Forms that may stand alone get `regions`."""
    affixes = read_affixes(dic_path.with_suffix(".aff"))
    entries = list(read_entries(dic_path, affixes))
    if not entries:
        raise ForewordError(f"{dic_path} holds no words")
    expander = _Expander(affixes, int(regions), dic_path)
    # A sample tells at once what the whole would tell after minutes and gigabytes.
    sample = entries[:: max(1, len(entries) // _SAMPLED_STEMS)]
    expander.forms(sample, MAX_FORMS * len(sample) // len(entries))
    forms = expander.forms(entries, MAX_FORMS)
    _respell(forms, affixes)
    rules = _compound_rules(affixes, expander.pattern_bits)
    return Dictionary(forms, rules, affixes, frozenset(stem for stem, _ in entries))


class _Expander:
    def __init__(self, affixes: AffixFile, regions: int, path: Path) -> None:
        self._deriver = Deriver(affixes)
        self._regions = regions
        self._path = path
        self._special = [
            (name, flag)
            for name in _SPECIAL_FLAGS
            for flag in affixes.split_flags(affixes.options.get(name, ""))[:1]
            # With CHECKSHARPS that flag only governs how ß is written in capitals.
            if name != "KEEPCASE" or "CHECKSHARPS" not in affixes.options
        ]
        used = sorted({flag for pattern in _patterns(affixes) for flag, _ in pattern})
        if len(used) > MAX_PATTERN_FLAGS:
            raise ForewordError(f"{path}: COMPOUNDRULE uses more than {MAX_PATTERN_FLAGS} flags")
        self.pattern_bits = {flag: 1 << bit for bit, flag in enumerate(used, FIRST_PATTERN_BIT)}
        self._essential = cache(self._keep_essential)
        self._bits = cache(self._find_bits)

    def forms(self, entries: Iterable[tuple[str, _Flags]], limit: int) -> dict[str, int]:
        forms: dict[str, int] = {}
        listed: set[str] = set()
        banned: set[str] = set()
        essential, forbidden = self._essential, int(Flag.FORBIDDEN)
        for stem, flags in entries:
            for count, (form, prefix, suffixes) in enumerate(self._deriver.derive(stem, flags)):
                if count > MAX_FORMS_OF_A_STEM:
                    raise self._too_large(f"{MAX_FORMS_OF_A_STEM:,} forms of one stem")
                bits = self._bits(
                    essential(flags),
                    essential(prefix.flags) if prefix else None,
                    essential(suffixes[0].flags) if suffixes else None,
                    len(suffixes) == 2,
                )
                if bits == forbidden and count:
                    banned.add(form)
                elif bits:
                    forms[form] = _merge(forms.get(form), bits)
                    if not count:
                        listed.add(form)
            if len(forms) > limit:
                raise self._too_large(f"{MAX_FORMS:,} forms")
        # An inflection of a forbidden word yields to a word with an entry of its own.
        forms.update(dict.fromkeys(banned - listed, forbidden))
        return forms

    def _too_large(self, limit: str) -> ForewordError:
        return ForewordError(f"{self._path} expands to more than the limit of {limit}")

    def _keep_essential(self, flags: _Flags) -> _Flags:
        """The special flags by their names, and the flags that compound patterns use."""
        names = frozenset(name for name, flag in self._special if flag in flags)
        return names | flags.intersection(self.pattern_bits)

    def _find_bits(
        self, stem: _Flags, prefix: _Flags | None, suffix: _Flags | None, twice: bool
    ) -> int:
        """What a form may do, given the flags of its stem, prefix and inner suffix."""
        if "FORBIDDENWORD" in stem:
            return int(Flag.FORBIDDEN)
        affixes = [affix for affix in (prefix, suffix) if affix is not None]
        if not twice and all("NEEDAFFIX" in part for part in affixes or [stem]):
            return 0
        if suffix is not None and ("CIRCUMFIX" in suffix) != ("CIRCUMFIX" in (prefix or ())):
            return 0
        has = stem.union(*affixes)
        bits = 0 if "ONLYINCOMPOUND" in has else self._regions
        may_follow = prefix is None or "COMPOUNDPERMITFLAG" in prefix
        may_precede = suffix is None or ("COMPOUNDPERMITFLAG" in suffix and not twice)
        may_end = may_follow and (prefix is not None or "ONLYINCOMPOUND" not in (suffix or ()))
        if "COMPOUNDFORBIDFLAG" not in has:
            for name, role, allowed in (
                ("COMPOUNDBEGIN", Flag.BEGIN, may_precede),
                ("COMPOUNDMIDDLE", Flag.MIDDLE, may_precede),
                ("COMPOUNDEND", Flag.END, may_end),
            ):
                if allowed and has & {name, "COMPOUNDFLAG"}:
                    bits |= role
        patterns = sum(bit for flag, bit in self.pattern_bits.items() if flag in stem)
        if patterns and may_end:
            bits |= patterns if affixes else patterns | Flag.STEM
        for name, restriction in (
            ("NOSUGGEST", Flag.NO_SUGGEST),
            ("KEEPCASE", Flag.KEEP_CASE),
            ("FORCEUCASE", Flag.CAPITALISES),
        ):
            if bits and name in stem:
                bits |= restriction
        return int(bits)


def _merge(known: int | None, bits: int) -> int:
    if known is None or known == bits:
        return bits
    if Flag.FORBIDDEN in (known, bits):
        return int(Flag.FORBIDDEN)
    return (known | bits) & ~_RESTRICTIONS | known & bits


def _respell(forms: dict[str, int], affixes: AffixFile) -> None:
    """Spell the forms as the tokenizer will: OCONV maps an inner alphabet to the real one."""
    outer = {row[0]: row[1] for row in affixes.tables["OCONV"] if row[1:]}
    inner = re.compile("|".join(map(re.escape, sorted(outer, key=len, reverse=True))) or "(?!)")
    for form in list(forms):
        written = normal(inner.sub(lambda match: outer[match[0]], form) if outer else form)
        if not written or not written.isprintable():
            del forms[form]
        elif written != form:
            forms[written] = _merge(forms.get(written), forms.pop(form))


def _patterns(affixes: AffixFile) -> list[list[tuple[str, str]]]:
    """Each COMPOUNDRULE as its steps: a flag, and "*", "?" or nothing."""
    return [
        [(long or short, repeat) for long, short, repeat in _PATTERN_STEP.findall(row[0])]
        for row in affixes.tables["COMPOUNDRULE"]
    ]


def _compound_rules(affixes: AffixFile, pattern_bits: dict[str, int]) -> CompoundRules:
    options = affixes.options
    # Hunspell tries only the replacements that are tied to neither end of the word.
    typical_faults = [
        (row[0], row[1].replace("_", " "))
        for row in affixes.tables["REP"]
        if row[1:] and not row[0].startswith("^") and not row[0].endswith("$")
    ]
    return CompoundRules(
        free=bool(options.keys() & {"COMPOUNDFLAG", "COMPOUNDBEGIN"}),
        patterns=[
            [(pattern_bits[flag], repeat) for flag, repeat in pattern]
            for pattern in _patterns(affixes)
        ],
        min_letters=max(1, int(options.get("COMPOUNDMIN", 3))),
        max_parts=int(options.get("COMPOUNDWORDMAX", CompoundRules.max_parts)),
        bars_triples="CHECKCOMPOUNDTRIPLE" in options,
        shortens_triples="SIMPLIFIEDTRIPLE" in options,
        bars_repeats="CHECKCOMPOUNDDUP" in options,
        bars_capitals="CHECKCOMPOUNDCASE" in options,
        typical_faults=typical_faults if "CHECKCOMPOUNDREP" in options else [],
    )
