"""Hyphenated word lists."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import lower_case
from patgen_nn.core.marks import BREAK, MARKS, SEAM, UNKNOWN, mark, parse, unmark
from patgen_nn.language.settings import MAX_ALPHABET, Language
from patgen_nn.lists.apostrophes import as_pieces, needs_whole_words
from patgen_nn.lists.bulk import clean_corpus, tidy_columns
from patgen_nn.lists.exception_lists import exception_rows
from patgen_nn.lists.inference import infer_language
from patgen_nn.lists.libhyphen_tests import is_test_pair, pair_rows
from patgen_nn.lists.notation import MAX_WEIGHT, TOO_MANY_LETTERS, Entry, Notation
from patgen_nn.lists.respelling import doubles_a_letter
from patgen_nn.lists.rows import Skipped, read_list, rows, with_patgen_weights
from patgen_nn.lists.tables import chosen_columns
from patgen_nn.lists.trennmuster import is_trennmuster, trennmuster_rows
from patgen_nn.patterns.apostrophes import LETTER_APOSTROPHE, apostrophe_in

# As in pages-articles.xml, pages-articles.xml.bz2 and pages-articles1.xml-p1p9.bz2.
_DUMP_NAME = re.compile(r"\.xml(-\w+)?(\.bz2)?$", re.IGNORECASE)
_LONG_LIST = 1000  # words


@dataclass(frozen=True)
class HyphenatedList:
    """Each word once, in the file's order. The weights of repeats are summed."""

    language: Language
    _corpus: Corpus
    _weights: NDArray[np.int32] | None = None
    kinds: Sequence[str] = ()  # each word's second column, where the list has one
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Skipped] = field(default_factory=list)  # their disputed gaps are ``~``
    _pieces: Corpus | None = None  # with their weights, if words are cut at an apostrophe

    def __len__(self) -> int:
        return len(self._corpus)

    @cached_property
    def marked(self) -> list[str]:
        return self._corpus.marked()

    @cached_property
    def weights(self) -> list[int]:
        return [1] * len(self) if self._weights is None else self._weights.tolist()

    def corpus(self) -> Corpus:
        """The labelled words in the language's alphabet, with their weights, as engines see them.

        Unless the alphabet has the apostrophe, that is ``ac-cu`` and ``s`` for ``ac-cu's``.
        """
        if self._pieces is not None:
            return self._pieces
        return self._corpus if self._weights is None else self._corpus.weighted(self._weights)

    def whole_words(self) -> Corpus:
        """The words as they are listed, even with an apostrophe that the alphabet lacks."""
        return self._corpus

    def notes(self, examples: int = 3) -> list[str]:
        """Lines for the user: how many rows were skipped or disputed, and the first of each."""
        notes = []
        for name, found in ("Skipped lines", self.skipped), ("Conflicting repeats", self.conflicts):
            if found:
                notes += [f"{name}: {len(found):,}", *(f"  {one}" for one in found[:examples])]
        return notes


def read_hyphenated(
    path: Path,
    language: Language | None = None,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    column: str | None = None,
) -> HyphenatedList:
    """Read a list in any notation of docs/lists.md. With no `language`, infer one from it.

    `spelling` chooses among the fields of the German Trennmuster list, and `column` among those
    of a table. The result's alphabet gains the apostrophe if the list's breaks need it as a letter.
    """
    skipped: list[Skipped] = []
    apostrophe = apostrophe_in(language.alphabet if language else "") or "'"
    notation_of = partial(Notation, language=language, apostrophe=apostrophe)
    notation, text = notation_of("", sign="="), ""
    if _DUMP_NAME.search(path.name):
        from patgen_nn.lists.wiktionary import dump_rows  # late: no other list needs lxml

        found = dump_rows(path, language.code if language else None, skipped)
    elif is_test_pair(path):
        found = pair_rows(path, encoding)
    else:
        text = lower_case(read_list(path, encoding))
        if (exceptions := exception_rows(text, path, skipped)) is not None:
            notation, found = notation_of(""), iter(exceptions)
        elif is_trennmuster(text):
            notation = notation_of(text, sign="-")
            found = trennmuster_rows(text, path, spelling, skipped)
        else:
            text = chosen_columns(text, path, skipped, column)
            if tidy := _read_if_tidy(text, path, language, skipped):
                return tidy
            notation = notation_of(text)
            found = rows(with_patgen_weights(text), path, skipped)
    entries = notation.entries(found, path, skipped)
    return _gather(entries, language, path, skipped, LETTER_APOSTROPHE in text)


