"""Patterns straight from a hyphenated list, with no tagger."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.core.progress import Progress, silent
from patgen_nn.distil.plain_induction import dic_limit, plain_patterns
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.export.release import release_dic
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.profile import Profile
from patgen_nn.language.settings import Language
from patgen_nn.lists.hyphenated import read_hyphenated, require_breaks
from patgen_nn.patterns.apostrophes import APOSTROPHES
from patgen_nn.patterns.pattern_set import PatternSet

# So many are run through the engines, as many with a spelling change's letters, and with an
# apostrophe.
_CHECKED_WORDS = 1000


@dataclass(frozen=True)
class Induced:
    language: Language
    profile: Profile  # before a size limit made it stricter
    patterns: PatternSet
    size: int  # bytes of the .dic file
    words: int
    wrong_words: int  # those of the list itself that the patterns break otherwise
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on a sample
    notes: list[str]  # on the lines that were skipped or disputed


def induce_dictionary(
    word_list: Path,
    out: Path,
    profile: Profile | None = None,
    *,
    language: Language | None = None,
    margins: tuple[int, int] | None = None,
    wrong_cost: int = 1,
    max_size: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    column: str | None = None,
    progress: Progress = silent,
) -> Induced:
    """Write a checked ``.dic`` file of at most `max_size` bytes to `out`.

    Without a `profile`, search for one: a wrong break then costs `wrong_cost` missed ones.
    Without a `language`, infer its alphabet and spelling changes from the list.
    """
    refuse_to_lose([out], [word_list])
    listed = read_hyphenated(word_list, language, encoding, spelling, column)
    corpus, known = listed.corpus().without_seams(), listed.language
    if margins:
        known = replace(known, left_min=margins[0], right_min=margins[1])
    require_breaks(corpus, known, word_list)
    limit = dic_limit(max_size, known)
    patterns, profile = plain_patterns(corpus, known, profile, wrong_cost, limit, seed, progress)
    dic = release_dic(patterns, known)
    whole = listed.whole_words()
    engines = check_dictionary(dic, patterns, _sample(whole, known, seed))
    write_files({out: dic})
    found = replace(whole, labels=apply_patterns(patterns, _in_parts(whole, known)).labels)
    wrong = int(wrong_words(whole, found, known).sum())
    return Induced(known, profile, patterns, len(dic), len(whole), wrong, engines, listed.notes())


def _in_parts(words: Corpus, language: Language) -> Corpus:
    """An apostrophe that is not in the alphabet ends a word."""
    is_letter = words.text <= len(language.alphabet)
    return replace(words, alphabet=language.alphabet, text=words.text * is_letter)


def _sample(corpus: Corpus, language: Language, seed: int) -> list[str]:
    shuffled = np.random.default_rng(seed).permutation(len(corpus))
    apostrophes = np.array([False, *(letter in APOSTROPHES for letter in corpus.alphabet)])
    chosen = np.zeros(len(corpus), np.bool_)
    chosen[shuffled[:_CHECKED_WORDS]] = True
    for gaps in corpus.change_gaps(language.spelling_changes), apostrophes[corpus.text]:
        chosen[shuffled[corpus.any_in_word(gaps)[shuffled]][:_CHECKED_WORDS]] = True
    return corpus.select(chosen).words()
