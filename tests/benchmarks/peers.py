"""The other tools, each behind the interface that `compare` measures Foreword through.

A speller has `first_fix(word)`, which gives None for a word that it accepts. A predictor has
`begin()`, `suggest(text, prefix)` and `typed(text)`.
"""

import re
import subprocess
import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path

from foreword.training.evaluation import COUNTED_WORD

LOCALES = {"en": "en_US", "da": "da_DK", "sv": "sv_SE"}
ONBOARD = Path("/usr/lib/python3/dist-packages/Onboard")
ONBOARD_MODELS = Path("/usr/share/onboard/models")
SUGGESTIONS = 5


class Ispell:
    """Aspell or Hunspell, kept running and spoken to through the pipe protocol that they share."""

    def __init__(self, program, tag):
        options = {
            "aspell": ["--encoding=utf-8", "-d", LOCALES[tag] if tag == "en" else tag],
            "hunspell": ["-i", "utf-8", "-d", LOCALES[tag]],
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self._process = subprocess.Popen([program, "-a", *options[program]], bufsize=1, **pipes)
        self._process.stdout.readline()

    def first_fix(self, word):
        self._process.stdin.write(f"^{word}\n")
        answers = list(iter(self._process.stdout.readline, "\n"))
        for answer in answers:
            if answer[0] in "&#":
                fix = answer.partition(": ")[2].strip().split(", ")[0]
                return word.replace(answer.split()[1], fix, 1)
        return None


class SymSpell:
    def __init__(self):
        import symspellpy

        self._top = symspellpy.Verbosity.TOP
        self._index = symspellpy.SymSpell(max_dictionary_edit_distance=3)
        self._index.load_dictionary(
            files("symspellpy") / "frequency_dictionary_en_82_765.txt", 0, 1
        )

    def first_fix(self, word):
        found = self._index.lookup(word.lower(), self._top)
        return "" if not found else found[0].term if found[0].distance else None


class DocumentWords:
    """The words earlier in the document, commonest first: what editors offer unaided."""

    def begin(self):
        self._counts, self._ranked = Counter(), []

    def suggest(self, text, prefix):
        found = (word for word, _ in self._ranked if word.startswith(prefix.lower()))
        return [word for word, _ in zip(found, range(SUGGESTIONS), strict=False)]

    def typed(self, text):
        self._counts[COUNTED_WORD.findall(text[-100:])[-1].lower()] += 1
        self._ranked = self._counts.most_common()


class Onboard:
    """Its system model, overlaid with one that learns the document, as the keyboard sets it up."""

    def __init__(self, tag):
        sys.path.append(str(ONBOARD))
        import pypredict

        self._library = pypredict
        self._system = pypredict.DynamicModel()
        self._system.load(str(ONBOARD_MODELS / f"{LOCALES[tag]}.lm"))
        self._system.smoothing = "abs-disc"

    def begin(self):
        self._user = self._library.CachedDynamicModel()
        self._user.smoothing = "abs-disc"
        self._user.recency_ratio, self._user.recency_halflife = 0.811, 96
        self._model = self._library.overlay([self._system, self._user])
        self._learned = 0

    def suggest(self, text, prefix):
        context, _ = self._library.tokenize_context(text[-200:] + prefix)
        options = (
            self._model.CASE_INSENSITIVE | self._model.IGNORE_NON_CAPITALIZED * prefix[:1].isupper()
        )
        return self._model.predict(context, SUGGESTIONS, options)

    def typed(self, text):
        """Learn each sentence once it is finished."""
        ends = [end.end() for end in re.finditer(r"[.!?\n]\s", text[self._learned :])]
        if ends:
            tokens, _ = self._library.tokenize_text(text[self._learned : self._learned + ends[-1]])
            self._user.learn_tokens(tokens)
            self._learned += ends[-1]
