"""Patterns straight from labelled words, with no tagger."""

from pathlib import Path

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.patterns import PatternSet
from patgen_nn.core.profile import MAX_PATTERN_LENGTH, Profile
from patgen_nn.core.progress import Progress, silent
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.search import search_profile
from patgen_nn.induction.sizing import SizeLimit, fit_size
from patgen_nn.pipeline.export import release_dic


def require_breaks(corpus: Corpus, language: Language, path: Path) -> None:
    counted = corpus.inside_margins(language.left_min, language.right_min)
    counted &= corpus.labels != UNKNOWN
    if not (corpus.labels[counted] * corpus.weights[counted]).any():
        raise InputError("no word has a break inside the margins; write one as al-ma", path)


def dic_limit(size: int | None, language: Language) -> SizeLimit | None:
    """A limit on the bytes of the ``.dic`` file."""
    return SizeLimit(size, lambda patterns: len(release_dic(patterns, language))) if size else None


def plain_patterns(
    corpus: Corpus,
    language: Language,
    profile: Profile | None = None,
    wrong_cost: int = 1,
    limit: SizeLimit | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> tuple[PatternSet, Profile]:
    """The patterns, and their profile before a size limit made it stricter; searched if None."""
    inducer = Inducer(corpus, language, MAX_PATTERN_LENGTH)
    if profile is None:
        profile = search_profile(corpus, language, wrong_cost, seed, progress, limit, inducer)
    if limit:
        return fit_size(inducer, profile, limit), profile
    return inducer.induce(profile, progress), profile
