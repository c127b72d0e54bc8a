"""libhyphen's test files: ``NAME.word`` has the words, and ``NAME.hyph`` has them broken."""

from collections.abc import Iterator
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import lower_case
from patgen_nn.lists.rows import Row, read_list

_SUFFIXES = (".word", ".hyph")


def is_test_pair(path: Path) -> bool:
    return path.suffix in _SUFFIXES and all(path.with_suffix(s).exists() for s in _SUFFIXES)


def pair_rows(path: Path, encoding: str) -> Iterator[Row]:
    """Each word beside its broken form, which shows the spelling changes. `path` is either file."""
    words, broken = (_lines(path.with_suffix(suffix), encoding) for suffix in _SUFFIXES)
    if len(words) != len(broken):
        cause = f"{len(broken)} words, but {path.with_suffix('.word').name} has {len(words)}"
        raise InputError(cause, path.with_suffix(".hyph"))
    for (_, word), (line, form) in zip(words, broken, strict=True):
        yield Row(line, [word, form], None)


def _lines(path: Path, encoding: str) -> list[tuple[int, str]]:
    text = lower_case(read_list(path, encoding))
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [(number, line) for number, line in lines if line]
