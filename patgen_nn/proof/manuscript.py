"""A book's files: their words, how each is written, and where it stands."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import with_line_feeds
from patgen_nn.core.letters import fold
from patgen_nn.documents.printed_breaks import Split, read_print
from patgen_nn.documents.running_text import document_text
from patgen_nn.documents.word_counts import WordCounter
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import Uses

MAX_CHARACTERS = 100_000_000  # a novel has about one million
MAX_WORDS = 1_000_000  # different ones
_AROUND = 60  # characters of context on each side
_WORD = re.compile(r"[^\W\d_]+")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_LINE_END = re.compile(r"(?<=[^\W\d_])[-‐] ?[\n\f]\s{0,9}(?=[^\W\d_])")


class Context(NamedTuple):
    before: str
    word: str  # with its own capitals
    after: str
    path: Path

    @classmethod
    def of(cls, before: str, word: str, after: str, path: Path) -> "Context":
        """Cut at a space to about a line, and within the paragraph."""
        before, after = before.rpartition("\n\n")[2], after.partition("\n\n")[0]
        if len(before) > _AROUND:
            before = "…" + before[-_AROUND:].split(" ", 1)[-1]
        if len(after) > _AROUND:
            after = after[:_AROUND].rsplit(" ", 1)[0] + "…"
        return cls(_one_line(before).lstrip(), word, _one_line(after).rstrip(), path)

    def __str__(self) -> str:
        return self.before + self.word + self.after


def _one_line(text: str) -> str:
    """Control characters go too, since a terminal would obey them."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


class Manuscript:
    def __init__(
        self,
        paths: Sequence[Path],
        language: Language,
        known: Uses,
        encoding: str = "utf-8",
        as_printed: bool = False,
    ) -> None:
        """With `as_printed`, a PDF's split words are kept apart in `splits`, and not counted."""
        self.splits: list[tuple[Path, Split]] = []
        self.empty: list[Path] = []
        self.prints: list[Path] = []
        self._texts: dict[Path, str] = {}
        unset, in_print, size = WordCounter(), WordCounter(), 0
        for path in {path.resolve(): path for path in paths}.values():
            splits: list[Split] = []
            if is_print := as_printed and path.suffix.lower() == ".pdf":
                text, splits = read_print(path)
                self.prints.append(path)
                self.splits += [(path, split) for split in splits]
            chunks = []
            for chunk in [text] if is_print else document_text(path, encoding, besides=paths):
                if (size := size + len(chunk)) > MAX_CHARACTERS:
                    raise InputError(f"more than the limit of {MAX_CHARACTERS:,} characters", path)
                chunks.append(chunk)
            if not ((in_print if is_print else unset).add(chunks) or splits):
                self.empty.append(path)
            text = unicodedata.normalize("NFC", with_line_feeds("".join(chunks)))
            self._texts[path] = _INVISIBLE.sub("", text)
        # The words of the files that are yet to be set, and then those of all files.
        self.to_be_set = unset.counts(language.spelling_changes, known)
        self.counts: Counter[str] = self.to_be_set + in_print.counts((), known)
        if not (self.counts or self.splits):
            raise InputError(
                "holds no words; a scanned page needs OCR first", next(iter(paths), None)
            )
        if len(self.counts) > MAX_WORDS:
            raise InputError(f"more than the limit of {MAX_WORDS:,} different words")

    def hyphenated(self) -> set[str]:
        """Each two words that a written hyphen joins inside a line, folded: ``egy-egy``."""
        pairs = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]++[-‐‑][^\W\d_]+))")
        return {fold(pair) for text in self._texts.values() for pair in pairs.findall(text)}

    def contexts(self, words: Collection[str]) -> dict[str, Context]:
        """The first place of each of these folded words."""
        found: dict[str, Context] = {}
        for path, place in self._places(words):
            if (word := fold(place[0])) not in found:
                text, (start, end) = place.string, place.span()
                before = text[max(start - 2 * _AROUND, 0) : start]
                found[word] = Context.of(before, place[0], text[end : end + 2 * _AROUND], path)
        # A word may stand only split and respelt, as asz-szony does.
        return {word: Context("", word, "", next(iter(self._texts))) for word in words} | found

    def spellings(self, words: Collection[str]) -> dict[str, set[str]]:
        """How each of these folded words is written: in lower case, and as the book has it."""
        found = defaultdict(set, {word: {word} for word in words})
        for _, place in self._places(words):
            found[fold(place[0])].add(place[0])
        return found

    def _places(self, words: Collection[str]) -> Iterator[tuple[Path, re.Match[str]]]:
        # A print comes last, since its lines are cut short.
        for path, text in sorted(self._texts.items(), key=lambda item: item[0] in self.prints):
            for version in dict.fromkeys([text, _LINE_END.sub("", text)]):
                written = {one for one in set(_WORD.findall(version)) if fold(one) in words}
                yield from ((path, at) for at in _WORD.finditer(version) if at[0] in written)
