"""libhyphen's ``.dic`` files, which LibreOffice, Scribus and Pyphen read."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, product
from pathlib import Path

from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.files import (
    as_lines,
    decode,
    read_limited,
    reading,
    refuse_long_lines,
    with_line_feeds,
)
from patgen_nn.patterns.apostrophes import (
    APOSTROPHES,
    apostrophe_in,
    separators_for,
    with_every_apostrophe,
)
from patgen_nn.patterns.closure import closed
from patgen_nn.patterns.dic_line import Replacement
from patgen_nn.patterns.dictionary import SEPARATORS, DicLevel, Dictionary
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge, parse_pattern
from patgen_nn.patterns.two_levels import TwoLevels, levels_of

MAX_DIC_BYTES = 1 << 25
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1000  # of a pattern line that is read
MAX_LINE_BYTES = 98  # libhyphen's buffer; 2.8.8 reads the rest of a longer line as a pattern
KEYWORD = re.compile("(?:COMPOUND)?(?:LEFT|RIGHT)HYPHENMIN|NOHYPHEN|NEXTLEVEL")
PATTERN_DIGIT = re.compile("[1-9]")
_NOT_A_PATTERN = re.compile(rf"\n(?=[%#CLRN])([%#] ?|{KEYWORD.pattern})(.*)")
_INDENT = re.compile(r"\n[ \t]+")
_LOOSE_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile("[0-9]{0,3}")


def render_dic(
    patterns: PatternSet | TwoLevels, notes: Sequence[str] = (), alphabet: str = ""
) -> bytes:
    """A file on which libhyphen, and with one level Pyphen, give `patterns.breaks`.

    `notes` become comments. Pass the language's `alphabet` with spelling changes: a few digits next
    to a change have to be written out for each letter that may follow, and are lost before others.
    With an apostrophe in the alphabet or the patterns, no word is cut at any form of it.

    >>> render_dic(PatternSet.of(["a1b", "xabc1"])).decode().split()[5:8]
    ['a1b', 'xa1b', 'xabc1']
    """
    levels = [with_every_apostrophe(level) for level in levels_of(patterns)]
    signs = set(alphabet).union(*("".join(level.digits) for level in levels))
    signs.update(APOSTROPHES if apostrophe_in("".join(signs)) else "")
    letters, lower = "".join(sorted(signs - {"."})), levels[-1]
    if unfit := re.search(r"[\s\d/%#]", letters):
        raise InputError(f"a .dic file cannot hold the letter {unfit[0]!r}")
    margins = lower.left_min, lower.right_min
    lines = _header(margins, notes)
    separators = separators_for(letters)
    if isinstance(patterns, TwoLevels):
        upper = list(_pattern_lines(_first_level(levels[0], letters), letters))
    else:  # Pyphen reads these too, but takes the guards' later lines in their place
        upper = [f"1{mark}1" for mark in separators if separators != SEPARATORS]
    if upper:
        lines[3:3] = _margin_lines("COMPOUND", margins)
        lines += [f"NOHYPHEN {','.join(separators)}", *upper, "NEXTLEVEL"]
    if isinstance(patterns, TwoLevels):
        lines += _pattern_lines(_guarded_pieces(lower, letters), letters)
    else:
        lines += [*_pattern_lines(lower, letters), *_separator_guards(lower, letters)]
    for line in filterfalse(fits_a_line, lines):
        raise InputError(f"{line!r} is longer than libhyphen's {MAX_LINE_BYTES} bytes a line")
    return as_lines(lines)


def as_dictionary(patterns: PatternSet, left: int = 0, right: int = 0) -> Dictionary:
    """A matcher for plain patterns, with no file between. `left` and `right` widen the margins."""
    level = DicLevel("\n".join(_pattern_lines(patterns, "")))
    margins = max(left, patterns.left_min), max(right, patterns.right_min)
    # Where the apostrophe is a letter, as in French, a word is not cut at it.
    if re.search("['’]", "".join(patterns.digits)):
        return Dictionary(level, DicLevel(), margins, margins, ("-",))
    return Dictionary(level, None, margins, margins, tuple(SEPARATORS))


def fits_a_line(line: str) -> bool:
    return len(line.encode()) <= MAX_LINE_BYTES


def _header(margins: tuple[int, int], notes: Sequence[str]) -> list[str]:
    return ["UTF-8", *_margin_lines("", margins), *(x for note in notes for x in _comment(note))]


def _margin_lines(kind: str, margins: tuple[int, int]) -> list[str]:
    return [f"{kind}LEFTHYPHENMIN {margins[0]}", f"{kind}RIGHTHYPHENMIN {margins[1]}"]


def _comment(note: str) -> Iterator[str]:
    line = "%"
    for word in re.findall(r"\S{1,96}" if note.isascii() else r"\S{1,24}", note):
        if not fits_a_line(f"{line} {word}"):
            yield line
            line = "%"
        line += f" {word}"
    yield line


def _pattern_lines(patterns: PatternSet, letters: str) -> Iterator[str]:
    changes = {change.left + change.right: change for change in patterns.changes}
    for state, digits in closed(patterns, letters):
        line, start, replacement = "", 0, ""
        for gap, digit in digits:
            line += f"{state[start:gap]}{digit}"
            start = gap
            if digit == TRIGGER and changes:
                change = next(filter(None, (changes.get(state[i:]) for i in range(gap))), None)
                if change is None or not change.fits(state, gap):
                    raise InputError(f"a pattern in {state!r} holds a 7 but is no spelling change")
                text, first, length = Replacement.of(change.at(gap), state)
                replacement = f"/{text},{first + 1 - state.startswith('.')},{length}"
        yield line + state[start:] + replacement


def _first_level(seams: PatternSet, letters: str) -> PatternSet:
    """The seams, with the cuts that libhyphen makes by itself only in a file of one level.

    It looks for seams while ``x-ajka`` is still whole, so ``.ajk2`` is repeated as ``-ajk2``. A
    pattern that only cuts needs no copy: it applies when the part comes round as a piece.
    """
    digits = dict(seams.digits)
    for text, values in seams.digits.items():
        if "." in text and any(digit and digit % 2 == 0 for digit in values):
            for copy in {
                text.replace(".", "-", 1),
                "-".join(text.rsplit(".", 1)),
                text.replace(".", "-"),
            }:
                merge(digits, copy, values)
    cuts = (f"9{mark}9" for mark in separators_for(letters))
    for pattern in (*cuts, *(f"8{x}." for x in letters)):
        merge(digits, *parse_pattern(pattern))
    return PatternSet(digits, (), 1, 1)


def _guarded_pieces(pieces: PatternSet, letters: str) -> PatternSet:
    """libhyphen lets a piece's first gap escape the right margin, as a-n in an|bau. Forbid it."""
    if pieces.left_min > 1:
        return pieces
    digits = dict(pieces.digits)
    for length in range(1, min(pieces.right_min, 3)):
        for ending in map("".join, product(letters, repeat=length)):
            merge(digits, *parse_pattern(f"8{ending}."))
    return replace(pieces, digits=digits)


