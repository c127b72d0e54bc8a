"""Write a bundled language's ``seams.pat.txt``: patterns for all its seams, and no other break.

    python scripts/seam_patterns.py hu

With a syllable rule, a build's first level holds only the seams that the rule would miss. These
patterns tell the LuaLaTeX package of the others too. They are learnt from real words as the tagger
labels them, and from words that its grammar puts together.
"""

import sys

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import as_lines
from patgen_nn.core.novel import novel
from patgen_nn.distil.two_levels import seam_patterns
from patgen_nn.export.seam_patterns import ALL_SEAMS
from patgen_nn.generate.word_maker import WordMaker
from patgen_nn.induction.sizing import SizeLimit
from patgen_nn.language.folders import language_folder
from patgen_nn.lists.known_words import known_words
from patgen_nn.pipeline.label import Labeller

GENERATED_WORDS = 500_000
SIZE = 400_000  # bytes


def main(lang: str) -> None:
    labeller = Labeller(lang)
    language, data = labeller.language, labeller.data
    uses = known_words(language)
    real = labeller.tagger.tag(Corpus.from_marked(language.alphabet, list(uses)))
    real = real.weighted(np.where(np.array(list(uses.values())) > 0, 3, 1))
    maker = WordMaker(language, data.lexicon, data.grammar)
    made = novel(maker.draw(GENERATED_WORDS, np.random.default_rng(0)), [real]).weighted(2)
    limit = SizeLimit(SIZE, lambda patterns: len(as_lines(patterns)))
    patterns = seam_patterns(Corpus.join([real, made]), language, limit)
    (language_folder(lang) / ALL_SEAMS).write_bytes(as_lines(patterns))


if __name__ == "__main__":
    main(sys.argv[1])
