"""Compares two labellings of one corpus."""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.language.settings import Language


def wrong_gaps(reference: Corpus, found: Corpus, language: Language) -> NDArray[np.bool_]:
    """The gaps inside the margins that `reference` is sure of and `found` labels otherwise."""
    wanted = reference.without_seams().labels
    counted = reference.inside_margins(language.left_min, language.right_min) & (wanted != UNKNOWN)
    return np.asarray(counted & (wanted != found.without_seams().labels))


def wrong_words(reference: Corpus, found: Corpus, language: Language) -> NDArray[np.bool_]:
    return reference.any_in_word(wrong_gaps(reference, found, language))
