"""The known words that may be made from one another, before any judging of which really are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from patgen_nn.correct.endings import Endings, Reading
from patgen_nn.correct.word_table import WordTable


class KnownWords:
    """Those of a table, and any that are added."""

    def __init__(self, table: WordTable, endings: Endings) -> None:
        self.table, self.endings, self.entry = table, endings, cache(table.entry)
        self._all, self._added = set(table.words), list[str]()
        self._changes, self._lemma_ends = (defaultdict[str, list[str]](list) for _ in range(2))
        for old, new in sorted(endings.changes):
            self._changes[old].append(new)
        for lemma, stems in table.changed_stems.items():
            for stem in stems:
                self._lemma_ends[stem].append(lemma)

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[str]:
        return chain(self.table.words, self._added)

    def __contains__(self, word: object) -> bool:
        return word in self._all

    def add(self, words: Iterable[str]) -> None:
        new = set(words) - self._all
        self._all |= new
        self._added = sorted([*self._added, *new])

    def beginning_with(self, text: str) -> list[str]:
        end, lists = f"{text}\uffff", (self.table.words, self._added)
        return [w for some in lists for w in some[bisect_left(some, text) : bisect_left(some, end)]]

    def stems(self, lemma: str) -> list[str]:
        """How it may be spelt before an ending: alma and almá, or gyalogút and gyalogut."""
        changed = (
            lemma[:cut] + new
            for cut in range(len(lemma))
            for new in self._changes.get(lemma[cut:], ())
        )
        return [lemma, *changed, *self.irregular_stems(lemma)]

    def irregular_stems(self, lemma: str) -> list[str]:
        """A compound's stem changes as that of its last member does."""
        changed = self.table.changed_stems
        cuts = (n for n in range(len(lemma)) if lemma[n:] in changed and self._may_join(lemma[:n]))
        return [lemma[:cut] + stem for cut in cuts for stem in changed[lemma[cut:]]]

    def near(self, lemma: str) -> set[str]:
        """The words that begin with one of its stems."""
        stems = (stem for stem in self.stems(lemma) if len(stem) > 1)
        return {word for stem in stems for word in self.beginning_with(stem)}

    def readings(self, word: str) -> set[Reading]:
        """Every way to read a word as another one and an ending."""
        found = set(self.endings.readings(word, self._all))
        for head, stem in self._irregular_stems_in(word):
            lemmas = [head + end for end in self._lemma_ends[stem]]
            for kind in self.endings.kinds(head + stem, word):
                found |= {Reading(one, kind) for one in lemmas if one in self._all and one != word}
        return found

    def _irregular_stems_in(self, word: str) -> Iterator[tuple[str, str]]:
        """Each with what stands before it: gyalog and ut in gyalogutat."""
        for start in range(len(word) - 2):
            if self._may_join(word[:start]):
                stems = (word[start:stop] for stop in range(start + 2, len(word)))
                yield from ((word[:start], stem) for stem in stems if stem in self._lemma_ends)

    def _may_join(self, head: str) -> bool:
        return not head or (len(head) > 1 and head in self._all)
