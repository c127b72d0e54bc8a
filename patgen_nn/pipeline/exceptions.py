"""A book's own exception list, for a program that keeps its stock patterns."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.breaks import Break, hyphenated
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.marks import unmark
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import MAX_WORD_LENGTH, Language
from patgen_nn.lists.known_words import known_words
from patgen_nn.pipeline.book import Book, Paths, as_paths
from patgen_nn.proof import stock_patterns
from patgen_nn.proof.exception_files import TARGETS
from patgen_nn.proof.manuscript import Manuscript

_Breaker = Callable[[str], list[Break]]


@dataclass(frozen=True)
class Exceptions:
    words: list[str]  # broken, in the order of the file
    different_words: int  # of the book
    stock: list[Path]  # the patterns that they were compared with
    content: bytes
    notes: list[str]


def exceptions(
    files: Paths,
    to: str,
    out: Path | str | None = None,
    lang: str | None = None,
    *,
    dic: Path | str | None = None,
    corrections: Paths = (),
    stock: Paths = (),
    encoding: str = "utf-8",
) -> Exceptions:
    """The words of `files` that stock breaks otherwise than we do, and those that were corrected.

    `to` is "tex", "libreoffice" or "indesign". `stock` names the program's own pattern files.
    """
    if to not in TARGETS:
        raise InputError(f"unknown program {to!r}; use {', '.join(TARGETS)}")
    book, target, notes = Book.of(files, lang, dic, corrections), TARGETS[to], []
    language, theirs = book.language, as_paths(stock)
    outputs, inputs = [] if out is None else [Path(out)], [*book.inputs, *theirs]
    refuse_to_lose(outputs, inputs)
    manuscript = Manuscript(book.files, language, known_words(language, book.lang), encoding)
    counts = manuscript.counts
    theirs = theirs or (stock_patterns.in_tex(language) if to == "tex" else [])
    is_guess = not theirs and to == "tex"
    theirs = theirs or stock_patterns.in_libreoffice(language)
    others: list[_Breaker] = [stock_patterns.opened(path, language).breaks for path in theirs]
    if is_guess and language.syllables:
        others.append(_by_rule(language))  # unknown patterns are likeliest to err where it fails
    if is_guess:
        notes.append("TeX's own patterns are not on this machine; name them with --stock")

    ours, corrected = book.chosen.dictionary(words=counts), set(map(unmark, book.corrections()))
    entries: dict[str, list[Break]] = {}
    for word in sorted(counts, key=lambda word: (word not in corrected, -counts[word], word)):
        breaks = list(filter(target.can_make, ours.breaks(word)))
        # Where a program cannot change the spelling, its patterns may break without the change.
        differs = any([*filter(target.can_make, other(word))] != breaks for other in others)
        is_needed = differs or word in corrected or (breaks and not others)
        if is_needed and word.isalpha() and len(word) <= (target.longest or MAX_WORD_LENGTH):
            entries[word] = breaks
    if target.most and len(entries) > target.most:
        left_out = f"the {len(entries) - target.most:,} rarest are left out"
        notes.append(f"The program has room for {target.most:,} exceptions; {left_out}")
    entries = dict(sorted(list(entries.items())[: target.most]))
    content = target.render(entries, manuscript.spellings(entries), language)
    write_files(dict.fromkeys(outputs, content), inputs)
    notes += [f"{path}: no words; a scanned page needs OCR first" for path in manuscript.empty]
    words = [hyphenated(*entry) for entry in entries.items()]
    return Exceptions(words, len(counts), theirs, content, notes)


def _by_rule(language: Language) -> _Breaker:
    rule = Syllabifier(language)
    return lambda word: language.breaks(rule.split(word))
