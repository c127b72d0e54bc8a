"""Everything that is wrong with a pattern file's text, and the repairs that are certain."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.lint.level_checks import Levels
from patgen_nn.lint.line_checks import line_findings
from patgen_nn.patterns.dic_file import encoding_named
from patgen_nn.patterns.dic_line import letters_of, parsed
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.tex_file import TexEntry, read_tex

# The names that LibreOffice's own files use, by Python's name for the encoding.
_NAMES = {
    "utf-8": "UTF-8",
    "cp1251": "microsoft-cp1251",
    "koi8-r": "KOI8-R",
    "koi8-u": "KOI8-U",
    "tis-620": "TIS620-2533",
    **{f"iso8859-{part}": f"ISO8859-{part}" for part in (*range(1, 11), 13, 14, 15)},
}
MARGINS = 2, 2  # the default of both engines
_ROUNDS = 4  # of repairs; one may uncover another


class DicLint:
    """The findings in the bytes of a ``.dic`` file."""

    def __init__(self, data: bytes) -> None:
        if b"\0" in data:
            raise InputError("not a text file in UTF-8 or an 8-bit encoding")
        self.text, self.findings = _opened(data)
        self.text.refuse_if_huge()
        self.levels = Levels(self.text)
        self.findings += (
            one
            for one in line_findings(self.text)
            if not (one.kind is Fault.SHARED and self.levels.shares_safely(parsed(one.text)))
        )
        self.findings += self.levels.findings()
        self.findings.sort(key=lambda finding: finding.line)

    def repaired(self) -> bytes:
        """The file with every certain repair made."""
        current = self
        for _ in range(_ROUNDS):
            sure = [finding for finding in current.findings if finding.repairable]
            if not sure:
                break
            # The closure comes last, from lines that are all read as meant.
            others = [finding for finding in sure if finding.kind is not Fault.CLOSURE]
            current = DicLint(current.mended(others or sure))
        return current.text.encoded()

    def mended(self, findings: Sequence[Finding]) -> bytes:
        """The file with these repairs, even guessed ones. Never mix closure with other kinds."""
        repairs = [(one, one.repair) for one in findings if one.repair is not None]
        if findings[0].kind is Fault.TWO_LEVELS:
            text = self.text.edited({n: [] for n, level, _ in self.text.patterns() if level == 0})
        elif findings[0].kind is Fault.CLOSURE:
            lines = {one.letters: repair[0] for one, repair in repairs}
            text = self.text.with_patterns([{}] * (len(self.levels.kept) - 1) + [lines])
        else:
            text = self.text.edited({one.line: repair for one, repair in repairs})
        try:
            return text.encoded()
        except UnicodeError as error:
            raise InputError(f"a repair needs a letter that {text.encoding} lacks") from error

    def dictionary(self) -> Dictionary:
        """Only the lines' letters, which tell the language however faulty the file is."""
        level = DicLevel("\n".join(letters for kept in self.levels.kept for letters in kept))
        title = tuple(line[1:].strip() for line in self.text.lines[:5] if line.startswith("%"))
        return Dictionary(level, None, MARGINS, MARGINS, (), title)


def _opened(data: bytes) -> tuple[DicText, list[Finding]]:
    """The text, in the encoding that it is really in if that is certain."""
    text = DicText.of(data, "utf-8")
    header, findings, declared = text.lines[0], [], encoding_named(text.lines[0])
    patterns = "".join(line for _, _, line in text.patterns())
    is_utf8 = patterns.encode(errors="ignore").decode() == patterns
    letters = next((letters_of(x) for _, _, x in text.patterns() if not x.isascii()), "")
    if declared not in _NAMES:
        # With no name at all, line 1 is a pattern or a comment that has to stay.
        sure = is_utf8 and declared is None and not header.strip()[:1].isupper()
        lines = ["UTF-8", *[header] * bool(header.strip())]
        findings.append(Finding(Fault.HEADER, 1, header, lines if sure else None, letters))
        text = text if is_utf8 else DicText.of(data, "latin-1")
    elif declared != "utf-8" and is_utf8 and letters:
        findings.append(
            Finding(Fault.ENCODING, 1, f"{header}, but UTF-8 follows", ["UTF-8"], letters)
        )
    else:
        text = DicText.of(data, declared)
        marked = data.startswith(codecs.BOM_UTF8)
        if marked or header != _NAMES[declared]:
            shown = "a byte order mark" if marked else repr(header)
            findings.append(Finding(Fault.HEADER, 1, shown, [_NAMES[declared]], letters))
    if data.count(b"\r") > data.count(b"\r\n"):
        first = findings[0].repair if findings else None
        findings.append(Finding(Fault.LINE_ENDS, 1, "", first or [text.lines[0]]))
        text = replace(text, newline="\n")
    return text, findings


def tex_findings(path: Path) -> Iterator[Finding]:
    """The patterns that repeat an earlier one's letters."""
    first: dict[str, TexEntry] = {}
    for entry, letters, digits in read_tex(path).written:
        if entry.path == path and any(digits) and first.setdefault(letters, entry) is not entry:
            shown = f"{entry.text}, as on line {first[letters].line}"
            yield Finding(Fault.TEX_DUPLICATE, entry.line, shown, ())
