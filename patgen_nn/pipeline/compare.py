"""Dictionaries, taggers and label sources on one corpus."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from patgen_nn.core.break_table import BreakTable
from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.in_place import InPlace
from patgen_nn.core.marks import unmark
from patgen_nn.evaluate.contenders import Contender, sample
from patgen_nn.evaluate.engines import break_table, stock_dictionary
from patgen_nn.evaluate.side_by_side import (
    Opinions,
    SideBySide,
    agreement_and_distance,
    comparison_page,
    flat_map,
)
from patgen_nn.language.folders import (
    corrections_file,
    find_language,
    shipped_dictionary,
    with_two_levels,
)
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.file_language import language_of
from patgen_nn.pipeline.languages import Choice

MAX_CONTENDERS = 26  # each has a letter on the map
_Found = list[list[Break] | None]  # for each word; None where a source has no opinion


def compare(
    names: Sequence[str | Path],
    word_lists: Sequence[Path] = (),
    lang: str | None = None,
    most: int = 50_000,
    encoding: str = "utf-8",
    html: Path | None = None,
    corrections: Sequence[Path] = (),
) -> SideBySide:
    """Compare `names` (see `open_contender`) on the `most` frequent words; `html` gets a page.

    `corrections` are applied to the last one.
    """
    if not 2 <= len(names) <= MAX_CONTENDERS:
        raise InputError(f"compare takes 2 to {MAX_CONTENDERS} dictionaries, taggers or lists")
    contenders = [open_contender(str(name), lang, encoding) for name in names[:-1]]
    contenders.append(open_contender(str(names[-1]), lang, encoding, corrections))
    uses, source = sample(contenders, word_lists, encoding)
    words = list(uses)[:most]
    if not words:
        raise InputError("no words of this language are known; pass a list with --words")
    left = max(contender.language.left_min for contender in contenders)
    right = max(contender.language.right_min for contender in contenders)
    given = (contender.opinions(words) for contender in contenders)
    opinions = [(table.keep_inside(left, right), covered) for table, covered in given]
    order, pairs = range(len(contenders)), {}
    for a, b in combinations_with_replacement(order, 2):
        pairs[a, b] = pairs[b, a] = agreement_and_distance(opinions[a], opinions[b])
    distance = [[pairs[a, b][1] * (a != b) for b in order] for a in order]
    short = [Path(contender.name).name for contender in contenders]
    shown = short if len(set(short)) == len(short) else [one.name for one in contenders]
    coverage = [float(covered.mean()) for _, covered in opinions]
    figures = coverage, [[pairs[a, b][0] for b in order] for a in order], distance
    result = SideBySide(shown, len(words), source, (left, right), *figures, flat_map(distance))
    if html:
        read = [Path(part) for name in names for part in (name, str(name).partition(":")[2])]
        write_files({html: comparison_page(result)}, [*read, *word_lists, *corrections])
    return result


def open_contender(
    name: str, lang: str | None = None, encoding: str = "utf-8", corrections: Sequence[Path] = ()
) -> Contender:
    """`name` is a pattern or tagger file, a language, or such as ``stock:hu`` and ``list:FILE``."""
    kind, _, value = ("", "", name) if Path(name).is_file() else name.rpartition(":")
    if corrections and (kind in ("hunspell", "tagger", "list") or name.endswith(".npz")):
        raise InputError(f"corrections go to the last one, so it must be a dictionary, not {name}")
    if kind == "hunspell":
        from patgen_nn.labels.folder_sources import morphology_breaks  # late: it needs an extra

        breaks = partial(morphology_breaks, value)
        return Contender(name, named_language(value), partial(_opinions, breaks))
    if kind == "tagger" or name.endswith(".npz"):
        return _tagger(name, value)
    if kind == "list":
        return _list(name, Path(value), lang, encoding)
    if kind == "released":
        chosen = Choice(with_two_levels(shipped_dictionary(value)), value, (), corrections)
    elif kind != "stock" and find_language(name) and not Path(name).is_file():
        chosen = Choice.of(name, None, corrections)
    elif path := stock_dictionary(value) if kind == "stock" else Path(name):
        chosen = Choice.of(dic=path, corrections=corrections)
    else:
        raise InputError(f"Pyphen has no dictionary for {value!r}")
    dictionary = chosen.dictionary(encoding=encoding)

    def opinions(words: Sequence[str]) -> Opinions:
        table = break_table(dictionary, words)
        known = np.isin(table.points, [*map(ord, dictionary.letters + "\n")], kind="table")
        return table, table.count(~known) == 0

    own = value if kind != "stock" and find_language(value) else lang
    language = language_of(chosen.files[0], dictionary, own)
    record = (
        corrections_file(language.code) if name == own else InPlace(chosen.files[0]).corrections
    )
    return Contender(name, language, opinions, dictionary, lang=own, records=(record, *corrections))


def _opinions(breaks: Callable[[Sequence[str]], _Found], words: Sequence[str]) -> Opinions:
    found = breaks(words)
    table = BreakTable(words).put(enumerate(spots or () for spots in found))
    return table, np.array([spots is not None for spots in found])


def _tagger(name: str, given: str) -> Contender:
    from patgen_nn.pipeline.label import Labeller  # late: only taggers need it

    labeller = Labeller(given) if find_language(given) else Labeller(tagger=given)

    def breaks(words: Sequence[str]) -> _Found:
        found = zip(words, labeller.breaks(words), strict=True)
        return [spots if labeller.knows(word) else None for word, spots in found]

    return Contender(name, labeller.language, partial(_opinions, breaks))


def _list(name: str, path: Path, lang: str | None, encoding: str) -> Contender:
    language = named_language(lang) if lang and find_language(lang) else None
    listed = read_hyphenated(path, language, encoding)
    marked = {unmark(one): one for one in listed.marked}

    def breaks(words: Sequence[str]) -> _Found:
        return [listed.language.breaks(marked[word]) if word in marked else None for word in words]

    return Contender(name, listed.language, partial(_opinions, breaks), words=list(marked))
