"""Dictionaries, taggers and label sources on one corpus."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.in_place import InPlace
from patgen_nn.core.marks import unmark
from patgen_nn.evaluate.comparison_page import comparison_page
from patgen_nn.evaluate.contenders import Opinions, System, sample
from patgen_nn.evaluate.distances import Pair, flat_map
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.evaluate.side_by_side import SideBySide
from patgen_nn.language.folders import corrections_file, find_language, shipped_dictionary
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.identify import language_of
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.pipeline.languages import released_dictionary

MAX_SYSTEMS = 26  # each has a letter on the map


def compare(
    names: Sequence[str | Path],
    word_lists: Sequence[Path] = (),
    lang: str | None = None,
    most: int = 50_000,
    encoding: str = "utf-8",
    html: Path | None = None,
) -> SideBySide:
    """Compare systems (see `open_system`) on the `most` frequent words; `html` gets a page."""
    if not 2 <= len(names) <= MAX_SYSTEMS:
        raise InputError(f"compare takes 2 to {MAX_SYSTEMS} dictionaries, taggers or lists")
    systems = [open_system(str(name), lang, encoding) for name in names]
    chosen = sample(systems, word_lists, encoding, most)
    words = list(chosen.words)
    if not words:
        raise InputError("no words of this language are known; pass a list with --words")
    left = max(system.language.left_min for system in systems)
    right = max(system.language.right_min for system in systems)
    opinions: list[Opinions] = [
        [
            spots and [spot for spot in spots if left <= spot.at <= len(word) - right]
            for word, spots in zip(words, system.breaks(words), strict=True)
        ]
        for system in systems
    ]
    order, pairs = range(len(systems)), {}
    for a, b in combinations_with_replacement(order, 2):
        pairs[a, b] = pairs[b, a] = Pair.of(opinions[a], opinions[b])
    distance = [[pairs[a, b].distance * (a != b) for b in order] for a in order]
    short = [Path(system.name).name for system in systems]
    result = SideBySide(
        short if len(set(short)) == len(short) else [system.name for system in systems],
        len(words),
        chosen.source,
        (left, right),
        [pairs[a, a].words / len(words) for a in order],
        [[pairs[a, b].agreement for b in order] for a in order],
        distance,
        flat_map(distance),
    )
    if html:
        write_files({html: comparison_page(result)})
    return result


def open_system(name: str, lang: str | None = None, encoding: str = "utf-8") -> System:
    """`name` is a pattern or tagger file, a language, or such as ``stock:hu`` and ``list:FILE``."""
    kind, _, value = ("", "", name) if Path(name).is_file() else name.rpartition(":")
    if kind == "hunspell":
        from patgen_nn.labels.folder_sources import morphology_breaks  # late: it needs an extra

        return System(name, named_language(value), lambda words: morphology_breaks(value, words))
    if kind == "tagger" or name.endswith(".npz"):
        return _tagger(name, value if find_language(value) else None, value)
    if kind == "list":
        return _list(name, Path(value), lang, encoding)
    path = _pattern_file(name, kind, value)
    dictionary = load_dictionary(path, encoding=encoding)
    letters = set(dictionary.letters)

    def breaks(words: Sequence[str]) -> Opinions:
        return [dictionary.breaks(word) if letters.issuperset(word) else None for word in words]

    own = value if kind != "stock" and find_language(value) else lang
    language = language_of(path, dictionary, own)
    record = corrections_file(language.code) if name == own else InPlace(path).corrections
    return System(name, language, breaks, dictionary, lang=own, record=record)


def _pattern_file(name: str, kind: str, value: str) -> Path:
    if kind == "released":
        return shipped_dictionary(value)
    if kind == "stock":
        if found := stock_dictionary(value):
            return found
        raise InputError(f"Pyphen has no dictionary for {value!r}")
    return (
        released_dictionary(name)
        if find_language(name) and not Path(name).is_file()
        else Path(name)
    )


def _tagger(name: str, lang: str | None, file: str) -> System:
    from patgen_nn.pipeline.label import Labeller  # late: it loads TensorFlow

    labeller = Labeller(lang) if lang else Labeller(tagger=file)

    def breaks(words: Sequence[str]) -> Opinions:
        found = zip(words, labeller.breaks(words), strict=True)
        return [spots if labeller.knows(word) else None for word, spots in found]

    return System(name, labeller.language, breaks)


def _list(name: str, path: Path, lang: str | None, encoding: str) -> System:
    listed = read_hyphenated(
        path, named_language(lang) if lang and find_language(lang) else None, encoding
    )
    marked = {unmark(one): one for one in listed.marked}

    def breaks(words: Sequence[str]) -> Opinions:
        return [listed.language.breaks(marked[word]) if word in marked else None for word in words]

    return System(name, listed.language, breaks, words=list(marked))
