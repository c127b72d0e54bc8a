"""libhyphen's ``.dic`` files, which LibreOffice, Scribus and Pyphen read."""

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from patgen_nn.core.dictionary import SEPARATORS, Dictionary, Level
from patgen_nn.core.errors import InputError
from patgen_nn.core.patterns import TRIGGER, PatternSet
from patgen_nn.formats.closure import closed, replaced_span

MAX_DIC_BYTES = 1 << 25
MAX_LINE_BYTES = 98  # libhyphen's buffer; 2.8.8 reads the rest of a longer line as a pattern
_KEYWORD = re.compile(r"\n((?:COMPOUND)?(?:LEFT|RIGHT)HYPHENMIN|NOHYPHEN)[ \t]*(.*)")
_COMMENT = re.compile(r"\n[%#] ?(.*)")
_AFTER_LETTERS = re.compile(rb"[/ \t].*")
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
        "UTF-8",
        f"LEFTHYPHENMIN {patterns.left_min}",
        f"RIGHTHYPHENMIN {patterns.right_min}",
        *(line for note in notes for line in _comment(note)),
        *_pattern_lines(patterns, letters),
        *_separator_guards(patterns, letters),
    ]
    for line in lines:
        if len(line) * 4 > MAX_LINE_BYTES and len(line.encode()) > MAX_LINE_BYTES:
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


def _comment(note: str) -> Iterator[str]:
    line = "%"
    for word in re.findall(r"\S{1,96}" if note.isascii() else r"\S{1,24}", note):
        if len(f"{line} {word}".encode()) > MAX_LINE_BYTES:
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
    if two_levels:
        barred = tuple(filter(None, settings.get("NOHYPHEN", "").rstrip().split(",")))
        patterns = _level("\n" + second.partition("\n")[2])
        return Dictionary(
            patterns, _level(first), margins, (inner_left, inner_right), barred, notes
        )
    patterns = _level(first)
    if not patterns.lines:
        raise InputError("holds no patterns", path)
    inner = inner_left or left_min or 3, inner_right or right_min or 3
    return Dictionary(patterns, None, margins, inner, tuple(SEPARATORS), notes)


def _level(text: str) -> Level:
    text = _KEYWORD.sub("", text)
    # Whole-file operations on bytes: a loop over the lines would take ten times as long.
    letters = _AFTER_LETTERS.sub(b"", text.encode()).translate(None, b"0123456789").decode()
    lines = dict(zip(letters.split("\n"), text.split("\n"), strict=True))
    del lines[""]
    return Level(lines)


def is_dic(path: Path) -> bool:
    """Whether the file is named ``.dic`` or starts as one does."""
    start = _read(path, 20).removeprefix(codecs.BOM_UTF8).upper()
    return path.suffix.lower() == ".dic" or start.startswith((b"UTF-8", b"ISO8859-"))


def declared_encoding(path: Path) -> str:
    """Python's name for the encoding on the file's first line."""
    line = (_read(path, 100).splitlines() or [b""])[0].removeprefix(codecs.BOM_UTF8)
    name = line.decode("ascii", "replace").strip()
    try:
        encoding = codecs.lookup(name.lower().removeprefix("microsoft-")).name
        if b"a1\n".decode(encoding) == "a1\n":
            return encoding
    except (LookupError, ValueError):
        pass
    raise InputError(f"a .dic file starts with its encoding, such as UTF-8, not {name!r}", path, 1)


def _decoded(path: Path) -> str:
    """The lines after the first, each preceded by a line feed."""
    encoding, data = declared_encoding(path), _read(path, MAX_DIC_BYTES + 1)
    if len(data) > MAX_DIC_BYTES:
        raise InputError(f"larger than the limit of {MAX_DIC_BYTES >> 20} MiB", path)
    data = b"\n" + data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").partition(b"\n")[2]
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"not {encoding} text, as line 1 declares", path, line) from error


def _read(path: Path, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
