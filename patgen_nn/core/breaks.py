"""A place to split a word, and the spelling change that may go with it."""

from collections.abc import Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple


class Break(NamedTuple):
    """One place to split a word.

    >>> Break(2, pre="z").split("asszony")
    ('asz', 'szony')
    >>> Break(3, cut_before=1, pre="k").split("zucker")
    ('zuk', 'ker')
    """

    at: int  # letters of the unbroken word before the gap
    cut_before: int = 0  # letters lost before the gap
    pre: str = ""  # letters gained before the hyphen
    post: str = ""  # letters gained after the hyphen
    cut_after: int = 0  # letters lost after the gap

    @property
    def respells(self) -> bool:
        return self[1:] != (0, "", "", 0)

    def split(self, word: str) -> tuple[str, str]:
        """The end of one line and the start of the next."""
        return (
            word[: self.at - self.cut_before] + self.pre,
            self.post + word[self.at + self.cut_after :],
        )


class SpellingChange(NamedTuple):
    """Where `left` meets `right`, a break may write them as `new_left` and `new_right`.

    >>> SpellingChange("s", "sza", "sz", "sza").at(3)
    Break(at=3, cut_before=0, pre='z', post='', cut_after=0)
    """

    left: str
    right: str
    new_left: str
    new_right: str

    def fits(self, word: str, gap: int) -> bool:
        return word.endswith(self.left, 0, gap) and word.startswith(self.right, gap)

    def at(self, gap: int) -> Break:
        """The break that makes this change, touching as few letters as it can."""
        head = len(commonprefix([self.left, self.new_left]))
        tail = len(commonprefix([self.right[::-1], self.new_right[::-1]]))
        post = self.new_right[: len(self.new_right) - tail]
        return Break(gap, len(self.left) - head, self.new_left[head:], post, len(self.right) - tail)


def pieces(word: str, breaks: Iterable[Break]) -> list[str]:
    """The word cut at every break, spelt as broken.

    >>> pieces("asszonnyal", [Break(2, pre="z"), Break(6, pre="y")])
    ['asz', 'szony', 'nyal']
    """
    cut, carried, start = [], "", 0
    for spot in breaks:
        cut.append(carried + word[start : spot.at - spot.cut_before] + spot.pre)
        carried, start = spot.post, spot.at + spot.cut_after
    return [*cut, carried + word[start:]]


def hyphenated(word: str, breaks: Iterable[Break], hyphen: str = "-") -> str:
    return hyphen.join(pieces(word, breaks))


def undone_changes(
    head: str, tail: str, changes: Iterable[SpellingChange]
) -> Iterator[tuple[str, str]]:
    """The halves as the whole word spells them, for each change that could have made these.

    >>> list(undone_changes("asz", "szony", [SpellingChange("s", "sz", "sz", "sz")]))
    [('as', 'szony')]
    """
    for left, right, new_left, new_right in changes:
        if head.endswith(new_left) and tail.startswith(new_right):
            yield head.removesuffix(new_left) + left, right + tail.removeprefix(new_right)
