"""Scan steps plus presses to write a text by switch: the real pad, against a plain grid.

    python -m tests.benchmarks.pad_scanning TEXT_FILE [--words 3000]

A step is a move of the highlight; the first row, and a row's first button, are reached without
one. Letter case is free on both sides. The pad starts empty and has learned nothing.
"""

import argparse
import math
import string
import tempfile
from pathlib import Path

from tests.editors.browser import chromium
from tests.editors.pad.driver import Pad, prefer
from tests.lsp.pad.running import RunningPad

SWITCH_USER = Path(__file__).with_name("pad_switch_user.js")
# The space comes first, where it is cheapest.
PLAIN_KEYS = " " + string.ascii_lowercase + ".\n?,'!-" + string.digits + ':;"()/&@+=*%#_$'
SETUPS = {
    "the pad's defaults": {},
    "word predictions over a plain alphabetical keyboard": {
        "layout": "alphabetical",
        "likelyRow": False,
    },
}


def read_lines(path, word_count):
    lines = []
    for line in path.read_text(encoding="utf-8").lower().splitlines():
        words = "".join(filter(PLAIN_KEYS.__contains__, line)).split()
        if words and word_count > 0:
            lines.append(" ".join(words) + "\n")
            word_count -= len(words)
    return lines


def plain_cost(text):
    """The cost on an alphabetical grid, with whichever number of columns suits the text best."""
    places = [PLAIN_KEYS.index(character) for character in text]
    widths = range(2, 2 * math.isqrt(len(PLAIN_KEYS)))
    return min(sum(sum(divmod(place, width)) + 2 for place in places) for width in widths)


def pad_cost(browser, lines, preferences):
    with tempfile.TemporaryDirectory() as home, RunningPad(home) as server:
        prefer(server, input="twoSwitches", switchGuard=0, **preferences)
        with browser.new_context() as context:
            pad = Pad(context, server)
            return pad.page.evaluate(SWITCH_USER.read_text(encoding="utf-8"), lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=3000)
    args = parser.parse_args()
    lines = read_lines(args.text, args.words)
    characters, plain = sum(map(len, lines)), plain_cost("".join(lines))
    print(f"plain grid: {plain / characters:.2f} a character, over {characters:,} characters")
    with chromium() as browser:
        for name, preferences in SETUPS.items():
            cost = pad_cost(browser, lines, preferences)
            total = cost["steps"] + cost["presses"]
            print(f"{name}: {total / characters:.2f}, {1 - total / plain:.1%} fewer; {cost}")


if __name__ == "__main__":
    main()
