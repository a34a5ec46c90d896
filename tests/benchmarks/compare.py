"""Run Foreword beside its peers on the same rows, and write the tables and the chart.

    python -m tests.benchmarks.compare EVAL_FOLDER [--out docs] [--language en|da|sv]...

The folder holds `text/<language>-*.txt`, `markup/` and `spelling/<language>-*.jsonl`. Needed:
Debian's aspell and hunspell with their en, da and sv dictionaries, onboard and onboard-data; and
symspellpy and matplotlib from pip. Times are wall time, so run it on an idle machine.
"""

import argparse
import os
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median, quantiles

from foreword import Foreword
from foreword.text.tokens import fold
from foreword.training.evaluation import (
    COUNTED_WORD,
    WORDS_TYPED,
    count_corrections,
    read_mistakes,
    read_texts,
)
from tests.benchmarks.peers import DocumentWords, Ispell, Onboard, SymSpell

IN_CONTEXT = ["en-ewt", "en-holbrook", "en-peps"]
SETS = {
    "en": {
        "English, in context": IN_CONTEXT,
        "English, isolated": ["en-birkbeck", "en-toefl", "en-wikipedia"],
    },
    "da": {"Danish": ["da-linuxbog"]},
    "sv": {"Swedish": ["sv-dalaj", "sv-koncept"]},
}
NAMES = {"en": "English", "da": "Danish", "sv": "Swedish"}
CLEAN_TEXTS = {"en": "en-*.txt", "da": "da-ddt.txt", "sv": "sv-talbanken.txt"}
WRONG_FIXES, KEYSTROKES = "Wrong first fixes, %", "Keystrokes saved, %"


class Typist:
    """Foreword as a predictor."""

    def __init__(self, foreword):
        self._foreword, self._draft = foreword, None

    def begin(self):
        if self._draft:
            self._foreword.close(self._draft)
        self._draft = self._foreword.open("")

    def prepare(self, text, prefix):
        """Do what a server does between keys, which is no part of a completion's time."""
        end = len(self._draft.document)
        self._draft.edit(end, end, (text + prefix)[end:])
        if not prefix:
            for _ in self._draft.analyse():
                pass

    def suggest(self, text, prefix):
        return [offer.text for offer in self._draft.complete(len(text) + len(prefix))]

    def typed(self, text):
        pass