def _separator_guards(patterns: PatternSet, letters: str) -> Iterator[str]:
    """Keep Pyphen off the gaps near a hyphen. libhyphen splits there, and never sees these."""
    yield from (f"8{mark}8" for mark in SEPARATORS if mark not in letters)
    if "-" not in letters:
        yield from (f"-{letter}8" for letter in letters if patterns.left_min > 1)
        yield from (f"8{letter}-" for letter in letters if patterns.right_min > 1)


def rewrite_dic(dictionary: Dictionary) -> bytes:
    """A loaded file in UTF-8, with its own lines, in the strict form that libhyphen needs."""
    lines = _header(dictionary.margins, dictionary.notes)
    if dictionary.compounds is not None or dictionary.compound_margins != dictionary.margins:
        lines[3:3] = _margin_lines("COMPOUND", dictionary.compound_margins)
    if dictionary.compounds is not None:
        barred = [f"NOHYPHEN {','.join(dictionary.no_hyphen)}"] if dictionary.no_hyphen else []
        lines += [*barred, *dictionary.compounds.lines.values(), "NEXTLEVEL"]
    lines += dictionary.patterns.lines.values()
    return as_lines(filter(fits_a_line, lines))


def read_dic(path: Path, left: int = 0, right: int = 0) -> Dictionary:
    """Load any ``.dic`` file. As in libhyphen, `left` and `right` can only widen its margins."""
    text = _text_of(path)
    with blaming(path):
        return parse_dic(text, left, right)


