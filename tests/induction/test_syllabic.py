import random
import re

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import parse
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.induction.apply import CorpusMatcher, apply_patterns
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.seams_first import SeamInducer, SeamMatcher, cut_at_seams
from patgen_nn.induction.syllabic import SyllabicInducer
from patgen_nn.induction.syllable_rule import rule_patterns
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.clusters import vowelless_breaks
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

HUNGARIAN = Folder.of("hu").language
RULE = rule_patterns(HUNGARIAN)


def corpus(words):
    return Corpus.from_marked(HUNGARIAN.alphabet, words)


def test_vowelless_breaks_keep_the_rival_with_most_merit():
    words = corpus(["sch-midt", "oko-s-ott", "ber-ná-dy", "ké-ny-úr", "kar-dy-ék"])
    words.labels[vowelless_breaks(words, HUNGARIAN, np.arange(len(words.text)))] = 0
    assert words.marked() == ["schmidt", "okos-ott", "ber-ná-dy", "kény-úr", "kar-dy-ék"]


def random_words(letters, count):
    draw = random.Random(0)
    return sorted({"".join(draw.choices(letters, k=draw.randint(2, 9))) for _ in range(count)})


def test_the_rule_as_patterns_is_the_rule():
    letters = [*"aeiáő" * 3, *"bcdhlnstz", "gy", "ny", "sz", "ssz", "dzs", "ccs", "nny"]
    words = [w for w in random_words(letters, 8000) if re.match("[^aeiáő]{0,2}[aeiáő]", w)]
    # Where two digraphs overlap, as in szs, only the word's parts can tell which one it is.
    words = [word for word in words if not re.search("szs|[zc]sz|zdz", word)]
    by_rule = corpus(list(map(Syllabifier(HUNGARIAN).split, words)))
    wrong = wrong_words(by_rule, apply_patterns(RULE, by_rule), HUNGARIAN)
    assert len(words) > 3000 and not by_rule.select(wrong).marked()


MOVES = Profile(tuple(Level(digit, 2, 9, 1, 1, 1) for digit in (3, 3, 4, 5, 5, 6, 8, 9)))
LESSONS = corpus("""ke-rek
szem|üveg
kis|szo-ba
mas^szo
hossz|él
hos^szé
blues
vas|út
vas|utas
kis|utas
va-sul
ka-sú-ti
ta-mü-ves""")


def test_moves_keep_eights_and_nines_for_the_gaps_of_spelling_changes():
    patterns = SyllabicInducer(LESSONS, HUNGARIAN, 9, RULE).induce(MOVES)
    assert not wrong_words(LESSONS, apply_patterns(patterns, LESSONS), HUNGARIAN).any()
    high = [line for line in patterns if re.search("[89]", line)]
    assert len(high) == 2 and all(re.search(r"s\d?[89]s\d?z", line) for line in high)


def test_a_move_takes_the_usual_break_away_in_new_words_too():
    patterns = SyllabicInducer(LESSONS, HUNGARIAN, 9, RULE).induce(MOVES)
    new = corpus([f"bo{letter}{tail}" for letter in "mrsk" for tail in ("üveg", "út", "utas")])
    broken = apply_patterns(patterns, new)
    assert "bos-utas" in broken.marked()
    assert not len(vowelless_breaks(broken, HUNGARIAN, broken.labels))


def test_given_patterns_stay_and_only_the_rest_is_learnt():
    first = SyllabicInducer(LESSONS.slice(0, 2), HUNGARIAN, 9, RULE).induce(MOVES)
    both = SyllabicInducer(LESSONS, HUNGARIAN, 9, first).induce(MOVES)
    assert len(RULE) < len(first) < len(both) and first.digits.keys() <= both.digits.keys()
    assert not wrong_words(LESSONS, apply_patterns(both, LESSONS), HUNGARIAN).any()


def first_level(words):
    profile = Profile(tuple(Level(digit, 2, 9, 1, 9, 1) for digit in (1, 2, 3, 4)))
    cuts, _ = cut_at_seams(
        words, HUNGARIAN, CorpusMatcher(rule_patterns(HUNGARIAN), words.alphabet)
    )
    return SeamInducer(cuts, HUNGARIAN, 9, PatternSet.of((), (), 1, 1)).induce(profile)


def test_the_first_level_learns_only_what_departs_from_the_rule():
    assert not first_level(corpus(["kert|ka-pu", "as^szony", "ost-rom"]))
    heads = ("szem", "kar", "bor", "víz")
    seams = first_level(
        corpus([f"{head}|üveg" for head in heads] + [f"{h}ü-te" for h in ("ba-m", "ke-r", "ke-z")])
    )
    both = SeamMatcher(TwoLevels(seams, RULE), HUNGARIAN.alphabet)
    # One line serves every head, which a single level cannot do.
    assert len(seams) == 1 and both.broken(corpus(["tejüveg"])).marked() == ["tej-üveg"]


def test_a_cut_is_as_narrow_as_its_evidence():
    seams = first_level(corpus(["hát|ámí-tás", "kert|ámí-tó", "ko-pá-mí", "há-tás", "ker-tás"]))
    assert seams.breaks("sertámít") and not seams.breaks("testámen")


def test_the_matchers_of_a_corpus_agree_with_those_of_a_word():
    draw = random.Random(1)

    def patterns(count):
        for word in words[:: len(words) // count]:
            text = draw.choice(["{}", "{}", ".{}", "{}."]).format(word)[:5]
            yield "".join(sign + draw.choice(["", "", "", "1", "2", "3"]) for sign in text)

    words = random_words("aeksz", 3000)
    seams = PatternSet.of(patterns(60), (), 1, 1)
    for reference, matcher in (
        (RULE, CorpusMatcher(RULE, HUNGARIAN.alphabet)),
        (seams, CorpusMatcher(seams, HUNGARIAN.alphabet)),
        (TwoLevels(seams, RULE), SeamMatcher(TwoLevels(seams, RULE), HUNGARIAN.alphabet)),
    ):
        found = [parse(marked)[1] for marked in matcher.broken(corpus(words)).marked()]
        gaps = [[gap for gap, label in enumerate(labels) if label] for labels in found]
        assert gaps == [[spot.at for spot in reference.breaks(word)] for word in words]
