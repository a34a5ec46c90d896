"""Time the installed neural model while a text is typed at five keys a second.

    python -m tests.benchmarks.neural TEXT [--keys N]

Typing starts some way into the text, so the network has a full context. For its quality, run
`foreword evaluate` with and without --neural.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import psutil

from foreword import Foreword
from foreword.neural import excerpts
from foreword.neural.installed import model_folder
from foreword.neural.service import shared_service
from foreword.training.evaluation import COUNTED_WORD

WRITTEN_BEFORE = 3400  # Soon after this the context's start moves, which is the worst moment.
KEY_SECONDS = 0.2
TIMED_WORDS = 200


def memory_mb():
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(process.memory_info().rss for process in family) / 1e6


def worker_seconds():
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def type_keys(foreword, text, keys, pause):
    """Return, for each completion, whether the network took part and how long it all took."""
    draft, outcomes = foreword.open(text[:WRITTEN_BEFORE]), []
    draft.findings()
    foreword.predict(text[:WRITTEN_BEFORE] + " ")
    if consultant := foreword.engine.consultant:
        ask, advisers = consultant.adviser, []
        consultant.adviser = lambda *where: advisers.append(ask(*where)) or advisers[-1]
    for offset in range(WRITTEN_BEFORE, WRITTEN_BEFORE + keys):
        start = time.perf_counter()
        foreword.edit(draft, offset, offset, text[offset])
        offered = draft.complete(offset + 1)
        took = time.perf_counter() - start
        if offered:
            outcomes.append((bool(consultant and advisers[-1]), took))
        draft.findings()
        time.sleep(max(start + pause - time.perf_counter(), 0))
    return np.array(outcomes).T


def time_words(foreword, text):
    """Return the wall time of each word's answer, and the worker's mean CPU time for one."""
    document, service = foreword.open(text).document, shared_service(model_folder())
    starts = [word.start() for word in COUNTED_WORD.finditer(text, WRITTEN_BEFORE)]
    service.prediction(excerpts.leading_up_to(document, starts[0])).result()
    times, before = [], worker_seconds()
    for offset in starts[1 : TIMED_WORDS + 1]:
        start = time.perf_counter()
        service.prediction(excerpts.leading_up_to(document, offset)).result()
        times.append(time.perf_counter() - start)
    return times, (worker_seconds() - before) / len(times)


def spread(seconds):
    return "median {:.1f} ms, 99th percentile {:.1f} ms".format(
        *np.percentile(seconds, [50, 99]) * 1e3
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--keys", type=int, default=500)
    args = parser.parse_args()
    text = args.text.read_text("utf-8")
    type_keys(Foreword(learn=False), text, args.keys, 0)
    without = memory_mb()

    foreword = Foreword(learn=False, neural=True)
    start = time.perf_counter()
    assert foreword.await_neural() == "on", foreword.problems
    print(f"start: {time.perf_counter() - start:.1f} s")
    times, cpu = time_words(foreword, text)
    print(f"a word: {spread(times)}; mean CPU time {cpu * 1e3:.1f} ms")
    ready, times = type_keys(foreword, text, args.keys, KEY_SECONDS)
    print(f"ready for {ready.mean():.1%} of {len(ready)} completions: {spread(times)}")
    print(f"more memory: {memory_mb() - without:.0f} MB")
    time.sleep(1)
    before = worker_seconds()
    time.sleep(3)
    print(f"CPU time in 3 idle seconds: {worker_seconds() - before:.2f} s")


if __name__ == "__main__":
    main()
