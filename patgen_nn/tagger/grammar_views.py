"""What the grammar says of each gap: how likely a seam is there, or the start of an ending.

Every way to read a word is a path through a graph. For vándorének one path is vándor|ének; the path
vándor + -ének is unlikely, since that ending follows front vowels. A step's chance is that of all
paths through it, which one pass forwards and one backwards give.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK, CHANGE, NONE, SEAM
from patgen_nn.core.trie import ROOT, Ints, Trie, build_trie, step, string_at
from patgen_nn.labels.grammar import ABSENT, CLOSED, NO_ENDING, VERBAL, Grammar, stem_odds
from patgen_nn.labels.lexicon import Kind, Lexicon

GRAMMAR_VIEW_SIZES = (24, 32, 32)
# At each gap a path may wait for a stem: the first one, one after a head, or one after a prefix.
# Its other states there are the classes of what it has just read.
_START, _AFTER_HEAD, _AFTER_PREFIX = range(3)
_MOST_CLASSES, _MOST_STEPS = 29, 20_000
_STATES = 3 + _MOST_CLASSES
_AS_HEAD, _AS_PREFIX = (0.4, 0.15, 0.02), (0.25, 0.05, 0.02)  # by the state that it follows
_WRONG_KIND = 0.15  # a verb after a noun, or a noun after a verb's prefix
_SUFFIXED_HEAD = 0.02  # erszény-es|egér
_UNKNOWN_STEM, _UNKNOWN_LETTER = 0.02, 0.09
_UNFITTING_ENDING = 0.01  # of its average odds: writers do use endings that no table allows
_RAREST = 1e-6  # a path so much less likely than another is dropped
_ALONE, _HEAD, _TAIL, _PREFIX = range(4)  # the columns of `Model.roles`
_ENDING, _UNKNOWN, _NO_LETTERS = -1, -2, -3  # what a step reads, where it is no lexicon entry
_SEAMS, _ENDINGS, _UNKNOWNS, _BREAKS, _WHOLES, _CHANGES = range(6)


class Model(NamedTuple):
    """A grammar and the odds of the stems, as arrays for the kernels."""

    trie: Trie  # of the endings' distinct spellings
    firsts: NDArray[np.intp]  # by spelling: the first of its endings in `by_spelling`
    by_spelling: NDArray[np.intp]
    odds: NDArray[np.float32]  # by ending and class; the last class is that of unknown stems
    leads_to: NDArray[np.int16]
    classes: NDArray[np.int16]
    roles: NDArray[np.float64]  # by entry: its odds alone, as a head, as a tail and as a prefix


def model_of(grammar: Grammar, lexicon: Lexicon) -> Model:
    spellings, groups = np.unique(grammar.endings, return_inverse=True)
    by_spelling = np.argsort(groups, kind="stable")
    firsts = np.searchsorted(groups[by_spelling], np.arange(1, len(spellings) + 1))
    spelt = Corpus.from_marked(lexicon.entries.alphabet, spellings[1:].tolist())
    trie = build_trie(spelt.text, spelt.starts[:-1] + 1, spelt.starts[1:])

    alone, head, tail = stem_odds(lexicon)
    used = grammar.classes != ABSENT
    shares = np.bincount(grammar.classes[used], (alone[:, None] * used)[used], len(grammar.costs))
    average = (shares / max(shares.sum(), 1e-9) @ grammar.odds).astype(np.float32)
    odds = np.vstack([grammar.odds + _UNFITTING_ENDING * average, average])
    odds[CLOSED] = grammar.odds[CLOSED]
    prefix = head * (lexicon.kinds == Kind.PREFIX)
    roles = np.stack([alone, head, tail, prefix / max(prefix.sum(), 1e-9)], axis=1)
    odds = np.ascontiguousarray(odds.T)
    return Model(trie, firsts, by_spelling, odds, grammar.leads_to, grammar.classes, roles)


class Graph(NamedTuple):
    """Room for one word's paths. A node is `gap * _STATES + state`."""

    steps: Ints  # from node, to node, what it reads
    chances: NDArray[np.float64]  # of each step
    used: Ints  # one number: the steps so far
    states: Ints  # by gap: how many classes end there, and then which
    forward: NDArray[np.float64]  # by node: the chance of all paths up to it


@kernel
def empty_graph(letters: int) -> Graph:
    return Graph(
        np.empty((_MOST_STEPS, 3), np.int32),
        np.empty(_MOST_STEPS),
        np.zeros(1, np.int32),
        np.zeros((letters + 1, 1 + _MOST_CLASSES), np.int32),
        np.zeros((letters + 1) * _STATES),
    )


