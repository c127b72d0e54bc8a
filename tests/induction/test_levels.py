"""The induction against a slow, obvious version of Liang's algorithm."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from patgen_nn.core import threads
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE, UNKNOWN, mark
from patgen_nn.induction.apply import apply_patterns, winning_digits
from patgen_nn.induction.index import build_index
from patgen_nn.induction.levels import Inducer, induce
from patgen_nn.induction.passes import organ_pipe
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge

PLAIN = Language("xx", "Toy", "aeksz")
CHANGING = replace(PLAIN, changes={"s-sz": "sz-sz"}, left_min=1)


@pytest.fixture(autouse=True)
def small_shares(monkeypatch):
    """Three threads even on tiny input, so that the seams between shares are tested."""
    monkeypatch.setattr(threads, "CORES", 3)
    monkeypatch.setattr(threads, "_SMALLEST_SHARE", 16)


def toy_corpus(seed, language, size=120, heaviest=3):
    """Breaks before a consonant and a vowel, with noise, unknown gaps and weights."""
    rng = random.Random(seed)
    words = []
    for _ in range(size):
        word = "".join(rng.choices(["a", "e", "k", "s", "sz", "ssz"], k=rng.randint(1, 7)))
        labels = [NONE]
        for gap in range(1, len(word)):
            label = BREAK if word[gap + 1 : gap + 2] in ("a", "e") else NONE
            if language.change_at(word, gap):
                label = rng.choice([CHANGE, CHANGE, BREAK, NONE])
            labels.append(rng.choice([NONE, BREAK, UNKNOWN]) if rng.random() < 0.1 else label)
        words.append(mark(word, labels))
    weights = np.array([rng.randint(0, heaviest) for _ in words])
    return Corpus.from_marked(language.alphabet, words).weighted(weights)


def label_of(digit, language):
    return CHANGE if digit == TRIGGER and language.changes else digit % 2


def gaps_of(corpus, language, patterns):
    """Each gap that counts: the dotted word, the symbols before it, label, weight and digit."""
    for word, start in zip(corpus.words(), corpus.starts, strict=False):
        values = patterns.values(word)
        for gap in range(language.left_min, len(word) - language.right_min + 1):
            label, weight = corpus.labels[start + 1 + gap], int(corpus.weights[start + 1 + gap])
            if label != UNKNOWN:
                yield f".{word}.", gap + 1, label, weight, values[gap]


def obvious_induction(corpus, language, profile):
    table = dict(PatternSet.of([], language.spelling_changes).digits)
    learned = set()

    def one_pass(level, length, dot, threshold, allowed):
        gains = Counter()
        for word, gap, label, weight, digit in gaps_of(corpus, language, PatternSet(table)):
            now, then = label_of(digit, language), label_of(max(digit, level.digit), language)
            if now != then and 0 <= gap - dot <= len(word) - length:
                helps = label == BREAK if then else label != now
                letters = word[gap - dot : gap - dot + length]
                gains[letters] += weight * (level.good if helps else -level.bad)
        for letters, gain in gains.items():
            if gain >= threshold and (allowed is None or letters in allowed):
                merge(table, letters, bytes(dot) + bytes([level.digit]) + bytes(length - dot))
                learned.add(letters)

    for level in (profile.around_triggers() if language.changes else profile).levels:
        for factor in [3**n for n in range(level.rounds)][::-1]:
            for threshold, allowed in (level.reuse, learned), (level.threshold, None):
                for length in range(level.shortest, level.longest + 1) if threshold else ():
                    for dot in organ_pipe(length):
                        one_pass(level, length, dot, threshold * factor, allowed)
    return table


def random_profile(seed):
    rng = random.Random(seed)
    levels = []
    for digit in (1, 2, 3, 4, 8, 9):
        shortest, weights = rng.randint(1, 3), [rng.randint(1, top) for top in (2, 4, 6)]
        extras = rng.choice([0, 1, 2]), rng.choice([1, 1, 2])
        levels.append(Level(digit, shortest, shortest + rng.randint(0, 2), *weights, *extras))
    return Profile(tuple(levels))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("language", [PLAIN, CHANGING], ids=["plain", "changing"])
def test_patterns_are_those_of_the_obvious_version(seed, language):
    corpus = toy_corpus(seed, language, heaviest=300 if seed == 5 else 3)
    profile = random_profile(seed)
    patterns = induce(corpus, language, profile)
    assert len(patterns) > 10
    assert patterns.digits == obvious_induction(corpus, language, profile)


@pytest.mark.parametrize(("letters", "depth"), [(1, 15), (2, 1), (3, 3), (3, 15), (255, 15)])
def test_index_is_a_sort_of_the_texts(letters, depth):
    rng = random.Random(depth)
    stems = [rng.choices(range(1, letters + 1), k=rng.randint(0, 12)) for _ in range(8)]
    words = [[*rng.choice(stems), *rng.choice(stems), rng.choice([1, letters])] for _ in range(300)]
    text = bytes([0, *(code for word in words for code in (*word, 0))])
    padded = text + b"\0"
    texts = [padded[at : padded.index(0, at + 1) + 1][: max(depth, 2)] for at in range(len(text))]

    index = build_index(np.frombuffer(text, np.uint8), depth)

    ordered = [texts[at] for at in index.order]
    assert ordered == sorted(texts)
    assert index.order[index.rank].tolist() == list(range(len(text)))
    assert index.reach.tolist() == [len(one) for one in ordered]
    for rank in range(1, len(text)):
        here, before = ordered[rank], ordered[rank - 1]
        common = max(n for n in range(len(here) + 1) if here[:n] == before[:n])
        assert index.shared[rank] == common


@pytest.mark.parametrize("language", [PLAIN, CHANGING], ids=["plain", "changing"])
def test_applying_to_a_corpus_agrees_with_the_reference_matcher(language):
    patterns = induce(toy_corpus(1, language), language, random_profile(1))
    merge(patterns.digits, "ax", b"\1\1\1")  # a letter that the corpus lacks
    merge(patterns.digits, "a.a", b"\5\5\5\5")  # would span two words
    unseen = toy_corpus(2, language)
    digits = winning_digits(patterns, unseen)
    marked = apply_patterns(patterns, unseen).marked()
    for word, start, found in zip(unseen.words(), unseen.starts, marked, strict=False):
        assert digits[start + 2 : start + len(word) + 1].tolist() == patterns.values(word)[1:-1]
        assert language.breaks(found) == patterns.breaks(word)


def cost(corpus, language, patterns, wrong_cost):
    return sum(
        weight * (wrong_cost if label_of(digit, language) else 1)
        for _, _, label, weight, digit in gaps_of(corpus, language, patterns)
        if label_of(digit, language) != label
    )


@pytest.mark.parametrize("language", [PLAIN, CHANGING], ids=["plain", "changing"])
@pytest.mark.parametrize(("price", "wrong_cost"), [(0.01, 1), (0.5, 1), (0.5, 4)])
def test_pruning_loses_less_than_the_price_of_what_it_removes(language, price, wrong_cost):
    corpus, profile = toy_corpus(3, language, 1000), Profile.parse("w8")
    full = induce(corpus, language, profile)
    pruned = induce(corpus, language, replace(profile, price=price, wrong_cost=wrong_cost))
    assert set(pruned.digits) < set(full.digits)
    # A line costs its letters and four more; a digit taken from a line costs one.
    saved = sum(len(letters) + 4 for letters in full.digits.keys() - pruned.digits.keys())
    saved += sum(map(bool, b"".join(full.digits.values())))
    saved -= sum(map(bool, b"".join(pruned.digits.values())))
    loss = cost(corpus, language, pruned, wrong_cost) - cost(corpus, language, full, wrong_cost)
    assert loss <= (0 if price < 0.05 else price * saved)


def test_a_trial_predicts_the_patterns_and_ignored_gaps_teach_nothing():
    corpus, profile = toy_corpus(4, CHANGING), replace(random_profile(4), price=0.2)
    kept = np.arange(len(corpus)) % 3 > 0
    inducer = Inducer(corpus, CHANGING, 9).ignoring(corpus.spread(~kept))
    patterns, trial = inducer.induce(profile), inducer.trial(profile)
    assert patterns == induce(corpus.select(kept), CHANGING, profile)
    inside = corpus.inside_margins(1, 1)
    assert (trial.digits == winning_digits(patterns, corpus))[inside].all()


@pytest.mark.parametrize("words", [[], ["a"], ["aka", "ke"]])
def test_a_list_without_breaks_gives_no_patterns(words):
    corpus = Corpus.from_marked(PLAIN.alphabet, words)
    assert len(induce(corpus, PLAIN, Profile.parse("w8", price=1))) == 0
