"""Make a pack's vector tables: afresh from texts, or by teaching a base pack's vectors more."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import count

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from foreword.model.pack import Pack
from foreword.model.tables import map_trie
from foreword.model.vectors import ENDING_MARK, Floats, endings
from foreword.text.tokens import END, START
from foreword.training.corpus import Corpus
from foreword.training.vector_learner import Course, Indexes, Learner, Text

VectorTables = dict[str, NDArray[np.generic] | bytes]

_THOROUGH = Course(epochs=3, most_tokens=8_000_000)
# One pass over a million words gives four fifths of what three do.
_QUICK_TOKENS = 1_000_000
_ADAPTING = Course(epochs=3, most_tokens=_QUICK_TOKENS, network_rate=0.0005, caution=0.3)

# Less text than this gives vectors that predict worse than none.
_MIN_TOKENS = 50_000
# These sizes fill 2.5 MB.
_MAX_WORDS = 28_000
_MIN_WORD_COUNT = 3
_MIN_WORDS_WITH_ENDING = 20
_STEM_LETTERS = 5
# The commonest words are grammar: they share no parts, and say little about the topic.
_GRAMMAR_WORDS = 300
# The spread that learning gives the vectors, and that the rates suit. The tables do not keep it.
_SPREAD = 0.2


def vector_tables(corpora: Sequence[Corpus], *, quick: bool = False) -> VectorTables:
    """Return a pack's vector tables, or none if there is too little text.

    If `quick`, a long text is read only once.
    """
    if (tokens := sum(map(len, corpora))) < _MIN_TOKENS:
        return {}
    most = min(max(tokens, _QUICK_TOKENS), _THOROUGH.most_tokens)
    course = _THOROUGH._replace(most_tokens=most) if quick else _THOROUGH
    frequencies: Counter[str] = sum((corpus.frequencies() for corpus in corpora), Counter())
    names = _choose_names(frequencies)
    text = _encode(corpora, list(frequencies), names)
    salience = np.minimum(np.arange(len(names)) / _GRAMMAR_WORDS, 1).astype(np.float32)
    learner = Learner(_parts(names, salience), salience, text, course)
    learner.learn()
    return _tables(names, learner)


def adapted_vector_tables(corpus: Corpus, base: Pack, vocabulary: Container[str]) -> VectorTables:
    """Return the base's vectors after they have read the corpus, with ones for its new words."""
    if len(corpus) < _MIN_TOKENS or "vectors" not in base.tables:
        return {}
    old, frequencies = map_trie(base.tables["vector_names"]), corpus.frequencies()
    names = list(map(old.restore_key, range(len(old))))
    new = [w for w in _commonest(frequencies) if w in vocabulary and w not in old]
    # A new word starts as its ending, which has stood in for it so far.
    rows = [*range(len(names)), *(old[_stand_in(word, old)] for word in new)]
    salience = np.append(base.tables["vector_salience"], np.ones(len(new), np.float32))
    names += new
    text = _encode([corpus], list(frequencies), names)
    learner = Learner(_parts(names, salience), salience, text, _ADAPTING)
    vectors = base.tables["vectors"][rows].astype(np.float32)
    unit = _SPREAD / vectors.std()
    inner, outer = base.tables["vector_inner"] / unit**2, base.tables["vector_outer"]
    learner.adapt(vectors * unit, inner, outer)
    return _tables(names, learner)


def _commonest(frequencies: Counter[str]) -> list[str]:
    common = frequencies.most_common(_MAX_WORDS)
    return [word for word, seen in common if seen >= _MIN_WORD_COUNT and word != END]


def _choose_names(frequencies: Counter[str]) -> list[str]:
    """Return what gets a vector: words by frequency, and then endings."""
    shared = Counter(ending for word in frequencies for ending in endings(word)[:-1])
    common_endings = [
        name
        for name, words in shared.most_common(_MAX_WORDS // 16)
        if words >= _MIN_WORDS_WITH_ENDING
    ]
    return list(dict.fromkeys([*_commonest(frequencies), *common_endings, START, ENDING_MARK]))


def _stand_in(word: str, names: Container[str]) -> str:
    return next(ending for ending in endings(word) if ending in names)


def _encode(corpora: Sequence[Corpus], words: list[str], names: list[str]) -> Text:
    """Return the texts, which are made of `words`, as positions in `names`."""
    rows = {name: row for row, name in enumerate(names)}
    places = [rows[word if word in rows else _stand_in(word, rows)] for word in words]
    table, end = np.array(places, np.min_scalar_type(len(names))), words.index(END)
    chunks = [table[ids[ids != end]] for corpus in corpora for ids in corpus.encoded(words)]
    return np.concatenate(chunks)


def _parts(names: list[str], salience: Floats) -> Indexes:
    """Return for each name the numbers of the three parts that sum to its vector."""
    numbers: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    known = set(names)
    parts = []
    for name, is_grammar in zip(names, salience < 1, strict=True):
        stem, ending = name, name
        if not is_grammar and not name.startswith(ENDING_MARK):
            stem = name[:_STEM_LETTERS]
            ending = _stand_in(name, known)
        parts.append([numbers["word", name], numbers["stem", stem], numbers["ending", ending]])
    return np.array(parts)


def _tables(names: list[str], learner: Learner) -> VectorTables:
    """Store the vectors as bytes, in the trie's order, with their unit moved into the network."""
    trie = marisa_trie.Trie(names)
    order = np.argsort([trie[name] for name in names])
    vectors = learner.vectors(order)
    unit = np.abs(vectors).max() / 127
    return {
        "vector_names": trie.tobytes(),
        "vectors": np.round(vectors / unit).astype(np.int8),
        "vector_salience": learner.salience[order],
        "vector_inner": learner.inner * unit**2,
        "vector_outer": learner.outer,
    }
