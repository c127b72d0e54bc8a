"""Scoring a dictionary on a gold list, in a real engine and beside the stock dictionary."""

from dataclasses import dataclass
from pathlib import Path

from patgen_nn.evaluate.engines import Engine, Libhyphen, libhyphen_installed, stock_dictionary
from patgen_nn.evaluate.score import Score, score
from patgen_nn.language.edition import tags_in_name
from patgen_nn.language.folders import SETTINGS, find_language, language_folder
from patgen_nn.language.settings_file import read_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.dic_file import declared_encoding, read_dic


@dataclass(frozen=True)
class Evaluation:
    engine: str
    margins: tuple[int, int]
    score: Score
    stock: Score | None  # of the file that Pyphen bundles for the language, if there is one
    notes: list[str]  # on the lines of the list that were skipped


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
