"""A lexicon of a few Hungarian stems, and the grammar that a small suffix table gives it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.ending_odds import learn_grammar
from patgen_nn.labels.lexicon import Kind, Lexicon
from patgen_nn.labels.suffix_table import read_suffix_table
from patgen_nn.language.settings_file import named_language

HUNGARIAN = named_language("hu")
STEMS = {
    Kind.NOUN: "al-ma al-má* kas-tély szük-ség ván-dor gyer-mek é-nek ár vas|út kulcs kulccs* "
    "szo-ba szo-bá* has",
    Kind.VERB: "ad ol-vas",
    Kind.ADJECTIVE: "o-kos",
    Kind.NAME: "kos-suth",
    Kind.PREFIX: "meg leg",
}  # a star marks a spelling that needs an ending
AFFIXES = """SET UTF-8
SFX B Y 5
SFX B 0 unk [^a]
SFX B 0 ot [^a]
SFX B 0 nak [^a]
SFX B a ának a
SFX B s csal cs
SFX F Y 2
SFX F 0 ük .
SFX F 0 ének .
SFX V Y 3
SFX V 0 va .
SFX V 0 ás/B .
SFX V 0 tat/V .
SFX A Y 1
SFX A 0 abb .
"""
WORDS = "alma/B szoba/B kastély/B vándor/B ár/B vasút/B kulcs/B has/B szükség/F gyermek/F ének/F"


def toy_table():
    entries = [f"{entry}\tpo:noun" for entry in WORDS.split()]
    entries += ["potroh/B\tpo:noun", "ad/V\tpo:vrb", "olvas/V\tpo:vrb", "okos/A\tpo:adj"]
    with TemporaryDirectory() as folder:
        aff, dic = Path(folder, "toy.aff"), Path(folder, "toy.dic")
        aff.write_text(AFFIXES)
        dic.write_text("\n".join([str(len(entries)), *entries]))
        return read_suffix_table(aff, dic)


def toy_lexicon():
    rows = [(stem, kind) for kind, stems in STEMS.items() for stem in stems.split()]
    return Lexicon(
        Corpus.from_marked(HUNGARIAN.alphabet, [stem.rstrip("*") for stem, _ in rows]),
        np.array([kind for _, kind in rows], np.uint8),
        np.full(len(rows), 3, np.uint8),
        np.array([not stem.endswith("*") for stem, _ in rows]),
        np.array([stem in ("meg", "ván-dor") for stem, _ in rows], np.int32),
        np.array([stem == "szo-ba" for stem, _ in rows], np.int32),
    )


def toy_grammar(words=()):
    return learn_grammar(HUNGARIAN, toy_lexicon(), words, toy_table())
