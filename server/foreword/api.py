"""Foreword's Python API, which joins the user's files to the engine. Every face calls it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from foreword.engine import Completion, Draft, Engine, Finding, Fix
from foreword.errors import ForewordError
from foreword.formats import Format, find_format
from foreword.model.adaptive import Habits
from foreword.settings import LONGEST_WAIT_MS, Settings
from foreword.spell.wordlists import WordLists
from foreword.store.configuration import load_configuration, vet_overrides
from foreword.store.exclusion import Exclusions
from foreword.store.home import make_private_folder
from foreword.store.packs import installed_languages, installed_packs
from foreword.store.patterns import IgnorePatterns
from foreword.store.privacy import is_private, says_secret
from foreword.store.project import absolute, find_project
from foreword.store.sources import confine
from foreword.store.wordlists import PROJECT_LIST, append_word, personal_list
from foreword.text.tokens import normal

if TYPE_CHECKING:
    from foreword.neural.consulting import NeuralConsultant
    from foreword.store.memory import Memory

__all__ = ["Completion", "Draft", "Finding", "Fix", "Foreword", "find_project"]

PathName = str | os.PathLike[str]


class _Origin:
    """Where a document's text comes from."""

    def __init__(
        self, path: PathName | None, language_id: str | None, aliases: Iterable[str] = ()
    ) -> None:
        self.path = None if path is None else absolute(path)
        self.language_id = language_id
        self.aliases = [PurePath(alias) for alias in aliases if alias]


