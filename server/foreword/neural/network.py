"""Run the graph over kept key-value caches, so that only new tokens cost anything."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from foreword.neural.installed import GRAPH, MOST_TOKENS, TOKENIZER, read_manifest

LogProbs = NDArray[np.float32]

_MOST_THREADS = 4
_STEP_TOKENS = 128  # The memory of a pass grows with its tokens.


class Network:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        manifest.verify(folder)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Half of the cores are left to the editor and the server, and no thread spins when idle.
        options.intra_op_num_threads = min(max((os.cpu_count() or 1) // 2, 1), _MOST_THREADS)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        self._first_token = manifest.first_token
        # Judging a fix elsewhere must not cost the writer the cache of the text at the cursor.
        self._writing, self._judging = _Reader(session), _Reader(session)

    def next_token(self, text: str) -> LogProbs:
        """Return the log probability of each token as the start of a word after a text."""
        # A space before a word is part of its token, so the text is cut as if a word followed.
        tokens = self._encode(text + "a")[:-1]
        log_probs: LogProbs = self._writing.read(tokens, len(tokens) - 1)[0]
        return log_probs

    def compare(self, texts: Sequence[str]) -> LogProbs:
        """Return the log probability of each short text, from where they begin to differ."""
        rows = [*map(self._encode, texts)]
        shared = min(_common_length(rows[0], row[:-1]) for row in rows)
        scores = [
            self._judging.read(row[:-1], shared - 1)[range(len(row) - shared), row[shared:]].sum()
            for row in rows
        ]
        return np.array(scores, np.float32)

    def _encode(self, text: str) -> list[int]:
        tokens = self._tokenizer.encode(text, add_special_tokens=False).ids
        # Dropping one token at a time would spoil the cache at every word.
        excess = max(len(tokens) + 1 - MOST_TOKENS, 0)
        return [self._first_token, *tokens[excess + -excess % (MOST_TOKENS // 2) :]]


class _Reader:
    """One cache, and the tokens that it holds."""

    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        self._session, self._binding = session, session.io_binding()
        self._tokens: list[int] = []
        # Bound as both input and output, a cache is extended in place.
        self._caches = {
            past.name: onnxruntime.OrtValue.ortvalue_from_numpy(np.zeros(past.shape, np.float32))
            for past in session.get_inputs()
            if past.name.startswith("past.")
        }
        self._binding.bind_output("log_probs")
        for name, cache in self._caches.items():
            self._binding.bind_ortvalue_input(name, cache)
            self._binding.bind_ortvalue_output(name.replace("past.", "present."), cache)

    def read(self, tokens: list[int], first: int) -> LogProbs:
        """Return a row of the next token's log probabilities for each position from `first` on."""
        rows, binding = [], self._binding
        for start in range(_common_length(self._tokens, tokens[:first]), len(tokens), _STEP_TOKENS):
            stop = min(start + _STEP_TOKENS, len(tokens))
            wanted = np.arange(min(max(first, start), stop - 1), stop) - start
            binding.bind_cpu_input("tokens", np.array([tokens[start:stop]], np.int64))
            binding.bind_cpu_input("length", np.array([stop], np.int32))
            binding.bind_cpu_input("wanted", wanted)
            binding.bind_output("log_probs")
            self._session.run_with_iobinding(binding)
            if stop > first:
                rows.append(binding.get_outputs()[0].numpy()[0].copy())
        self._tokens = tokens
        return np.concatenate(rows)


def _common_length(one: list[int], other: list[int]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))
