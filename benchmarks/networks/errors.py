"""Sorts the words on which a tagger differs from stock, by rules."""

import re
from collections import Counter

from wordfreq import zipf_frequency

from networks.bench import Bench
from networks.plots import bars, panels
from networks.scores import print_table
from networks.tables import DEFAULT, hungarian_systems
from patgen_nn.core.marks import unmark, without_lone_letters
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.labels.folder_sources import Folder, MorphologySource
from patgen_nn.language.settings import Language

CATEGORIES = ("Foreign word", "Not a word", "Wrong label", "Unhyphenated part", "Compound", "Other")
FOREIGN, NO_WORD, WRONG_LABEL, UNHYPHENATED, COMPOUND, OTHER = CATEGORIES
_FOREIGN_SPELLING = re.compile("[^a-záéíóöőúüű]|[qw]|(?<![glnt])y|ch|ck|sh|ph|oo|ee|ou")
_NEIGHBOURS = ("en", "de", "fr", "it", "es")


def category(stock: str, found: str, language: Language, source: MorphologySource) -> str:
    """The first rule that fits. `stock` and `found` are one word, marked in two ways."""
    word = unmark(stock)
    known = source.label(word) if source.analyser.readings(word) else None
    is_native = known and any(
        not part.stem[:1].isupper()
        for reading in source.analyser.readings(word)
        for part in reading
    )
    abroad = max(zipf_frequency(word, code) for code in _NEIGHBOURS) > zipf_frequency(word, "hu")
    if not is_native and (abroad or _FOREIGN_SPELLING.search(word)):
        return FOREIGN
    if not known:
        return NO_WORD
    wanted, given = set(language.breaks(stock)), set(language.breaks(found))
    if given == set(language.breaks(without_lone_letters(known.marked))):
        return WRONG_LABEL
    if wanted < given <= set(language.breaks(known.marked)):
        return UNHYPHENATED
    return COMPOUND if "|" in known.marked else OTHER


def errors(bench: Bench) -> None:
    """The test words that differ from stock, by category."""
    split, systems = bench.split("hu"), hungarian_systems(bench)
    source, series = MorphologySource(Folder.of("hu"), bench.data / "hu-hunspell"), {}
    for title in "Feed-forward", "BiLSTM", DEFAULT:
        found = bench.labels(systems[title], split.test)
        wrong = wrong_words(split.test, found, split.language)
        pairs = zip(split.test.select(wrong).marked(), found.select(wrong).marked(), strict=True)
        counts = Counter(category(*pair, split.language, source) for pair in pairs)
        series[title] = [counts[name] for name in CATEGORIES]
    print_table(["Category", *series], zip(CATEGORIES, *series.values(), strict=True))
    with panels(bench.images / "networks-errors.png") as (axes,):
        bars(axes, CATEGORIES, series, "Test words that differ from stock")
