"""Patterns straight from labelled words, with no tagger."""

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.progress import Progress, silent
from patgen_nn.export.release import release_dic
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import MAX_PATTERN_LENGTH, Profile
from patgen_nn.induction.search import search_profile
from patgen_nn.induction.sizing import SizeLimit, fit_size
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet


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
