"""Faults that one line of a ``.dic`` file shows by itself."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.patterns.dic_file import KEYWORD, MAX_LINE_BYTES, MAX_LINE_LENGTH
from patgen_nn.patterns.dic_line import letters_of, parsed
from patgen_nn.patterns.dic_text import DicText

_ESCAPE = re.compile(r"\^\^([0-9a-f]{2})")
_DIGIT_RUN = re.compile(r"[0-9]+([0-9])")
_PLAIN = re.compile(r"\.?(?:[0-9]?[^\W\d_])+[0-9]?\.?")
_DEAD = re.compile(r"[\\{}]|[^.]\.+[^.]|^\.*$")
_OUTER = re.compile(r"^[1-9](?=\.)|(?<=\.)[1-9]$")
_REPLACEMENT = re.compile(r"[^,=]*=[^,=]*,\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*")
_COMMENT_WIDTH = 96
_UNDECODED = re.compile("[\udc80-\udcff]")


def line_findings(text: DicText) -> Iterator[Finding]:
    levels = sum(line.startswith("NEXTLEVEL") for line in text.lines)
    level = 0
    for number, line in enumerate(text.lines[1:], 2):
        if _UNDECODED.search(line):
            yield Finding(Fault.ENCODING, number, line)
        elif 4 * len(line) >= MAX_LINE_BYTES and text.size(line) > MAX_LINE_BYTES:
            yield _too_long(text, number, line)
        elif line.startswith("#"):
            yield Finding(Fault.HASH_COMMENT, number, line, [f"%{line[1:]}"])
        elif keyword := KEYWORD.match(line):
            if level or (keyword[0] == "NOHYPHEN" and not levels):
                yield Finding(Fault.IGNORED, number, line)
            level += keyword[0] == "NEXTLEVEL"
        elif not (line.startswith("%") or not line.strip() or _is_plain(line)):
            yield from _pattern_findings(number, line.rstrip())


def _meant(line: str) -> list[str]:
    """What the author of a faulty line most likely meant."""
    found = []
    for token in _tokens(line[:MAX_LINE_LENGTH]):
        pattern, slash, change = _unescaped(token).partition("/")
        pattern = unicodedata.normalize("NFC", _DIGIT_RUN.sub(r"\1", pattern)).lower()
        if not _DEAD.search(letters_of(pattern)):
            found.append(pattern + slash + change)
    return found


def _is_plain(line: str) -> bool:
    return bool(_PLAIN.fullmatch(line)) and line == _composed(line).lower()


def _composed(text: str) -> str:
    # NFC also takes a few Indic letters apart, and their files are right to keep them whole.
    composed = unicodedata.normalize("NFC", text)
    return composed if len(composed) < len(text) else text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _tokens(line: str) -> list[str]:
    content = line.partition("%")[0]
    return re.sub(r"\s*,\s*", ",", content).split() if "/" in content else content.split()


def _too_long(text: DicText, number: int, line: str) -> Finding:
    if line.lstrip()[:1] not in "%#":
        tokens = _tokens(line) if len(line) <= MAX_LINE_LENGTH else []
        apart = len(tokens) > 1 and all(map(_is_plain, tokens))
        letters = letters_of(tokens[-1]) if tokens else ""
        return Finding(Fault.LONG_LINE, number, line, _apart(line) if apart else None, letters)
    rows = textwrap.wrap(line.lstrip()[1:], _COMMENT_WIDTH * len(line) // text.size(line) - 8)
    data = line.encode(text.encoding, "replace")
    tails = (data[at : at + 99].split(b" ")[0] for at in range(99, len(data), 99))
    read = (letters_of(tail.decode(text.encoding, "replace")) for tail in tails)
    # Even without digits, letters make states, and those hide shorter patterns.
    letters = next((tail for tail in read if tail.lstrip(".")[:1].islower()), "")
    kind = Fault.LONG_LINE if letters else Fault.LONG_COMMENT
    state = re.match(r"\.?\w*", letters)
    return Finding(
        kind, number, line, [f"% {row.strip()}" for row in rows], state[0] if state else ""
    )


def _apart(line: str) -> list[str]:
    _, mark, comment = line.partition("%")
    return [*[f"%{comment}"] * bool(mark), *_tokens(line)]


def _pattern_findings(number: int, line: str) -> Iterator[Finding]:
    meant = _meant(line)
    letters = letters_of(meant[-1]) if meant else ""
    pattern, slash, _ = line.partition("/")

    def finding(kind: Fault, repair: list[str] | None = None) -> Finding:
        """Without a certain repair, the likely meaning serves as a guess."""
        return Finding(kind, number, line, repair or meant, letters, guessed=repair is None)

    if line.lstrip().startswith(("%", "#")):
        yield finding(Fault.DEAD, [f"%{line.lstrip()[1:]}"])
    elif not meant:
        yield finding(Fault.DEAD)
    elif re.search(r"\s", pattern) or "%" in line:
        tokens = _tokens(line)
        sure = all(re.search("[1-9]", token) and letters_of(token) for token in tokens)
        yield finding(Fault.SPACES, _apart(line) if sure else None)
    elif _ESCAPE.search(line):
        yield finding(Fault.ESCAPE, [_unescaped(line)])
    elif _DIGIT_RUN.search(pattern):
        yield finding(Fault.DIGITS)
    elif pattern != _composed(pattern).lower():
        yield finding(Fault.SPELLING, [_composed(line)] if pattern == pattern.lower() else None)
    elif slash:
        yield from _replacement_findings(Finding(Fault.REPLACEMENT, number, line, None, letters))
    elif _OUTER.search(line):
        yield finding(Fault.OUTER_DIGIT, [_OUTER.sub("", line)])


def _replacement_findings(fault: Finding) -> Iterator[Finding]:
    pattern, _, change = fault.text.partition("/")
    line, size = parsed(fault.text), len(fault.letters.strip("."))
    if not line.odd_gaps and line.replacement and _REPLACEMENT.fullmatch(change):
        return  # a closure tool has outranked its break; engines then ignore it
    span = _REPLACEMENT.fullmatch(change)
    if span is None:
        whole = change.count("=") == 1 and "," not in change  # libhyphen replaces the whole match
        yield fault._replace(repair=[f"{pattern}/{change},1,{size}"] if whole else None)
    elif not (int(span[1]) >= 1 <= int(span[2]) and int(span[1]) + int(span[2]) <= size + 1):
        yield fault
    elif not any(map(line.replaces_at, line.odd_gaps)):
        yield fault._replace(kind=Fault.SHARED, gaps=line.odd_gaps)
    elif len(line.odd_gaps) > 1:
        others = [gap for gap in line.odd_gaps if not line.replaces_at(gap)]
        yield fault._replace(kind=Fault.SHARED, gaps=others or line.odd_gaps)
