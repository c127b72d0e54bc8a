"""libhyphen's ``.dic`` files, which LibreOffice, Scribus and Pyphen read."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.patterns.closure import closed, replaced_span
from patgen_nn.patterns.dictionary import SEPARATORS, Dictionary, Level
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet

MAX_DIC_BYTES = 1 << 25
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1000  # of a pattern line that is read
MAX_LINE_BYTES = 98  # libhyphen's buffer; 2.8.8 reads the rest of a longer line as a pattern
_KEYWORD = re.compile(r"\n((?:COMPOUND)?(?:LEFT|RIGHT)HYPHENMIN|NOHYPHEN)[ \t]*(.*)")
_COMMENT = re.compile(r"\n[%#] ?(.*)")
_AFTER_LETTERS = re.compile(rb"[/ \t].*")
_INDENT = re.compile(rb"\n[ \t]+")
_ENDLESS_LINE = re.compile(rf"\n[^%#\n].{{{MAX_LINE_LENGTH}}}")
_LOOSE_ACCENT = re.compile("[\u0300-\u036f]")
_PATTERN_DIGIT = re.compile("[1-9]")
_NUMBER = re.compile("[0-9]{0,3}")


def render_dic(patterns: PatternSet, notes: Sequence[str] = (), alphabet: str = "") -> bytes:
    """A file on which libhyphen and Pyphen give `patterns.breaks`. `notes` become comments.

    Pass the language's `alphabet` with spelling changes: a few digits next to a change have to be
    written out for each letter that may follow it, and are lost before any other.

    >>> render_dic(PatternSet.of(["a1b", "xabc1"])).decode().split()[5:8]
    ['a1b', 'xa1b', 'xabc1']
    """
    letters = "".join(sorted(set("".join(patterns.digits) + alphabet) - {"."}))
    if unfit := re.search(r"[\s\d/%#]", letters):
        raise InputError(f"a .dic file cannot hold the letter {unfit[0]!r}")
    lines = [
        *_header((patterns.left_min, patterns.right_min), notes),
        *_pattern_lines(patterns, letters),
        *_separator_guards(patterns, letters),
    ]
    for line in filterfalse(fits_a_line, lines):
        raise InputError(f"{line!r} is longer than libhyphen's {MAX_LINE_BYTES} bytes a line")
    return "\n".join([*lines, ""]).encode()


def as_dictionary(patterns: PatternSet, left: int = 0, right: int = 0) -> Dictionary:
    """A matcher for plain patterns, with no file between. `left` and `right` widen the margins."""
    level = _level("\n" + "\n".join(_pattern_lines(patterns, "")))
    margins = max(left, patterns.left_min), max(right, patterns.right_min)
    # Where the apostrophe is a letter, as in French, a word is not cut at it.
    if re.search("['’]", "".join(patterns.digits)):
        return Dictionary(level, Level({}), margins, margins, ("-",))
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
                (before, after), spot = replaced_span(change), change.at(gap)
                text = f"{state[gap - before : gap - spot.cut_before]}{spot.pre}={spot.post}"
                first = gap - before + 1 - state.startswith(".")
                replacement = f"/{text},{first},{before + after}"
        yield line + state[start:] + replacement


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
    return "\n".join([*filter(fits_a_line, lines), ""]).encode()


def read_dic(path: Path, left: int = 0, right: int = 0) -> Dictionary:
    """Load any ``.dic`` file. As in libhyphen, `left` and `right` can only widen its margins."""
    text = _decoded(path)
    notes = tuple(note.rstrip() for note in _COMMENT.findall(text))
    first, two_levels, second = _COMMENT.sub("", text).partition("\nNEXTLEVEL")
    settings = dict(_KEYWORD.findall(first))
    left_min, right_min, inner_left, inner_right = (
        int(_NUMBER.findall(settings.get(f"{name}HYPHENMIN", ""))[0] or 0)
        for name in ("LEFT", "RIGHT", "COMPOUNDLEFT", "COMPOUNDRIGHT")
    )
    margins = max(left, left_min) or 2, max(right, right_min) or 2
    levels = [first, "\n" + second.partition("\n")[2]][: 1 + bool(two_levels)]
    levels = [_KEYWORD.sub("", level) for level in levels]
    if not any(map(_PATTERN_DIGIT.search, levels)):
        raise InputError("holds no patterns", path)
    levels = [level.lower() if level.isupper() else level for level in levels]
    if two_levels:
        barred = tuple(filter(None, settings.get("NOHYPHEN", "").rstrip().split(",")))
        compounds, patterns = map(_level, levels)
        return Dictionary(patterns, compounds, margins, (inner_left, inner_right), barred, notes)
    inner = inner_left or left_min or 3, inner_right or right_min or 3
    return Dictionary(_level(levels[0]), None, margins, inner, tuple(SEPARATORS), notes)


def _level(text: str) -> Level:
    # Whole-file operations on bytes: a loop over the lines would take ten times as long.
    letters = _AFTER_LETTERS.sub(b"", text.encode()).translate(None, b"0123456789").decode()
    keys = letters.split("\n")
    lines = dict(zip(keys, text.split("\n"), strict=True))
    del lines[""]
    return Level(lines, len(keys) - keys.count("") - len(lines))


def is_dic(path: Path) -> bool:
    """Whether the file is named ``.dic`` or starts as one does."""
    named = path.suffix.lower() == ".dic"
    return named or _first_line(path).upper().startswith(("UTF-8", "ISO8859-"))


def declared_encoding(path: Path) -> str:
    """Python's name for the encoding on the file's first line."""
    name = _first_line(path)
    try:
        encoding = codecs.lookup(name.lower().removeprefix("microsoft-")).name
        if b"a1\n\\n+A-".decode(encoding) == "a1\n\\n+A-":  # not UTF-16, nor a codec of escapes
            return encoding
    except (LookupError, ValueError):
        pass
    cause = f"a .dic file starts with its encoding, such as UTF-8, not {name[:40]!r}"
    raise InputError(cause, path, 1)


def _first_line(path: Path) -> str:
    start = _read(path, 200).removeprefix(codecs.BOM_UTF8).lstrip()
    return (start.splitlines() or [b""])[0].decode("ascii", "replace").strip()


def _decoded(path: Path) -> str:
    """The lines after the encoding's, each after a line feed, unindented and accents composed."""
    encoding, data = declared_encoding(path), _read(path, MAX_DIC_BYTES + 1)
    if len(data) > MAX_DIC_BYTES:
        raise InputError(f"larger than the limit of {MAX_DIC_BYTES >> 20} MiB", path)
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.count(b"\n") > MAX_LINES:
        raise InputError(f"longer than the limit of {MAX_LINES:,} lines", path)
    data = _INDENT.sub(b"\n", data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"not {encoding} text, as line 1 declares", path, line) from error
    if endless := _ENDLESS_LINE.search(text):
        cause = f"longer than {MAX_LINE_LENGTH:,} characters; a .dic file has one pattern a line"
        raise InputError(cause, path, text.count("\n", 0, endless.end()) + 1)
    # Only where accents are loose: NFC would also take apart the letters of some Indic files.
    if _LOOSE_ACCENT.search(text):
        text = unicodedata.normalize("NFC", text)
    return "\n" + text.lstrip().partition("\n")[2]


def _read(path: Path, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
