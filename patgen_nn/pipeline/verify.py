"""Running one dictionary through every installed engine."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.breaks import pieces
from patgen_nn.core.dictionary import SEPARATORS
from patgen_nn.core.errors import InputError
from patgen_nn.core.patterns import PatternSet
from patgen_nn.formats.dic import declared_encoding, read_dic
from patgen_nn.verify.engines import (
    Difference,
    Engine,
    Libhyphen,
    PyphenEngine,
    differences,
    libhyphen_installed,
)


def installed_engines(dic: Path) -> dict[str, Engine]:
    """Our matcher, Pyphen and, where it is installed, libhyphen, all with the file's margins."""
    ours = read_dic(dic)
    engines: dict[str, Engine] = {"patgen-nn": ours, "Pyphen": PyphenEngine(dic, *ours.margins)}
    if libhyphen_installed():
        engines["libhyphen"] = Libhyphen(dic, *ours.margins, declared_encoding(dic))
    return engines


def describe(difference: Difference) -> str:
    """``asszony: asz-szony (libhyphen), as-szony (Pyphen)``"""
    names: dict[str, list[str]] = {}
    for name, breaks in difference.breaks.items():
        names.setdefault("-".join(pieces(difference.word, breaks)), []).append(name)
    shown = ", ".join(f"{broken} ({', '.join(engines)})" for broken, engines in names.items())
    return f"{difference.word}: {shown}"


def check_dictionary(dic: bytes, patterns: PatternSet, words: Iterable[str]) -> tuple[str, ...]:
    """Raise unless each engine, given this file, breaks as `patterns` do; return their names.

    A reference break only ever makes a declared change to the letters at its gap, so an equal
    break undoes to the word.
    """
    with TemporaryDirectory() as folder:
        path = Path(folder, "hyph.dic")
        path.write_bytes(dic)
        engines = installed_engines(path)
    # Engines differ by design at written hyphens, and libhyphen lets the first gap of a very
    # short word escape the right margin.
    shortest, marks = patterns.left_min + patterns.right_min, set(SEPARATORS)
    whole = (word for word in words if len(word) >= shortest and marks.isdisjoint(word))
    for difference in differences({"intended": patterns, **engines}, whole):
        raise InputError(f"nothing was written: the engines differ on {describe(difference)}")
    return tuple(engines)
