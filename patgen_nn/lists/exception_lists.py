r"""The exceptions that people have already: LibreOffice's user dictionary, TeX's \hyphenation."""

import re
from collections.abc import Iterator
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import with_lines
from patgen_nn.lists.rows import Row, Skipped

_BLOCK = re.compile(r"\\hyphenation\s*\{((?:[^{}]|\{[^{}]*\})*+)(\}?)")
_RESPELT = re.compile(r"(\w*)\[(\d?)(\w*)\]")
_WORD = re.compile(r"\S+")


def exception_rows(text: str, path: Path, skipped: list[Skipped]) -> list[Row] | None:
    """The words of such a lower-case file, with ``-`` at each break; None for any other file."""
    if text.lstrip().startswith("ooouserdict1"):
        return list(_user_dictionary(text, path, skipped))
    if "\\hyphenation" in text and _BLOCK.search(code := re.sub("[%#].*", "", text)):
        return list(_tex(code, path))
    return None


def _user_dictionary(text: str, path: Path, skipped: list[Skipped]) -> Iterator[Row]:
    """``kó=dos=árok`` has breaks, and ``strand=`` has none. A bare word only teaches spelling.

    ``as[z]szony`` adds a letter before a break, and ``zuc[1k]ker`` also takes one away.
    """
    head, rule, _ = text.partition("\n---")
    if not rule or "type: negative" in head:
        raise InputError("not a user dictionary of accepted words, with --- above them", path)
    for number, line in enumerate(text.split("\n"), 1):
        word = line.strip().replace("-", "\N{HYPHEN}")
        if number <= head.count("\n") + 2 or not word or word.startswith("#"):
            continue
        word = _RESPELT.sub(_in_braces, word)
        if "=" not in word and "{" not in word:
            skipped.append(Skipped(number, line, "no = says how it breaks"))
        elif "\N{HYPHEN}" in word:
            skipped.append(Skipped(number, line, "patterns see its parts alone; list those"))
        else:
            yield Row(number, [word.replace("=", "" if word.endswith("=") else "-")], None)


def _in_braces(found: re.Match[str]) -> str:
    before, lost, gained = found[1], int(found[2] or 0), found[3]
    start = max(len(before) - max(lost, 1), 0)
    return f"{before[:start]}{{{before[start:]}/{before[start : len(before) - lost]}{gained}-}}"


def _tex(code: str, path: Path) -> Iterator[Row]:
    for line, block in with_lines(_BLOCK.finditer(code)):
        if not block[2]:
            raise InputError("the brace after \\hyphenation is never closed", path, line)
        first = line + code.count("\n", block.start(), block.start(1))
        for number, word in with_lines(_WORD.finditer(block[1]), first):
            yield Row(number, [word[0]], None)
