"""Why a word breaks as it does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.blanked import blanked_lines
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES, is_dic
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import DicLevel, Trace
from patgen_nn.patterns.matching import Match, matches, pyphen_breaks, states
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.languages import Choice


@dataclass(frozen=True)
class MatchRow:
    match: Match
    line: int | None  # in the file; None for a TeX exception, a correction, or another file's
    wins: list[int]  # the gaps that it decides
    hidden_by: str  # the longer state that keeps libhyphen from applying it, if that matters


@dataclass(frozen=True)
class LevelPass:
    """One level applied to the word or to a piece of it."""

    text: str
    finds_compounds: bool
    rows: list[MatchRow]
    digits: dict[int, int]  # the winning one by gap, which counts the letters before it


@dataclass(frozen=True)
class Explanation:
    word: str
    broken: str
    margins: tuple[int, int]
    passes: list[LevelPass]
    in_pyphen: str | None  # only if Pyphen breaks it otherwise than libhyphen


class Explainer:
    """Explains with a language's dictionary, or with any ``.dic`` or TeX pattern file."""

    def __init__(
        self,
        lang: str = "hu",
        dic: Path | None = None,
        encoding: str = "utf-8",
        corrections: Sequence[Path] = (),
        only: Iterable[str] | None = None,
    ) -> None:
        """`corrections` and `only` are as for `Hyphenator`."""
        chosen = Choice.of(lang, dic, corrections)
        self.path, self.is_corrected = chosen.files[-1], bool(chosen.pending)
        self._is_dic = is_dic(self.path)
        self._dictionary = chosen.dictionary(encoding=encoding, words=only)
        if self._is_dic:
            text = DicText.read(self.path, MAX_DIC_BYTES)
            self._blanked = blanked_lines(self._dictionary)
            self._lines = {(level, line.strip()): number for number, level, line in text.patterns()}
        else:  # show the author's patterns, and not the closure that is matched
            tex = read_tex(self.path, encoding)
            self._written = DicLevel("\n".join(tex.combined()))
            own = (one for one in tex.written if one[0].path == self.path and any(one[2]))
            self._lines = {(0, self._written.lines[text]): entry.line for entry, text, _ in own}
            if self.is_corrected:  # corrections are lines of the closure
                self._written = self._dictionary.patterns

    def explain(self, written: str) -> Explanation:
        word, dictionary = fold(written), self._dictionary
        if not 0 < len(word) <= MAX_WORD_LENGTH or not word.isprintable() or " " in word:
            raise InputError(
                f"{written[:40]!r} is not one word of at most {MAX_WORD_LENGTH} letters"
            )
        trace: Trace = []
        broken = hyphenated(word, dictionary.breaks(word, trace))
        passes = [self._pass(level, text) for level, text in trace]
        shown = [one for one in passes if one.digits or not one.finds_compounds]
        for_pyphen = self._is_dic and dictionary.is_for_pyphen and word.isalpha()
        in_pyphen = self._in_pyphen(word) if for_pyphen else broken
        other = None if in_pyphen == broken else in_pyphen
        return Explanation(word, broken, dictionary.margins, shown, other)

    def _pass(self, level: DicLevel, text: str) -> LevelPass:
        digits = {
            gap: n for gap, n in enumerate(level.digits(text)[0]) if n and 0 < gap < len(text)
        }
        shown, index = (
            (level, self._dictionary.levels.index(level)) if self._is_dic else (self._written, 0)
        )
        starts = {stop: start for start, stop, _ in reversed([*states(shown, text)])}
        rows, decided = [], set()
        # The shortest line is credited: in a closed file, the longer ones only repeat its digit.
        for match in sorted(matches(shown, text), key=lambda match: len(match.pattern.letters)):
            claims = [(gap, digit) for gap, digit in match.gaps().items() if 0 < gap < len(text)]
            lost = any(digit > digits.get(gap, 0) for gap, digit in claims)
            wins = [gap for gap, digit in claims if digit == digits.get(gap) and gap not in decided]
            decided.update(wins)
            line = self._lines.get((index, (shown.line_of(match.pattern.letters) or "").strip()))
            hider = f".{text}."[starts[match.stop] : match.stop] if lost else ""
            rows += [MatchRow(match, line, wins, hider)] * any(match.pattern.digits)
        rows.sort(key=lambda row: (row.match.start, row.match.stop))
        return LevelPass(text, level is self._dictionary.compounds, rows, digits)

    def _in_pyphen(self, word: str) -> str:
        left, right = self._dictionary.margins
        found = pyphen_breaks([self._blanked, *self._dictionary.levels], word)
        return hyphenated(word, [s for s in found if left <= s.at <= len(word) - right])