class Foreword:
    """Checks, fixes and predicts, with the settings and word lists that apply in a folder.

    Without a `root`, only the user's own apply. Keywords are settings, and come before all files.
    A wrong keyword raises `ForewordError`; a fault in a file is noted in `problems`.
    """

    def __init__(self, root: PathName | None = None, **settings: Any) -> None:
        self.root = None if root is None else absolute(root)
        self.problems: list[str] = []
        # If false, only `flush` waits for the learned store.
        self.waits_for_store = True
        self._keywords = vet_overrides(settings)
        self._editor: Mapping[str, Any] = {}
        self._overrides: Mapping[str, Any] = {}
        self._standing_problems: set[str] = set()
        self._habits = Habits()
        self._memory: Memory | None = None
        self._neural: NeuralConsultant | None = None
        self._origins: dict[Draft, _Origin] = {}
        self._load()

    @property
    def settings(self) -> Settings:
        """The settings in force."""
        return self._configuration.settings

    @property
    def project(self) -> Path | None:
        """The folder of the project's settings and word list: `root`, or one above it."""
        return self._configuration.project

    @property
    def has_valid_configuration(self) -> bool:
        """Whether every settings file, word list and pattern is in force. If not, write nothing."""
        return not self._standing_problems

    @property
    def is_saved(self) -> bool:
        """Whether the last `flush` or `close` has reached the learned store."""
        return self._memory is None or self._memory.is_saved

    @property
    def neural_state(self) -> str:
        """The neural model's state: "off", "starting", "on" or "failed"."""
        neural = self._consult()
        return neural.state if neural else "off"

    def await_neural(self) -> str:
        """Wait until the neural model has started, if it is turned on, and return its state."""
        if neural := self._consult():
            neural.await_start()
        return self.neural_state

    @cached_property
    def engine(self) -> Engine:
        """The engine, made when it is first needed."""
        packs = installed_packs(self.settings, self.problems.append)
        engine = Engine(self.settings, packs, self._words(), self._habits)
        engine.load_installed_packs = cache(lambda: installed_packs(Settings()))
        engine.consultant = self._consult()
        return engine

    def languages(self) -> list[str]:
        """Return the tags of the installed languages."""
        return installed_languages()

    def check(
        self, text: str, path: PathName | None = None, language_id: str | None = None
    ) -> list[Finding]:
        """Return a text's findings. Its format follows from `path` or an editor's `language_id`."""
        with self._briefly(text, _Origin(path, language_id)) as draft:
            draft.document.check_depth()
            return draft.findings()

    def suggest(self, word: str) -> list[Fix]:
        """Return what may have been meant by a word, best first."""
        word = word.strip()
        if not any(map(str.isalpha, word)) or not normal(word).isprintable():
            raise ForewordError(f"{word[:60]!r} is not a word")
        self._recall()
        return self.engine.suggest(word)

    def predict(self, text: str, limit: int | None = None) -> list[Completion]:
        """Return the likeliest completions or next words at the end of a text, best first."""
        self._recall()
        with self._briefly(text, _Origin(None, None)) as draft:
            draft.findings()
            draft.count_words()
            return draft.complete(len(text), limit)

    def open(
        self,
        text: str,
        path: PathName | None = None,
        language_id: str | None = None,
        *,
        aliases: Iterable[str] = (),
    ) -> Draft:
        """Begin work on a document. The file at `path` is not read, and need not exist.

        `aliases` are other names of the document, as relative paths. Only privacy depends on them.
        """
        origin = _Origin(path, language_id, aliases)
        draft = self.engine.open(text, self._format(origin))
        self._origins[draft] = origin
        self._apply_privacy_policy(draft)
        if self._neural:
            self._neural.prepare(self.engine.packs[0])
        self._recall()
        return draft

    def edit(self, draft: Draft, start: int, end: int, text: str, learn: bool = True) -> None:
        """Replace a stretch of a draft, and learn from it if it was typed and may be learned."""
        if self._memory:
            # Asked before each edit, so that forgetting takes only what was typed before it.
            self._memory.catch_up(wait=self.waits_for_store)
            learn = learn and draft not in self.engine.private_drafts
            self._memory.edit(draft, start, end, text, learn=learn)
        else:
            draft.edit(start, end, text)
        if self._neural:
            draft.anticipate(start + len(text))

    def commit_learning(self, draft: Draft) -> None:
        """Keep what has been typed in `draft` so far, even if it is deleted later."""
        if self._memory:
            self._memory.release(draft)

    def close(self, draft: Draft) -> None:
        """End work on a document, and save what was learned from it."""
        self._origins.pop(draft, None)
        self.commit_learning(draft)
        draft.close()
        self.engine.private_drafts.discard(draft)
        self.flush(wait=self.waits_for_store)

    def flush(self, *, wait: bool = True) -> None:
        """Save what has been learned so far; without `wait`, in the background."""
        if self._memory:
            self._memory.save(wait=wait)

    def configure(
        self, editor_settings: Mapping[str, Any], overrides: Mapping[str, Any] | None = None
    ) -> None:
        """Take an editor's settings, which yield to a project's, and `overrides`, which do not."""
        self._editor, self._overrides = dict(editor_settings), dict(overrides or {})
        self._reload()

    def refresh(self) -> bool:
        """Take in changed settings, lists and learned data; tell if findings may have changed."""
        if self._memory:
            self._memory.catch_up(wait=self.waits_for_store)
        is_judged = self._neural is not None and self._neural.has_news()
        return (self._configuration.sources.changed() and self._reload()) or is_judged

    def add_word(self, word: str, scope: str = "personal") -> None:
        """Add a word to the "personal" or the "project" word list."""
        if scope == "personal":
            path = personal_list()
            make_private_folder(path.parent)
        elif scope != "project":
            raise ForewordError(f"the scope must be personal or project, not {scope!r}")
        elif self.project:
            path = confine(self.project / PROJECT_LIST, self.project)
        else:
            raise ForewordError("there is no project here; add the word to your personal list")
        append_word(path, word)
        self._reload()

    def excludes(self, path: PathName, *, is_folder: bool = False) -> bool:
        """Tell whether a path is left unchecked: by `exclude`, or for being a word list."""
        return self._exclusions.matches_path(absolute(path), is_directory=is_folder)

    def _load(self) -> None:
        overrides = {**self._keywords, **self._overrides}
        self._configuration = load_configuration(self.root, self._editor, overrides)
        standing, self._standing_problems = self._standing_problems, set()

        def report(problem: str) -> None:
            # A fault is told once, not again each time that something else changes.
            if problem not in standing and problem not in self._standing_problems:
                self.problems.append(problem)
            self._standing_problems.add(problem)

        for problem in self._configuration.sources.problems:
            report(problem)
        self._ignored = IgnorePatterns(self.settings.ignore_patterns, report)
        self._exclusions = Exclusions(self._configuration, report)

    def _reload(self) -> bool:
        before = self._configuration
        self._load()
        for draft in self._origins:
            self._apply_privacy_policy(draft)
        if before[:-1] == self._configuration[:-1]:
            return False
        old, new = before.settings, self.settings
        if "engine" in vars(self):
            same_packs = (old.language, old.languages) == (new.language, new.languages)
            same_packs &= before.packs == self._configuration.packs
            packs = self.engine.packs if same_packs else installed_packs(new, self.problems.append)
            self.engine.configure(new, packs, self._words())
            self.engine.consultant = self._consult()
        elif self._neural:
            self._consult()
        if (old.check_strings, old.check_identifiers) != (new.check_strings, new.check_identifiers):
            for draft, origin in self._origins.items():
                draft.reformat(self._format(origin))
        if self._origins or self._memory:
            self._recall()
        return True

    def _apply_privacy_policy(self, draft: Draft) -> None:
        """Decide whether `draft` may inform learning and other drafts."""
        path, aliases = self._origins[draft].path, self._origins[draft].aliases
        if (
            # A file that cannot be read may hold `exclude` or `learn = false`.
            not self.has_valid_configuration
            or (path and (is_private(path) or self.excludes(path)))
            or any(says_secret(a) or self.excludes((self.project or Path()) / a) for a in aliases)
        ):
            self.engine.private_drafts.add(draft)
            if self._memory:
                self._memory.discard_typed_text(draft)
        else:
            self.engine.private_drafts.discard(draft)

    def _words(self) -> WordLists:
        entries = self._configuration.entries
        return WordLists(entries.accepted, entries.forbidden, self._ignored.spans)

    def _recall(self) -> None:
        """Load the learned data, or drop it, as the `learn` setting says."""
        if not self.settings.learn:
            self._memory = None
            self._habits.clear()
            return
        from foreword.store.memory import Memory

        self._memory = self._memory or Memory(self._habits, self.problems.append)
        self._memory.catch_up(wait=self.waits_for_store)

    def _consult(self) -> NeuralConsultant | None:
        """Start the neural model, or let it go, as the `neural` setting says."""
        if not self.settings.neural:
            self._neural = None
            return None
        from foreword.neural.consulting import NeuralConsultant

        self._neural = self._neural or NeuralConsultant(self.problems.append)
        self._neural.wait_ms = self.settings.neural_wait_ms
        return self._neural

    def _format(self, origin: _Origin) -> Format:
        return find_format(
            None if origin.path is None else str(origin.path),
            origin.language_id,
            strings=self.settings.check_strings,
            identifiers=self.settings.check_identifiers,
        )

    @contextmanager
    def _briefly(self, text: str, origin: _Origin) -> Iterator[Draft]:
        draft = self.engine.open(text, self._format(origin))
        if self._neural:
            self._neural.wait_ms = LONGEST_WAIT_MS
        try:
            yield draft
        finally:
            draft.close()
            self._consult()
