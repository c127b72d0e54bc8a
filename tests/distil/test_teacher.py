"""The syllabic teacher, with a tagger of a few dozen stems."""

import pytest

from patgen_nn.core.marks import SEAM
from patgen_nn.core.progress import silent
from patgen_nn.distil.syllabic_teacher import SyllabicTeacher
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.syllable_rule import rule_patterns
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels
from patgen_nn.tagger.stored import read_tagger

GENERATED = "tagger, the patterns' mistakes"


def teacher_of(folder, data):
    folder = Folder.of(str(folder))
    known = {"first": ["va-sút"], "second": ["vas|út", "blues"]}
    return SyllabicTeacher(folder.language, data, folder.real_words(), silent, known)


@pytest.fixture(scope="module")
def teacher(small_hungarian, small_tagger):
    return teacher_of(small_hungarian, read_tagger(small_tagger))


def mistakes(teacher, cuts=()):
    rule = rule_patterns(teacher.language)
    two = TwoLevels(PatternSet.of(cuts, (), 1, 1), rule)
    return teacher.mistakes(rule, two, teacher.lessons().words, simple_odds=1, seed=0)


def test_the_highest_source_labels_a_word_and_each_word_is_taught_once(teacher):
    lessons = teacher.lessons()
    assert (lessons.counts["first"], lessons.counts["second"]) == (1, 1)
    assert "va-sút" in lessons.words.marked() and "szem|üveg" in lessons.words.marked()
    assert len(set(lessons.words.words())) == len(lessons.words) == sum(lessons.counts.values())


def test_only_new_words_that_the_patterns_get_wrong_are_kept(teacher):
    found, language = mistakes(teacher)[GENERATED], teacher.language
    assert len(found) > 100 and set(found.words()).isdisjoint(teacher.vocabulary.weights)
    assert wrong_words(found, apply_patterns(rule_patterns(language), found), language).all()
    compounds = found.select(found.any_in_word(found.labels == SEAM))
    assert not wrong_words(compounds, teacher.tag(compounds, ""), language).any()


def test_a_likely_word_weighs_more_for_each_time_that_it_is_drawn(teacher):
    found = mistakes(teacher)[GENERATED]
    weights = found.weights[found.starts[:-1] + 1]
    assert weights.min() == 1 and weights.max() > 1
    assert found.lengths[weights > 1].mean() < found.lengths[weights == 1].mean()


def test_a_false_seam_before_an_ending_meets_words_that_contradict_it(teacher):
    def contradictions(cuts):
        found = [word for words in mistakes(teacher, cuts).values() for word in words.marked()]
        return [word for word in found if word.endswith("ért") and "|" not in word]

    assert len(contradictions(["1ért."])) > len(contradictions([])) + 10
