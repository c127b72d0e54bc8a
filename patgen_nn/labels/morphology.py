"""Readings and stems from a Hunspell dictionary; the only importer of chunspell."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.labels.suffix_table import read_suffix_table
from patgen_nn.language.settings import Morphology

SYSTEM_FOLDER = Path("/usr/share/hunspell")
_REMARK = re.compile(r"\s(?:al|ph):\S+")  # other forms of the stem, by the hundred
_CHOICE = re.compile(r" \( (.*?) \) ")


class Part(NamedTuple):
    """A prefix or a compound's member."""

    text: str  # as the word spells it, in lower case
    stem: str  # in the dictionary's case; empty if Hunspell names none
    hint: str = ""  # the stem's hy: field


Reading = tuple[Part, ...]


class Hint(NamedTuple):
    seams: frozenset[int] = frozenset()
    apart: frozenset[int] = frozenset()  # gaps that no digraph spans


def read_hint(stem: str, hint: str) -> Hint:
    """Place a hy: field in its stem.

    >>> read_hint("vasút", "3").seams, read_hint("ötvennyolc", "n|ny").seams
    (frozenset({3}), frozenset({5}))
    """
    if hint.isdigit():
        return Hint(frozenset({int(hint)} & set(range(1, len(stem)))))
    start = stem.find(re.sub(r"[-|=.]", "", hint.lower()))
    seams, apart = set(), set()
    for char in hint if start >= 0 else "":
        if char == "|":
            seams.add(start)
        elif char in "-=.":
            apart.add(start)
        else:
            start += 1
    return Hint(frozenset(seams), frozenset(apart))


def _spelt_out(analysis: str) -> list[str]:
    """One analysis for each way through its choices.

    >>> _spelt_out("pa:fal pa:levet ( st:lé | st:vet ) ")
    ['pa:fal pa:levet st:lé ', 'pa:fal pa:levet st:vet ']
    """
    if not (choice := _CHOICE.search(analysis)):
        return [analysis]
    before, endings = analysis[: choice.start()], _spelt_out(analysis[choice.end() :])
    return [f"{before} {one} {rest}" for one in choice[1].split(" | ") for rest in endings]


class Analyser:
    def __init__(self, settings: Morphology, folder: Path = SYSTEM_FOLDER) -> None:
        self._settings = settings
        dic, aff = (folder / f"{settings.hunspell}.{end}" for end in ("dic", "aff"))
        for path in (dic, aff):
            if not path.is_file():
                cause = "no such file; install the Hunspell dictionary or pass --hunspell DIR"
                raise InputError(cause, path)
        try:
            from hunspell import Hunspell
        except ImportError as error:
            cause = "labels from morphology need chunspell: pip install '.[hunspell]'"
            raise InputError(cause) from error
        self._hunspell = Hunspell(settings.hunspell, hunspell_data_dir=str(folder))
        self.table = read_suffix_table(aff, dic)
        self._analyses = lru_cache(64)(self._analyse)

    def readings(self, word: str) -> list[Reading]:
        """The distinct ways to cut a lower-case word, tried as a name if nothing else fits."""
        readings = (self._read(word, analysis.split()) for analysis in self._analyses(word))
        return list(dict.fromkeys(filter(None, readings)))

    def bare_kinds(self, word: str) -> list[str]:
        """The kinds of a word's readings that have no inflection, derived or not."""
        return [
            kind
            for analysis in self._analyses(word)
            for kind, sign in self._settings.bare_kinds.items()
            if re.search(sign, re.sub(r"\shy:\S+", "", analysis).rstrip())
        ]

    def _analyse(self, word: str) -> tuple[str, ...]:
        found = self._hunspell.analyze(word) or self._hunspell.analyze(word.capitalize())
        return tuple(one for analysis in found for one in _spelt_out(_REMARK.sub("", analysis)))

    def _read(self, word: str, fields: list[str]) -> Reading | None:
        parts: list[Part] = []
        rest, member, stem, hint = word, "", "", ""

        def close(text: str, part: Part) -> bool:
            nonlocal rest
            fits = rest.startswith(text) and 0 < len(text) < len(rest)
            parts.append(part)
            rest = rest[len(text) :]
            return fits

        for field in fields:
            key, value = field[:3], field[3:]
            if key == "pa:":
                if member and not close(member, Part(member, stem, hint)):
                    return None
                member, stem, hint = value.lower(), "", ""
            elif key in ("sp:", "pr:") or field in self._settings.prefix_tags:
                prefix = unmark(self._settings.prefix_tags.get(field, value))
                if not close(prefix, Part(prefix, prefix)):
                    return None
                member = member.removeprefix(prefix)
            elif key == "st:":
                stem = value
            elif key == "hy:":
                hint = value
        # Numerals join their heads with no field to say so: húszéves has only st:év.
        start = rest.find(stem[:-1] if len(stem) > 3 else stem)
        if start > 1 and not rest.startswith(stem[:2].lower()):
            close(rest[:start], Part(rest[:start], rest[:start]))
        return (*parts, Part(rest, stem, hint))

    def stems(self) -> dict[str, str]:
        """The kind of each listed stem, in the dictionary's case. Inflected ones are left out."""
        kinds: dict[str, str] = {}
        for word, speech, inflected, _ in self.table.entries:
            if speech and not inflected and word.isalpha() and word[1:].islower():
                kinds.setdefault(word, self._settings.kinds.get(speech, "other"))
        return kinds