def timed(times, function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    times.append(1000 * (time.perf_counter() - start))
    return result


def keystrokes_saved(predictor, texts, times):
    words = [(text.text, word) for text in texts for word in COUNTED_WORD.finditer(text.text)]
    aided = unaided = 0
    current = None
    for text, word in words[:WORDS_TYPED]:
        if text is not current:
            current = text
            predictor.begin()
        before = text[: word.start()]
        for typed in range(len(word[0]) + 1):
            if typed == len(word[0]):
                break
            if isinstance(predictor, Typist):
                predictor.prepare(before, word[0][:typed])
            if fold(word[0]) in map(fold, timed(times, predictor.suggest, before, word[0][:typed])):
                break
        aided, unaided = aided + typed + 1, unaided + len(word[0]) + 1
        predictor.typed(text[: word.end()])
    return 100 * (1 - aided / unaided)


def time_fixes(tag, mistakes, times):
    """Time each list in a fresh engine, which has met none of these typos."""
    foreword = Foreword(language=tag, learn=False)
    seen = set()
    for text, start, end, *_ in mistakes:
        draft = foreword.open(text)
        found = [one for one in draft.findings() if one.start < end and start < one.end]
        draft.count_words()
        if found and found[0].word not in seen:
            seen.add(found[0].word)
            timed(times, draft.fixes, found[0])
        foreword.close(draft)


def compare_fixes(folder, tag, tables, times):
    language = "en-US" if tag == "en" else tag
    foreword = Foreword(language=language, learn=False)
    spellers = {"Aspell": Ispell("aspell", tag), "Hunspell": Ispell("hunspell", tag)}
    spellers |= {"SymSpell": SymSpell()} if tag == "en" else {}
    for group, names in SETS[tag].items():
        for name in names:
            rows = read_mistakes(folder / f"spelling/{name}.jsonl")["nonword"]
            result = count_corrections(foreword, rows)
            wrong = {"Foreword": 100 * (1 - result.first_fix_right / len(rows))}
            flagged = {"Foreword": 100 * result.flagged / len(rows)}
            time_fixes(language, rows, times[f"A fix list, {NAMES[tag]}", "Foreword"])
            for peer, speller in spellers.items():
                spent = times[f"A fix list, {NAMES[tag]}", peer]
                fixes = [
                    timed(spent, speller.first_fix, row.text[row.start : row.end]) for row in rows
                ]
                pairs = zip(fixes, rows, strict=True)
                wrong[peer] = 100 * fmean(fold(fix or "") != fold(row.right) for fix, row in pairs)
                flagged[peer] = 100 * fmean(fix is not None for fix in fixes)
            for tool in wrong:
                tables[WRONG_FIXES][group, tool].append(wrong[tool])
                tables["Wrong first fixes by file, %"][f"`{name}`", tool].append(wrong[tool])
                tables["Misspellings flagged, %"][group, tool].append(flagged[tool])


def time_long_words(folder, tag, times):
    """Time the fixes for 60 letters of long words glued together: the worst case for compounds."""
    foreword = Foreword(language=tag, learn=False)
    text = next(folder.glob(f"text/{CLEAN_TEXTS[tag]}")).read_text("utf-8").lower()
    long = [word for word in COUNTED_WORD.findall(text) if len(word) > 11]
    foreword.suggest(long[-1])
    for at in range(0, 300, 6):
        spent = times[f"A fix list, 60 letters, {NAMES[tag]}", "Foreword"]
        timed(spent, foreword.suggest, "".join(long[at : at + 6])[:60])


def count_other_errors(folder, tag, tables):
    foreword = Foreword(language="en-US" if tag == "en" else tag, learn=False)
    kinds = {"realword": "wrong words", "split": "split words", "merge": "words run together"}
    for path in sorted(folder.glob(f"spelling/{tag}-*.jsonl")):
        is_main = path.stem in next(iter(SETS[tag].values()))
        for kind, rows in read_mistakes(path).items():
            # A wrong word cannot be told without its sentence.
            if kind in kinds and (is_main or kind != "realword"):
                right = count_corrections(foreword, rows).first_fix_right
                label = f"{NAMES[tag]}, {kinds[kind]}"
                table, outcomes = tables["Other errors fixed first time, %"], [0] * len(rows)
                outcomes[:right] = [100] * right
                if is_main:
                    table[label, "In context, mean of files"].append(fmean(outcomes))
                    table[label, "In context, all rows"] += outcomes
                if kind != "realword":
                    table[label, "Every file, all rows"] += outcomes


def count_false_alarms(folder, tag, tables):
    foreword = Foreword(language=tag, learn=False)
    groups = {f"{NAMES[tag]} prose": sorted(folder.glob(f"text/{CLEAN_TEXTS[tag]}"))}
    if tag == "en":
        groups["Markup"] = [p for p in sorted(folder.glob("markup/*")) if p.name[:3] != "sv-"]
        groups["Python's library"] = sorted(Path(os.__file__).parent.glob("*.py"))
    for group, paths in groups.items():
        texts = [t for path in paths if path.stat().st_size > 2000 for t in read_texts(path)]
        words = sum(len(COUNTED_WORD.findall(text.text)) for text in texts)
        codes = [found.code for text in texts for found in foreword.check(text.text, text.name)]
        table = tables["False alarms per 1,000 words"]
        table[group, "All findings"].append(1000 * len(codes) / words)
        table[group, "Wrong-word findings"].append(1000 * codes.count("wrong-word") / words)


def compare_predictions(folder, tag, tables, times):
    predictors = {
        "Foreword": Typist(Foreword(language=tag, learn=False)),
        "Onboard": Onboard(tag),
        "Document's words": DocumentWords(),
    }
    for path in sorted(folder.glob(f"text/{tag}-*.txt")):
        for tool, predictor in predictors.items():
            spent = times[f"A completion, {NAMES[tag]}", tool] if tool[0] != "D" else []
            saved = keystrokes_saved(predictor, read_texts(path), spent)
            tables[KEYSTROKES][NAMES[tag], tool].append(saved)


def markdown(title, cells):
    rows, columns = (list(dict.fromkeys(key[n] for key in cells)) for n in range(2))
    lines = [["", *columns], ["---"] + ["---:"] * len(columns)]
    lines += [[row, *(cells.get((row, column), "") for column in columns)] for row in rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def draw(tables, path):
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, axes = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
    for axis, title, better in zip(axes, (WRONG_FIXES, KEYSTROKES), ("less", "more"), strict=True):
        groups = list(dict.fromkeys(group for group, _ in tables[title]))
        for place, ((group, tool), values) in enumerate(tables[title].items()):
            colour = "#1f6feb" if tool == "Foreword" else "#b8bfc7"
            bar = axis.barh(place + groups.index(group), fmean(values), color=colour)
            axis.bar_label(bar, [f"{fmean(values):.0f}  {tool}"], padding=3)
        firsts = [[group for group, _ in tables[title]].index(g) + n for n, g in enumerate(groups)]
        axis.set(
            yticks=firsts, yticklabels=groups, xlim=(0, 85), title=f"{title} ({better} is better)"
        )
        axis.invert_yaxis()
        axis.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, help="where to write comparison.md and its chart")
    parser.add_argument("--language", action="append", choices=SETS)
    args = parser.parse_args()
    tables, times = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for tag in args.language or SETS:
        compare_fixes(args.folder, tag, tables, times)
        if tag != "en":
            time_long_words(args.folder, tag, times)
        count_other_errors(args.folder, tag, tables)
        count_false_alarms(args.folder, tag, tables)
        compare_predictions(args.folder, tag, tables, times)
    sections = [
        markdown(
            title,
            {key: f"{fmean(values):.{1 + (title[0] == 'F')}f}" for key, values in cells.items()},
        )
        for title, cells in tables.items()
    ]
    spreads = {key: f"{median(t):.2f} ({quantiles(t, n=100)[-1]:.1f})" for key, t in times.items()}
    sections.append(markdown("Milliseconds in the engine: median (99th percentile)", spreads))
    print(*sections, sep="\n")
    if args.out:
        draw(tables, args.out / "comparison.svg")
        head = (
            "# Comparison with other tools\n\nWritten by `python -m tests.benchmarks.compare`. "
            "[Benchmarks](benchmarks.md) defines the measures and names the data.\n\n"
            "![Wrong first fixes and keystrokes saved](comparison.svg)\n"
        )
        (args.out / "comparison.md").write_text("\n".join([head, *sections]), "utf-8")


if __name__ == "__main__":
    main()
