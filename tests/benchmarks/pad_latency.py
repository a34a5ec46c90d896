"""Time from a key to the painted predictions for it, in Chromium, in texts of several lengths.

    python -m tests.benchmarks.pad_latency TEXT_FILE [--sizes 0 10000 100000 1000000]

The clock runs from the key event's own time stamp to the first task after the frame in which
the new predictions were drawn.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from tests.editors.browser import chromium
from tests.editors.pad.driver import Pad
from tests.lsp.pad.running import RunningPad

KEY_GAP_MS = 150
STOPWATCH = """() => {
  const bar = document.getElementById("predictions");
  window.timed = () => new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (bar.ariaBusy === "true") return;
        observer.disconnect();
        const stop = () => resolve(performance.now() - timeStamp);
        requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
      });
      observer.observe(bar, { attributeFilter: ["aria-busy"] });
    }, { once: true });
  });
}"""


def latencies_ms(browser, written, typed):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        file.write_text(written, encoding="utf-8")
        with RunningPad(Path(folder, "home"), file) as server, browser.new_context() as context:
            page = Pad(context, server).page
            page.evaluate(STOPWATCH)
            for character in typed:
                page.evaluate("() => { window.latency = timed(); }")
                page.keyboard.type(character)
                yield page.evaluate("latency")
                page.wait_for_timeout(KEY_GAP_MS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[0, 10_000, 100_000, 1_000_000])
    parser.add_argument("--keys", type=int, default=200)
    args = parser.parse_args()
    text = args.text.read_text(encoding="utf-8")
    typed, rest = "".join(filter(str.isascii, text))[: args.keys], text[args.keys :]
    with chromium() as browser:
        for size in args.sizes:
            written = (rest * (size // len(rest) + 1))[:size]
            times = list(latencies_ms(browser, written, typed))
            median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
            print(f"{size:>9,} characters: median {median:.1f} ms, 99th percentile {worst:.1f} ms")


if __name__ == "__main__":
    main()
