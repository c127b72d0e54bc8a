"""Scoring a dictionary on a gold list, in a real engine and beside the stock dictionary."""

from dataclasses import dataclass
from pathlib import Path

import pyphen

from patgen_nn.formats.dic import declared_encoding, read_dic
from patgen_nn.formats.hyphenated import read_hyphenated
from patgen_nn.formats.language import read_language
from patgen_nn.formats.portable import tags_in_name
from patgen_nn.pipeline.languages import SETTINGS, find_language, language_folder
from patgen_nn.verify.engines import Engine, Libhyphen, libhyphen_installed
from patgen_nn.verify.score import Score, score


@dataclass(frozen=True)
class Evaluation:
    engine: str
    margins: tuple[int, int]
    score: Score
    stock: Score | None  # of the file that Pyphen bundles for the language, if there is one
    notes: list[str]  # on the lines of the list that were skipped


def stock_dictionary(code: str) -> Path | None:
    """The dictionary that Pyphen bundles for a language."""
    name = pyphen.language_fallback(code)
    return Path(str(pyphen.LANGUAGES[name])) if name else None


def open_engine(dic: Path, left: int, right: int) -> Engine:
    """libhyphen where it is installed, else our matcher, which reads files as libhyphen does."""
    ours = read_dic(dic, left, right)  # libhyphen would take a bad file in silence
    return Libhyphen(dic, left, right, declared_encoding(dic)) if libhyphen_installed() else ours


def evaluate(dic: Path, gold: Path, lang: str | None = None, encoding: str = "utf-8") -> Evaluation:
    """Score `dic` on the hyphenated list `gold`. `lang` defaults to the xx of ``hyph_xx.dic``."""
    named = tags_in_name(dic)
    code = lang or (named[0].partition("-")[0] if named else "")
    folder = language_folder(lang) if lang else find_language(code) if code else None
    listed = read_hyphenated(gold, read_language(folder / SETTINGS) if folder else None, encoding)
    language = listed.language
    margins = language.left_min, language.right_min

    def score_of(path: Path) -> Score:
        return score(open_engine(path, *margins), language, listed.marked, listed.kinds)

    ours, stock = score_of(dic), stock_dictionary(language.code if folder else code)
    engine = "libhyphen" if libhyphen_installed() else "the built-in matcher"
    return Evaluation(engine, margins, ours, score_of(stock) if stock else None, listed.notes())
