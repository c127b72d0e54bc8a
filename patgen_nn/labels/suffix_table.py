"""Hunspell's suffix rules, and the dictionary's stems with the rules that each one takes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Rules(NamedTuple):
    """The rules of one flag that fit the same stems: each drops `strip` and adds its letters."""

    strip: str
    fits: re.Pattern[str]  # searches a stem
    added: tuple[tuple[str, bytes], ...]  # the letters, and the flags that the result takes


class Entry(NamedTuple):
    word: str
    speech: str  # its part of speech, as the dictionary names it; empty if it names none
    inflected: bool  # it is listed as a form of another stem, as bokrok is of bokor
    flags: bytes


@dataclass(frozen=True)
class SuffixTable:
    rules: dict[int, list[Rules]]  # by flag
    entries: list[Entry]

    def fitting(self, word: str, flags: bytes) -> list[Rules]:
        return [r for flag in flags for r in self.rules.get(flag, ()) if r.fits.search(word)]


def read_suffix_table(aff: Path, dic: Path) -> SuffixTable:
    """Read a UTF-8 dictionary with flags of one byte, which may be given by AF and AM aliases."""
    # The .aff file is read as bytes, since its flags need not be valid UTF-8.
    rows = [line.split() for line in aff.read_bytes().splitlines() if line.strip()]
    # The first line of each table holds its size, so that alias 1 is the second.
    flag_sets = [row[1] for row in rows if row[0] == b"AF"]
    descriptions = [b" ".join(row[1:]) for row in rows if row[0] == b"AM"]

    def flags_of(written: bytes) -> bytes:
        return flag_sets[int(written)] if flag_sets and written.isdigit() else written

    groups = defaultdict[tuple[int, str, str], list[tuple[str, bytes]]](list)
    for _, flag, strip, adds, condition, *_ in (r for r in rows if r[0] == b"SFX" and r[4:]):
        letters, _, flags = adds.partition(b"/")
        key = flag[0], _text(strip).strip("0"), _text(condition)
        groups[key].append((_text(letters).strip("0"), flags_of(flags)))
    rules = defaultdict[int, list[Rules]](list)
    for (number, stripped, ending), added in groups.items():
        # In Hunspell's conditions a hyphen is a letter, and never a range.
        fits = re.compile(ending.replace("-", r"\-") + f"$(?<={re.escape(stripped)})")
        rules[number].append(Rules(stripped, fits, tuple(added)))

    entries = []
    for line in dic.read_bytes().splitlines()[1:]:
        entry, _, fields = line.partition(b"\t")
        word, _, flags = entry.partition(b"/")
        described = _text(descriptions[int(fields)] if fields.isdigit() else fields)
        speech = re.search(r"po:(\S+)", described)
        entries.append(
            Entry(_text(word), speech[1] if speech else "", "st:" in described, flags_of(flags))
        )
    return SuffixTable(dict(rules), entries)


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
