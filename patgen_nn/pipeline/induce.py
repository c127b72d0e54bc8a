"""Patterns straight from a hyphenated list, with no tagger."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import is_listed, refuse_to_lose
from patgen_nn.core.progress import Progress, silent
from patgen_nn.distil.plain_induction import dic_limit, plain_patterns
from patgen_nn.distil.two_levels import has_seams, two_level_patterns, within_compound_margins
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.export.release import release_dic
from patgen_nn.export.seam_patterns import first_level, seams_tex
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.profile import Profile
from patgen_nn.induction.seams_first import SeamMatcher
from patgen_nn.language.settings import Language
from patgen_nn.lists.hyphenated import read_hyphenated, require_breaks
from patgen_nn.patterns.apostrophes import APOSTROPHES
from patgen_nn.patterns.dic_file import parse_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

# So many are run through the engines, as many with a spelling change's letters, and with an
# apostrophe.
_CHECKED_WORDS = 1000


@dataclass(frozen=True)
class SeamFiles:
    patterns: TwoLevels
    dic: Path  # in two levels, for LibreOffice
    size: int
    wrong_words: int  # not counting a break inside the margins beside a seam
    tex: Path  # patterns that break at seams alone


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
    seams: SeamFiles | None = None  # if the list marks seams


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
    Without a `language`, infer its alphabet and spelling changes from the list. A list with seams
    gives two more files, where a build has them: in ``libreoffice/`` and ``tex/`` beside `out`.
    """
    refuse_to_lose([out], [word_list])
    listed = read_hyphenated(word_list, language, encoding, spelling, column)
    corpus, known = listed.corpus().without_seams(), listed.language
    if margins:
        known = replace(known, left_min=margins[0], right_min=margins[1])
    require_breaks(corpus, known, word_list)
    # No file can stand beside a pipe.
    keeps_seams = has_seams(listed.corpus()) and (out.is_file() or not out.exists())
    second, tex = _seam_paths(out)
    refuse_to_lose([second, tex] * keeps_seams, [word_list])
    limit = dic_limit(max_size, known)
    patterns, chosen = plain_patterns(corpus, known, profile, wrong_cost, limit, seed, progress)
    files, whole = {out: release_dic(patterns, known)}, listed.whole_words()
    parts, sample = _in_parts(whole, known), _sample(whole, known, seed)
    engines, seams = check_dictionary(files[out], patterns, sample), None

    def count_wrong(wanted: Corpus, found: Corpus) -> int:
        return int(wrong_words(wanted, found, known).sum())

    if keeps_seams:
        given = listed.corpus(), known, max_size, progress
        both = two_level_patterns(*given, profile=profile, wrong_cost=wrong_cost, seed=seed)
        files[second] = release_dic(both, known)
        written = parse_dic(files[second].decode())
        files[tex] = seams_tex(first_level(written), written.notes)
        check_dictionary(files[second], both, sample)
        found = SeamMatcher(both, known.alphabet).broken(parts)
        wrong = count_wrong(within_compound_margins(whole, known), found)
        seams = SeamFiles(both, second, len(files[second]), wrong, tex)
    write_files(files)
    for path in {second, tex}.difference(files):
        if path.is_file() and is_listed(path):  # of an earlier list; it would pass for this one's
            path.unlink()
    wrong = count_wrong(whole, apply_patterns(patterns, parts))
    size, notes = len(files[out]), listed.notes()
    return Induced(known, chosen, patterns, size, len(whole), wrong, engines, notes, seams)


def _seam_paths(out: Path) -> tuple[Path, Path]:
    """Named so that the commands which take a build's folder take this one too."""
    return (
        out.parent / "libreoffice" / f"{out.stem}_seams.dic",
        out.parent / "tex" / f"{out.stem}_seams.tex",
    )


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
