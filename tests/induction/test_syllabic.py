from itertools import product

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.syllabic import BreakRemover, SyllabicInducer
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.clusters import vowelless_breaks
from patgen_nn.patterns.pattern_set import PatternSet

HUNGARIAN = Folder.of("hu").language


def corpus(words):
    return Corpus.from_marked(HUNGARIAN.alphabet, words)


def test_vowelless_breaks_keep_the_rival_with_most_merit():
    words = corpus(["sch-midt", "oko-s-ott", "ber-ná-dy", "ké-ny-úr", "kar-dy-ék"])
    words.labels[vowelless_breaks(words, HUNGARIAN, np.arange(len(words.text)))] = 0
    assert words.marked() == ["schmidt", "okos-ott", "ber-ná-dy", "kény-úr", "kar-dy-ék"]


def test_a_seam_after_an_unseen_consonant_leaves_no_bare_piece():
    simple = ["b{}-{}{}{}".format(*part) for part in product("aei", "bdfkmprt", "aeiou", "dklmnt")]
    words = corpus(simple + [f"{head}{c}-opsa" for head in ("be", "bi") for c in "bdf"])
    profile = Profile.parse("2 2 1 4 9 / - / 1 6 1 1 1 / 1 6 1 1 1")
    unseen = corpus([f"be{c}opsa" for c in "kmprt"])

    def bare_pieces(kind):
        patterns = kind(words, HUNGARIAN, 9).induce(profile)
        assert apply_patterns(patterns, words).marked() == words.marked()
        broken = apply_patterns(patterns, unseen)
        return len(vowelless_breaks(broken, HUNGARIAN, broken.labels))

    assert bare_pieces(Inducer) == 5 and bare_pieces(SyllabicInducer) == 0


def test_removing_breaks_spares_the_wanted_ones():
    patterns = PatternSet.of(["1mi"], HUNGARIAN.spelling_changes)
    kept, unwanted = corpus(["bach-mi", "al-mi"]), corpus(["schmidt"])
    mended = BreakRemover(patterns, kept, unwanted, HUNGARIAN, 8).mended(Level(8, 2, 8, 1, 100, 1))
    found = apply_patterns(mended, Corpus.join([kept, unwanted]))
    assert found.marked() == ["bach-mi", "al-mi", "schmidt"]
