"""From the halves of a broken word back to its spelling."""

from collections.abc import Iterable, Iterator

from patgen_nn.core.breaks import SpellingChange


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
