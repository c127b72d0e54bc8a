"""Plain word lists: one word a line, with or without a count."""

import re
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import is_letter, lower_case
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.lists.bulk import tidy_columns
from patgen_nn.lists.rows import TOO_LONG, Skipped, read_list, rows
from patgen_nn.lists.tables import chosen_columns

_INNER_SIGN = re.compile(r"(?<=l)·(?=l)|(?<=\w)['’](?=\w)")  # paral·lel, haven't


@dataclass(frozen=True)
class WordList:
    words: list[str]  # lower case and NFC, in the file's order; repeats are kept
    counts: list[int]  # 1 where none is given
    skipped: list[Skipped]

    def notes(self, path: Path) -> list[str]:
        """For the user: how many lines gave no word, and the first."""
        count = f"{path}: lines skipped: {len(self.skipped):,}"
        return [f"{count}; the first is {first}" for first in self.skipped[:1]]


def read_words(path: Path, encoding: str = "utf-8") -> WordList:
    """Read a word list. A count may follow a tab, a comma or a semicolon."""
    skipped: list[Skipped] = []
    text = chosen_columns(lower_case(read_list(path, encoding)), path, skipped, broken=False)
    if tidy := tidy_columns(text, path):
        words = tidy.words.split("\n")
        if all(map(str.isalpha, words)) and max(map(len, words)) <= MAX_WORD_LENGTH:
            counts = [1] * len(words) if tidy.counts is None else tidy.counts.tolist()
            return WordList(words, counts, skipped + tidy.skipped)
        del words, tidy
    found = WordList([], [], skipped)
    for line, cells, count in rows(text, path, found.skipped):
        word = cells[0]
        if len(word) > MAX_WORD_LENGTH:
            found.skipped.append(Skipped(line, word, TOO_LONG))
        elif word.isalpha() or all(map(is_letter, _INNER_SIGN.sub("", word))):
            found.words.append(word)
            found.counts.append(1 if count is None else count)
        else:
            found.skipped.append(Skipped(line, word, "not one word of letters"))
    found.skipped.sort()
    if not found.words:
        raise InputError("no words" + "".join(f"; {first}" for first in found.skipped[:1]), path)
    return found