@kernel
def view_readings(
    word: Bytes,
    matches: Ints,
    model: Model,
    entry_starts: NDArray[np.intp],
    entry_labels: Bytes,
    graph: Graph,
    rows: Bytes,
) -> None:
    """Fill three columns for each letter. `matches` are the word's lexicon entries, in order."""
    size = len(word)
    _lay_paths(word, matches, model, graph)
    backward, total = np.zeros((size + 1) * _STATES), 0.0
    for at in range(graph.states[size, 0]):
        node = size * _STATES + 3 + at
        backward[node] = model.odds[NO_ENDING, graph.states[size, 1 + at]]
        total += graph.forward[node] * backward[node]
    if total == 0:
        return
    found, steps = np.zeros((size, 6)), graph.steps
    for number in range(graph.used[0] - 1, -1, -1):
        source, target, read = steps[number, 0], steps[number, 1], steps[number, 2]
        onward = graph.chances[number] * backward[target]
        backward[source] += onward
        share, first = graph.forward[source] * onward / total, source // _STATES
        if share < _RAREST or read == _NO_LETTERS:
            continue
        found[first, _SEAMS] += share * (_START < source % _STATES <= _AFTER_PREFIX)
        if read < 0:
            found[first, _ENDINGS if read == _ENDING else _UNKNOWNS] += share
            continue
        for gap in range(first + 1, target // _STATES):
            label = entry_labels[entry_starts[read] + gap - first]
            found[gap, _SEAMS] += share * (label == SEAM)
            found[gap, _BREAKS] += share * (label == BREAK)
            found[gap, _WHOLES] += share * (label == NONE)
            found[gap, _CHANGES] += share * (label == CHANGE)
    for gap in range(size):
        seam, ending, unknown, breaks, whole, change = found[gap]
        log_odds = np.log((seam + 1e-6) / (max(1 - seam, 0) + 1e-6))
        rows[gap, 0] = min(max(int(log_odds + 12), 0), 23)
        rows[gap, 1] = _level(ending, 8) * 4 + _level(unknown, 4)
        rows[gap, 2] = (_level(breaks, 4) * 4 + _level(whole, 4)) * 2 + _level(change, 2)


@kernel
def _level(share: float, levels: int) -> int:
    return min(int(share * levels), levels - 1)


@kernel
def _lay_paths(word: Bytes, matches: Ints, model: Model, graph: Graph) -> None:
    """Add the steps gap by gap, so that each comes after all that lead to it.

    The helpers are nested, since Numba would count references to every array that they were given.
    """
    steps, chances, count, states, forward = graph
    trie, firsts, by_spelling, odds, leads_to, classes, roles = model

    def node(gap: int, state: int) -> int:
        """The node of a class at a gap; -1 if the gap has no room for another."""
        at = 0
        while at < states[gap, 0] and states[gap, 1 + at] != state:
            at += 1
        if at == states[gap, 0] and at < _MOST_CLASSES:
            states[gap, 0], states[gap, 1 + at] = at + 1, state
        return gap * _STATES + 3 + at if at < _MOST_CLASSES else -1

    def add(source: int, target: int, chance: float, read: int) -> None:
        at, reaching = count[0], forward[source] * chance
        if reaching > 0 and target >= 0 and at < _MOST_STEPS:
            steps[at, 0], steps[at, 1], steps[at, 2] = source, target, read
            chances[at], count[0] = chance, at + 1
            forward[target] += reaching

    def add_stem(source: int, last: int, entry: int) -> None:
        waiting, there = source % _STATES, last * _STATES
        alone, tail = roles[entry, _ALONE], roles[entry, _TAIL]
        add(source, there + _AFTER_HEAD, _AS_HEAD[waiting] * roles[entry, _HEAD], entry)
        add(source, there + _AFTER_PREFIX, _AS_PREFIX[waiting] * roles[entry, _PREFIX], entry)
        for column in range(2):
            chance = alone
            if waiting == _AFTER_HEAD:
                chance = tail + _WRONG_KIND * alone * (column == VERBAL)
            elif waiting == _AFTER_PREFIX:
                chance = (alone + tail) * (1 if column == VERBAL else _WRONG_KIND)
            if classes[entry, column] != ABSENT:
                add(source, node(last, classes[entry, column]), chance, entry)

    def add_ending(first: int, last: int, ending: int, least: float) -> None:
        for at in range(states[first, 0]):
            source, chance = first * _STATES + 3 + at, odds[ending, states[first, 1 + at]]
            if forward[source] * chance > least:
                add(source, node(last, leads_to[ending]), chance, _ENDING)

    size, unknown, match = len(word), odds.shape[1] - 1, 0
    count[0], states[: size + 1, 0], forward[: (size + 1) * _STATES] = 0, 0, 0
    forward[_START] = 1
    for gap in range(size):
        here, least = gap * _STATES, 0.0
        for at in range(states[gap, 0]):
            source, state = here + 3 + at, states[gap, 1 + at]
            least = max(least, _RAREST * forward[source])
            joins = _SUFFIXED_HEAD * (0.1 if state == CLOSED else odds[NO_ENDING, state])
            if state == unknown:
                joins = _AS_HEAD[_START]
                add(source, node(gap + 1, unknown), _UNKNOWN_LETTER, _UNKNOWN)
            add(source, here + _AFTER_HEAD, joins, _NO_LETTERS)
        for source in range(here, here + 3):
            add(source, node(gap + 1, unknown), _UNKNOWN_STEM * _UNKNOWN_LETTER, _UNKNOWN)
        while match < len(matches) and matches[match, 0] == gap:
            for source in range(here, here + 3):
                if forward[source] > 0:
                    add_stem(source, matches[match, 1], matches[match, 2])
            match += 1
        letters = ROOT
        for last in range(gap + 1, size + 1):
            letters = step(trie, letters, word[last - 1])
            if letters < 0:
                break
            spelling = string_at(trie, letters)
            if spelling >= 0:
                for place in range(firsts[spelling], firsts[spelling + 1]):
                    add_ending(gap, last, by_spelling[place], least)
