"""Using a tagger on words."""

from collections.abc import Sequence
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold, written_breaks
from patgen_nn.core.progress import Progress, silent
from patgen_nn.language.folders import language_folder
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.tagger.stored import TaggerData, read_tagger

TAGGER = "tagger.npz"


def shipped_tagger(lang: str) -> Path:
    path = language_folder(lang) / TAGGER
    if not path.is_file():
        raise InputError(f"{lang!r} has no trained tagger; train one and pass it with --tagger")
    return path


class Labeller:
    """The network's own decisions, with no list or correction on top.

    A word with a letter that the tagger does not know, or of more than 200, gets no break.
    """

    def __init__(self, lang: str = "hu", tagger: Path | str | None = None) -> None:
        path = shipped_tagger(lang) if tagger is None else Path(tagger)
        self.data: TaggerData = read_tagger(path)
        self.language = self.data.language
        self._letters = frozenset(self.language.alphabet)
        from patgen_nn.tagger.tagger import Tagger  # late: a bad file is refused without TensorFlow

        try:
            self.tagger = Tagger.of(self.data)
        except InputError as error:
            raise InputError(error.cause, path) from error

    def knows(self, word: str) -> bool:
        """Whether the tagger can read this word."""
        return 0 < len(word) <= MAX_WORD_LENGTH and self._letters.issuperset(fold(word))

    def breaks(self, words: Sequence[str], progress: Progress = silent) -> list[list[Break]]:
        """The breaks of each word, in any case, inside the language's margins."""
        folded = list(dict.fromkeys(fold(word) for word in words if self.knows(word)))
        tagged = self.tagger.tag(Corpus.from_marked(self.language.alphabet, folded), progress)
        found = dict(zip(folded, map(self.language.breaks, tagged.marked()), strict=True))
        return [written_breaks(word, lambda lower: found.get(lower, [])) for word in words]

    def words(self, words: Sequence[str], progress: Progress = silent) -> list[str]:
        """Each word with its breaks shown: ``asz-szony``."""
        found = self.breaks(words, progress)
        return ["-".join(pieces(*pair)) for pair in zip(words, found, strict=True)]

    def probabilities(self, word: str) -> list[tuple[float, float, float]]:
        """For the gap before each letter: no break, a break, a break with a spelling change."""
        if not self.knows(word):
            raise InputError(f"the {self.language.name} tagger cannot read {word!r}")
        rows = self.tagger.probabilities(Corpus.from_marked(self.language.alphabet, [fold(word)]))
        return [(none, plain, change) for none, plain, change in rows[1:-1].tolist()]
