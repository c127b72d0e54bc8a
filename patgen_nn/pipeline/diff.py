"""The words that two dictionaries break differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.correct.project import Pending
from patgen_nn.evaluate.changes import KINDS, Change, changes
from patgen_nn.evaluate.contenders import Contender, sample
from patgen_nn.pipeline.compare import open_contender


@dataclass(frozen=True)
class Diff:
    words: int
    source: str  # what the words are
    by_kind: dict[str, list[Change]]  # most frequent first; no list is empty

    def __len__(self) -> int:
        return sum(map(len, self.by_kind.values()))


def diff(
    first: str | Path,
    second: str | Path,
    word_lists: Sequence[Path] = (),
    lang: str | None = None,
    encoding: str = "utf-8",
    corrections: Sequence[Path] = (),
) -> Diff:
    """Each is a pattern file, a language, ``released:LANG`` or ``stock:LANG``.

    The words are those of `word_lists`, else the language's real words and the corrected ones.
    `corrections` are applied to the second.
    """
    contenders = [
        open_contender(str(first), lang, encoding),
        open_contender(str(second), lang, encoding, corrections),
    ]
    old, new = (contender.dictionary for contender in contenders)
    if old is None or new is None:
        raise InputError("diff takes two dictionaries; `compare` takes taggers and lists too")
    words, source = sample(contenders, word_lists, encoding)
    fixed = [] if word_lists else [word for one in contenders for word in _corrected(one)]
    words |= {word: 0.0 for word in fixed if word not in words}
    by_kind: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    for change in changes(old, new, words):
        by_kind[change.kind].append(change)
    return Diff(len(words), source, {kind: some for kind, some in by_kind.items() if some})


def _corrected(contender: Contender) -> list[str]:
    """The words that `fix` has recorded. They are tried too, since no list need have them."""
    records = [path for path in contender.records if path.exists()]
    return list(map(unmark, Pending(contender.language, contender.lang, (), records).marked))
