"""Why a word breaks as it does."""

from dataclasses import dataclass, replace
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES, declared_encoding, is_dic
from patgen_nn.patterns.dic_text import DicText, read_bytes
from patgen_nn.patterns.dictionary import Level
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.patterns.matching import LiangLevel, Match, levels_of, matches, pyphen_breaks, states
from patgen_nn.patterns.pattern_set import format_pattern
from patgen_nn.pipeline.languages import released_dictionary


@dataclass(frozen=True)
class Row:
    match: Match
    line: int | None  # in the file; None for a TeX exception, or a pattern from another file
    wins: list[int]  # the gaps that it decides
    hidden_by: str  # the longer state that keeps libhyphen from applying it, if that matters


@dataclass(frozen=True)
class Pass:
    """One level applied to the word or to a piece of it."""

    text: str
    finds_compounds: bool
    rows: list[Row]
    digits: dict[int, int]  # the winning one by gap, which counts the letters before it


@dataclass(frozen=True)
class Explanation:
    word: str
    broken: str
    margins: tuple[int, int]
    passes: list[Pass]
    in_pyphen: str | None  # only if Pyphen breaks it otherwise than libhyphen


class _Watched(Level):
    """Notes each text that a level is asked to break."""

    def __init__(self, level: Level, log: list[tuple[Level, str]]) -> None:
        self._level, self._log = level, log

    def breaks(self, word: str) -> list[Break]:
        self._log.append((self._level, word))
        return self._level.breaks(word)


class Explainer:
    """Explains with a language's dictionary, or with any ``.dic`` or TeX pattern file."""

    def __init__(self, lang: str = "hu", dic: Path | None = None, encoding: str = "utf-8") -> None:
        self.path = released_dictionary(lang) if dic is None else dic
        self._is_dic = is_dic(self.path)
        self._dictionary = load_dictionary(self.path, encoding=encoding)
        if self._is_dic:
            text = DicText.of(read_bytes(self.path, MAX_DIC_BYTES), declared_encoding(self.path))
            self._blanked = text.blanked()
            self._lines: dict[tuple[int, str], int] = {
                (level, line.strip()): number for number, level, line in text.patterns()
            }
        else:
            self._load_tex(encoding)

    def _load_tex(self, encoding: str) -> None:
        """Show the author's patterns, not the closure that the matcher makes of them."""
        from patgen_nn.core.files import read_text  # late: a .dic file needs none of these
        from patgen_nn.patterns.tex_file import read_tex
        from patgen_nn.patterns.tex_text import entries

        digits = read_tex(self.path, encoding).combined().digits
        level = LiangLevel({text: format_pattern(text, own) for text, own in digits.items()})
        self._dictionary = replace(self._dictionary, patterns=level)
        self._lines = {
            (0, level.lines[entry.letters]): entry.line
            for entry in entries(read_text(self.path, encoding))
            if entry.letters in level.lines
        }

    def explain(self, written: str) -> Explanation:
        word, dictionary = fold(written), self._dictionary
        if not 0 < len(word) <= MAX_WORD_LENGTH or not word.isprintable() or " " in word:
            raise InputError(
                f"{written[:40]!r} is not one word of at most {MAX_WORD_LENGTH} letters"
            )
        log: list[tuple[Level, str]] = []
        upper = dictionary.compounds and _Watched(dictionary.compounds, log)
        watched = replace(dictionary, patterns=_Watched(dictionary.patterns, log), compounds=upper)
        broken = "-".join(pieces(word, watched.breaks(word)))
        passes = [self._pass(level, text) for level, text in log]
        shown = [one for one in passes if one.digits or not one.finds_compounds]
        in_pyphen = self._in_pyphen(word) if self._is_dic and word.isalpha() else broken
        other = None if in_pyphen == broken else in_pyphen
        return Explanation(word, broken, dictionary.margins, shown, other)

    def _pass(self, level: Level, text: str) -> Pass:
        longest: dict[int, str] = {}
        for start, state in states(level, text):
            longest.setdefault(start + len(state), state)
        found = [match for match in matches(level, text) if any(match.pattern.digits)]
        applied = [m for m in found if not self._is_dic or longest[m.stop] == m.pattern.letters]
        digits: dict[int, int] = {}
        for gap, digit in (claim for match in applied for claim in match.gaps()):
            if 0 < gap < len(text):
                digits[gap] = max(digit, digits.get(gap, 0))
        index = levels_of(self._dictionary).index(level) if self._is_dic else 0
        rows, decided = [], set()
        # The shortest line is credited: in a closed file, the longer ones only repeat its digit.
        for match in sorted(found, key=lambda match: len(match.pattern.letters)):
            claims = [(gap, digit) for gap, digit in match.gaps() if 0 < gap < len(text)]
            lost = any(digit > digits.get(gap, 0) for gap, digit in claims)
            wins = [gap for gap, digit in claims if digit == digits.get(gap) and gap not in decided]
            decided.update(wins)
            line = self._lines.get((index, level.lines[match.pattern.letters].strip()))
            rows.append(Row(match, line, wins, longest[match.stop] if lost else ""))
        rows.sort(key=lambda row: (row.match.start, row.match.stop))
        return Pass(text, level is self._dictionary.compounds, rows, digits)

    def _in_pyphen(self, word: str) -> str:
        left, right = self._dictionary.margins
        found = pyphen_breaks([self._blanked, *levels_of(self._dictionary)], word)
        return "-".join(pieces(word, [s for s in found if left <= s.at <= len(word) - right]))
