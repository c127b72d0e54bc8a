"""Scoring a dictionary on a gold list, in a real engine and beside the stock dictionary."""

from dataclasses import dataclass, replace
from pathlib import Path

from patgen_nn.evaluate.engines import Engine, Libhyphen, libhyphen_installed, stock_dictionary
from patgen_nn.evaluate.score import Score, score
from patgen_nn.language.edition import tags_in_name, usual_locale
from patgen_nn.language.folders import SETTINGS, find_language, language_folder
from patgen_nn.language.settings_file import read_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.dic_file import declared_encoding, read_dic


@dataclass(frozen=True)
class Evaluation:
    engine: str
    margins: tuple[int, int]  # the file's, or the language's where those are wider
    score: Score
    stock: Score | None  # of the file that Pyphen bundles for the language, if there is one
    notes: list[str]  # on the lines of the list that were skipped
    stock_name: str | None = None  # its locale: en_US
    stock_margins: tuple[int, int] | None = None  # wider than `margins` if its file says so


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

    def score_of(path: Path, least: tuple[int, int]) -> tuple[Score, tuple[int, int]]:
        """No break is missed where the file's own margins forbid it."""
        left, right = read_dic(path, *least).margins
        within = replace(language, left_min=left, right_min=right)
        return score(open_engine(path, left, right), within, listed.marked, listed.kinds), (
            left,
            right,
        )

    ours, margins = score_of(dic, (language.left_min, language.right_min) if folder else (0, 0))
    engine = "libhyphen" if libhyphen_installed() else "the built-in matcher"
    result = Evaluation(engine, margins, ours, None, listed.notes())
    locale = (language.locale or language.code) if folder else code
    if named and not lang and named[1] != usual_locale(code):  # as in hyph_en_GB.dic
        locale = named[1]
    if path := stock_dictionary(locale):
        stock, wider = score_of(path, margins)
        name = path.stem.removeprefix("hyph_")
        result = replace(result, stock=stock, stock_name=name, stock_margins=wider)
    return result
