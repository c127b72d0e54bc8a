"""Using a dictionary on words, running text and HTML. Nothing here loads what built it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.hyphenate.language_marks import LanguageMarks
from patgen_nn.hyphenate.soft_text import Changes, Softener
from patgen_nn.hyphenate.word_breaks import Limits, WordBreaker
from patgen_nn.patterns.dictionary import MANY_WORDS, Dictionary
from patgen_nn.pipeline.languages import Choice

_LANGUAGE_IN_NAME = re.compile(r"hyph[-_]([a-z]{2,3})[-_.]")
_State = tuple[Path, Dictionary, Limits, bool]


class Hyphenator:
    """Hyphenates with a bundled language's dictionary, any ``.dic`` file, or TeX patterns.

    `left` and `right` widen the file's margins. A word of more than 200 letters is left whole.
    `corrections` are a project's files, which are applied in memory. Those far from the words of
    `only` are left out, for a quicker start.

    Words shorter than `min_length` stay whole, and so do those that a ``skip_`` option names.
    With `ignore_language`, text that is marked as being in another language is hyphenated too.
    """

    def __init__(
        self,
        lang: str = "hu",
        dic: Path | str | None = None,
        left: int = 0,
        right: int = 0,
        corrections: Path | str | Sequence[Path | str] = (),
        only: Iterable[str] | None = None,
        *,
        min_length: int = 0,
        skip_capitalised: bool = False,
        skip_acronyms: bool = False,
        ignore_language: bool = False,
    ) -> None:
        files = [corrections] if isinstance(corrections, Path | str) else corrections
        chosen = Choice.of(lang, None if dic is None else Path(dic), list(map(Path, files)))
        dictionary = chosen.dictionary(left, right, words=only)
        limits = Limits(min_length, skip_capitalised, skip_acronyms)
        # `path` is the file of one level, which is safe to hand to Pyphen.
        self.__setstate__((chosen.files[0], dictionary, limits, ignore_language))

    def __getstate__(self) -> _State:
        """A pickle holds the patterns, so it works where the file is missing or has changed."""
        return self.path, self.dictionary, self._breaker.limits, self._ignore_language

    def __setstate__(self, state: _State) -> None:
        self.path, self.dictionary, limits, self._ignore_language = state
        self._breaker = WordBreaker(self.dictionary, limits)
        self._softeners: dict[Changes, Softener] = {}

    def breaks(self, word: str) -> list[Break]:
        """Where a word may break, in any case and with any punctuation around it."""
        return self._breaker.breaks(word)

    def pieces(self, word: str) -> list[str]:
        """The word cut at every break and spelt as broken: ``['asz', 'szony']``."""
        return pieces(word, self.breaks(word))

    def word(self, word: str, hyphen: str = "-") -> str:
        """The word with every break shown: ``asz-szony``."""
        return hyphen.join(self.pieces(word))

    def words(self, words: Sequence[str], hyphen: str = "-") -> list[str]:
        """`word` for each. A long list takes a compiled matcher, which is many times as fast."""
        if "\n" in "".join([hyphen, *words]):
            return [self.word(word, hyphen) for word in words]
        return [line for text in self.lines(words, hyphen) for line in text.split("\n")[:-1]]

    def lines(self, words: Iterable[str], hyphen: str = "-") -> Iterator[str]:
        """The same as text with a word a line, in parts that can be written out as they come."""
        waiting, compiled = iter(words), False
        while batch := list(islice(waiting, MANY_WORDS)):
            if not compiled and len(batch) < MANY_WORDS:
                yield "".join([f"{self.word(word, hyphen)}\n" for word in batch])
                return
            from patgen_nn.patterns.compiled import shown  # late: loads Numba

            compiled = True
            yield shown(self._breaker.table(batch), hyphen)

    def text(self, text: str, markdown: bool = False) -> str:
        """Insert soft hyphens, except in addresses, code and words with a spelling change.

        Markdown stays intact either way. With `markdown`, indented sentences are code too.
        """
        from patgen_nn.hyphenate.markdown import map_prose  # late, for a quick start

        softener = self.softener("whole")
        softener.prepare([text])
        return map_prose(text, softener.soften, markdown)

    def html(self, page: str, respell: bool = False, skip: str | Sequence[str] = ()) -> str:
        """Insert soft hyphens into the readable text of a page or fragment.

        `respell` adds spans and a style for the spelling changes. `skip` holds CSS selectors.
        """
        from logging import getLogger  # late, for a quick start

        from patgen_nn.hyphenate.soft_html import soften_html

        softener, marks = self.softener("respelt" if respell else "plain"), self.language_marks()
        softened = soften_html(page, softener, marks, [skip] if isinstance(skip, str) else skip)
        for note in marks.notes() if softened == page else ():
            getLogger(__name__).warning(note)
        return softened

    def softener(self, changes: Changes) -> Softener:
        """For the writers of other formats. It remembers the words that it has met."""
        if changes not in self._softeners:
            self._softeners[changes] = Softener(self._breaker, changes)
        return self._softeners[changes]

    def language_marks(self) -> LanguageMarks:
        """For one document. A dictionary of no known language hyphenates all of it."""
        if self._ignore_language:
            return LanguageMarks(None)
        if named := _LANGUAGE_IN_NAME.match(self.path.name):
            return LanguageMarks(named[1])
        return LanguageMarks(self._titled_language)

    @cached_property
    def _titled_language(self) -> str | None:
        from patgen_nn.language.edition import UNDETERMINED  # late: most files' names tell it
        from patgen_nn.patterns.file_language import language_of

        code = language_of(self.path, self.dictionary).code
        return None if code == UNDETERMINED else code