def parse_dic(text: str, left: int = 0, right: int = 0) -> Dictionary:
    """The same for a file's text in its strict form, as we write it."""
    # One pass finds comments and keywords. A loop over all lines would take ten times as long.
    first, *rest = _NOT_A_PATTERN.split("\n" + text.partition("\n")[2])
    texts, notes, settings = [[first]], [], {}
    for kind, value, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if kind[0] in "%#":
            notes.append(value.rstrip())
        elif len(texts) == 1:  # libhyphen ignores settings below NEXTLEVEL
            settings[kind] = value.strip()
            texts += [[]] * (kind == "NEXTLEVEL")
        texts[-1].append(following)
    levels = [DicLevel(text.lower() if text.isupper() else text) for text in map("".join, texts)]
    if not any(PATTERN_DIGIT.search(level.text) for level in levels):
        raise InputError("holds no patterns")
    left_min, right_min, inner_left, inner_right = (
        int(_NUMBER.findall(settings.get(f"{name}HYPHENMIN", ""))[0] or 0)
        for name in ("LEFT", "RIGHT", "COMPOUNDLEFT", "COMPOUNDRIGHT")
    )
    margins = max(left, left_min) or 2, max(right, right_min) or 2
    if len(levels) == 1:
        inner = inner_left or left_min or 3, inner_right or right_min or 3
        return Dictionary(levels[0], None, margins, inner, tuple(SEPARATORS), tuple(notes))
    barred = tuple(filter(None, settings.get("NOHYPHEN", "").split(",")))
    return Dictionary(levels[1], levels[0], margins, (inner_left, inner_right), barred, (*notes,))


def is_dic(path: Path) -> bool:
    """Whether the file is named ``.dic`` or starts as one does."""
    named = path.suffix.lower() == ".dic"
    return named or _first_line(path).upper().startswith(("UTF-8", "ISO8859-"))


def declared_encoding(path: Path) -> str:
    """Python's name for the encoding on the file's first line."""
    name = _first_line(path)
    if encoding := encoding_named(name):
        return encoding
    cause = f"a .dic file starts with its encoding, such as UTF-8, not {name[:40]!r}"
    raise InputError(cause, path, 1)


def encoding_named(header: str) -> str | None:
    """``microsoft-cp1251`` gives ``cp1251``. UTF-16 and codecs of escapes give None."""
    try:
        name = header.strip().lower().removeprefix("microsoft-").removesuffix("-2533")
        encoding = codecs.lookup(name).name
        return encoding if b"a1\n\\n+A-".decode(encoding) == "a1\n\\n+A-" else None
    except (LookupError, ValueError):
        return None


def _first_line(path: Path) -> str:
    with reading(path), open(path, "rb") as file:
        start = file.read(200).removeprefix(codecs.BOM_UTF8).lstrip()
    return (start.splitlines() or [b""])[0].decode("ascii", "replace").strip()


def _text_of(path: Path) -> str:
    """The file's lines, unindented and with their accents composed."""
    encoding = declared_encoding(path)
    data = read_limited(path, MAX_DIC_BYTES).removeprefix(codecs.BOM_UTF8)
    text = with_line_feeds(decode(data, encoding, path, "line 1 must name the file's encoding"))
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise InputError(f"longer than the limit of {MAX_LINES:,} lines", path)
    text = _INDENT.sub("\n", text)
    refuse_long_lines(text, MAX_LINE_LENGTH, path, "a .dic file has one pattern a line", "%#")
    # Only where accents are loose: NFC would also take apart the letters of some Indic files.
    if (b"\xcc" in data or b"\xcd" in data) and _LOOSE_ACCENT.search(text):
        text = unicodedata.normalize("NFC", text)
    return text.lstrip()
