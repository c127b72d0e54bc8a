"""The lines of a ``.dic`` file that only Pyphen still sees."""

import re

from patgen_nn.patterns.dic_file import PATTERN_DIGIT
from patgen_nn.patterns.dic_line import letters_of
from patgen_nn.patterns.dictionary import DicLevel, Dictionary

_NO_DIGIT = re.compile("^[^1-9\n]+$", re.MULTILINE)


def blanked_lines(dictionary: Dictionary) -> DicLevel:
    """Lines that a later one without digits replaces in libhyphen, but not in Pyphen."""
    text = "\n".join(level.text for level in dictionary.levels)
    blank = set(letters_of("\n".join(_NO_DIGIT.findall(text))).split("\n"))
    pairs = zip(letters_of(text).split("\n"), text.split("\n"), strict=True)
    found = (line for letters, line in pairs if letters in blank)
    return DicLevel("\n".join(filter(PATTERN_DIGIT.search, found)))