def _read_if_tidy(
    text: str, path: Path, language: Language | None, skipped: list[Skipped]
) -> HyphenatedList | None:
    columns = tidy_columns(text, path)
    if columns is None or (columns.counts is not None and columns.counts.max() > MAX_WEIGHT):
        return None
    words, counts, header = columns
    words = words if "-" in words else Notation(words, language).with_hyphens(words)
    if (corpus := clean_corpus(words, language)) is None:  # perhaps for Al-ma beside al-ma
        numbers: dict[str, int] = {}
        of_line = [numbers.setdefault(line, len(numbers)) for line in words.split("\n")]
        counts = np.bincount(of_line, counts).clip(max=MAX_WEIGHT).astype(np.int64)
        if (corpus := clean_corpus("\n".join(numbers), language)) is None:
            return None
    weights = None if counts is None else counts.astype(np.int32)
    return HyphenatedList(
        language or infer_language(corpus, {}), corpus, weights, (), skipped + header
    )


def _gather(
    given: Iterable[Entry],
    language: Language | None,
    path: Path,
    skipped: list[Skipped],
    apostrophe_is_letter: bool,
) -> HyphenatedList:
    entries, conflicts = _merge_repeats(given)
    if language is None and len(entries) >= _LONG_LIST:
        entries = _without_slips(entries, skipped)
    skipped.sort()
    if not entries:
        raise InputError("no words" + "".join(f"; {first}" for first in skipped[:1]), path)
    lines = "\n".join([entry.marked for entry in entries])
    alphabet = language.alphabet if language else "".join(sorted(set(lines) - set("\n'" + MARKS)))
    added = "'" if "'" in lines and "'" not in alphabet else ""
    if len(alphabet + added) > MAX_ALPHABET:
        raise InputError(TOO_MANY_LETTERS, path)
    corpus = learnt = Corpus.from_marked(alphabet + added, lines)
    margins = (language.left_min, language.right_min) if language else (2, 2)
    seen, pieces = entries, None
    if added and not (apostrophe_is_letter or needs_whole_words(entries, margins)):
        seen = as_pieces(entries)
        learnt = Corpus.from_marked(alphabet, [entry.marked for entry in seen])
        pieces = learnt.weighted(_weights(seen))
    if language is None:
        respelt = {
            int(learnt.starts[number]) + 1 + spot.at: spot
            for number, entry in enumerate(seen)
            for spot in entry.respelt
        }
        language = infer_language(learnt, respelt)
    elif learnt.alphabet != language.alphabet:
        language = replace(language, alphabet=learnt.alphabet)
    kinds = [entry.kind for entry in entries]
    return HyphenatedList(language, corpus, _weights(entries), kinds, skipped, conflicts, pieces)


def _weights(entries: Sequence[Entry]) -> NDArray[np.int32]:
    return np.array([entry.weight for entry in entries], np.int32)


def _merge_repeats(entries: Iterable[Entry]) -> tuple[list[Entry], list[Skipped]]:
    by_word: dict[str, Entry] = {}
    conflicts = []
    for entry in entries:
        word = unmark(entry.marked)
        first = by_word.setdefault(word, entry)
        if first is entry:
            continue
        if first.marked.replace("|", "-") != entry.marked.replace("|", "-"):
            conflicts.append(Skipped(entry.line, entry.marked, f"differs from {first.marked!r}"))
        labels = list(map(_agreed, parse(first.marked)[1], parse(entry.marked)[1]))
        by_word[word] = first._replace(
            marked=mark(word, labels),
            weight=min(first.weight + entry.weight, MAX_WEIGHT),
            respelt=[spot for spot in first.respelt if labels[spot.at] != UNKNOWN],
        )
    return list(by_word.values()), conflicts


def _without_slips(entries: list[Entry], skipped: list[Skipped]) -> list[Entry]:
    """In a long list, two columns that differ as no others do show a typing error."""

    def edits(entry: Entry) -> list[tuple[str, str, str]]:
        word = unmark(entry.marked)
        return [
            (word[spot.at - spot.cut_before : spot.at + spot.cut_after], spot.pre, spot.post)
            for spot in entry.respelt
            if not doubles_a_letter(word, spot)
        ]

    counts = Counter(edit for entry in entries if entry.respelt for edit in edits(entry))
    slips = {
        entry.line: entry.marked
        for entry in entries
        if entry.is_guess and any(counts[edit] == 1 for edit in edits(entry))
    }
    cause = "no other word changes its spelling so; if that is right, write it as zu{ck/k-k}er"
    skipped += [Skipped(line, unmark(marked), cause) for line, marked in slips.items()]
    return [entry for entry in entries if entry.line not in slips]


def _agreed(one: int, other: int) -> int:
    return one if one == other else SEAM if {one, other} == {BREAK, SEAM} else UNKNOWN


def require_breaks(corpus: Corpus, language: Language, path: Path) -> None:
    counted = corpus.inside_margins(language.left_min, language.right_min)
    counted &= corpus.labels != UNKNOWN
    if not (corpus.labels[counted] * corpus.weights[counted]).any():
        raise InputError("no word has a break inside the margins; write one as al-ma", path)
