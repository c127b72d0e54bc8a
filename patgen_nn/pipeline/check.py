"""The doubtful breaks of a manuscript, or of the PDF that was set from it."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary, with_two_levels
from patgen_nn.lists.known_words import known_words
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.pipeline.book import Book, Paths, as_paths
from patgen_nn.pipeline.label import TAGGER
from patgen_nn.pipeline.languages import Choice
from patgen_nn.proof.doubts import LIKELY
from patgen_nn.proof.known_labels import KnownLabels
from patgen_nn.proof.manuscript import Manuscript
from patgen_nn.proof.panel import Patterns, Sources
from patgen_nn.proof.proofreading import Checked, proofread
from patgen_nn.proof.review_files import review_list, review_page
from patgen_nn.tagger.stored import TaggerData, read_tagger

ENGINES = ("all", "libreoffice", "tex")
LEVELS = {"doubtful": 0.0, "wrong": LIKELY}
_NAMES = "the file for TeX", "the file for LibreOffice"


def check(
    files: Paths,
    lang: str | None = None,
    *,
    out: Path | str | None = None,
    html: Path | str | None = None,
    dic: Path | str | None = None,
    corrections: Paths = (),
    engine: str = "all",
    level: str = "doubtful",
    most: int | None = 300,
    tagger: Path | str | None = None,
    encoding: str = "utf-8",
) -> Checked:
    """The words of `files` whose breaks are in doubt; of a PDF, the breaks that it prints.

    `out` gets them as a list to edit, and `html` as a page to review them in. Where a language has
    two dictionaries, `engine` chooses one. The level "wrong" keeps only the likely faults.
    """
    if engine not in ENGINES or level not in LEVELS:
        raise InputError(f"engine is one of {', '.join(ENGINES)}, and level of {', '.join(LEVELS)}")
    book = Book.of(files, lang, dic, corrections)
    outputs = [Path(path) for path in (out, html) if path is not None]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("the list and the page need two names", outputs[0])
    inputs = [*book.inputs, *as_paths(tagger or ())]
    refuse_to_lose(outputs, inputs)
    language, uses = book.language, known_words(book.language, book.lang)
    manuscript = Manuscript(book.files, language, uses, encoding, as_printed=True)

    folder, data = Folder.of(book.lang), _tagger(book, tagger)
    listed = [stem.marked for stem in folder.stems().values()] + list(folder.gold().values())
    lists = KnownLabels(language, [*(data.overrides if data else ()), *listed])
    ours = _patterns(book.chosen.files)
    stock_file = stock_dictionary(language.locale or language.code)
    stock = read_dic(stock_file, language.left_min, language.right_min) if stock_file else None
    voters, strangers = list(ours.values()), []
    if not voters[0].dictionary.is_ours and dic is not None and any(folder.path.glob("hyph_*.dic")):
        released = _patterns(with_two_levels(shipped_dictionary(book.lang)), "our dictionary")
        voters, strangers = list(released.values()), voters
    sources = Sources(language, voters, strangers, stock, data, lists, uses)
    paths = {"all": [*ours], "libreoffice": [*ours][:1], "tex": [*ours][-1:]}[engine]
    examined = [(ours[path], partial(_corrected, book.chosen, path, ours[path])) for path in paths]
    settled = KnownLabels(language, book.corrections())
    checked = proofread(manuscript, sources, examined, settled, LEVELS[level], most or None)
    if data is None:
        note = f"{language.name} has no tagger, so little is in doubt; pass one with --tagger"
        checked = replace(checked, notes=[*checked.notes, note])

    contents = {Path(out): review_list(checked, language)} if out is not None else {}
    if html is not None:
        contents[Path(html)] = review_page(checked, language, book.files, _fix_options(book, dic))
    write_files(contents, inputs)
    return checked


def _tagger(book: Book, given: Path | str | None) -> TaggerData | None:
    """The one given, else that of the build that is judged, else the language's."""
    if given is not None:
        return read_tagger(Path(given))
    folders = book.chosen.files[0].parent, Folder.of(book.lang).path
    found = (read_tagger(folder / TAGGER) for folder in folders if (folder / TAGGER).is_file())
    return next((data for data in found if data.language.code == book.language.code), None)


def _patterns(paths: Sequence[Path], name: str = "the dictionary") -> dict[Path, Patterns]:
    """That of two levels first, as the better one."""
    names = _NAMES if len(paths) > 1 else [name]
    found = [(p, Patterns(name, load_dictionary(p))) for p, name in zip(paths, names, strict=True)]
    return dict(reversed(found))


def _corrected(chosen: Choice, path: Path, loaded: Patterns, words: Collection[str]) -> Dictionary:
    if not chosen.pending:
        return loaded.dictionary
    return chosen._replace(files=[path]).dictionary(words=words)


def _fix_options(book: Book, dic: Path | str | None) -> str:
    """So that `fix` records the reader's decisions where this check has looked for them."""
    options = ["--dic", str(dic)] if dic is not None else []
    options += ["--lang", book.lang] * (dic is None and book.lang != book.language.code)
    options += ["--corrections", str(book.project[-1])] if book.project else []
    return shlex.join(options)
