"""Trains taggers with the package's own code, and keeps them and their labels in a folder."""

import sys
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from networks.lists import Split, split_of
from networks.scores import Agreement
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import write_files
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.lexicon import Lexicon
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.labels.word_parts import lexicon_of_words
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.pipeline.train import fit
from patgen_nn.tagger.design import DEFAULT_DESIGN, Design
from patgen_nn.tagger.list_examples import Listed, list_material
from patgen_nn.tagger.morphology_examples import Material
from patgen_nn.tagger.stored import TaggerData, read_tagger, render_tagger

_WORDS_IN_TRAINING, _MOST_EPOCHS = 2_400_000, 24


class System(NamedTuple):
    name: str  # holds every setting, for it names the files in the cache
    tag: Callable[[Corpus], Corpus]


class Trained(NamedTuple):
    name: str
    load: Callable[[], TaggerData]

    def tag(self, words: Corpus) -> Corpus:
        from patgen_nn.tagger.tagger import Tagger  # late: a run from the cache needs no TensorFlow

        return Tagger.of(self.load()).tag(words)


def letters_only(architecture: str, tags: str = "bm") -> Design:
    return Design((architecture,), tags=tags, views=("letters",))


@dataclass(frozen=True)
class Bench:
    data: Path
    cache: Path
    images: Path
    epochs: dict[str, int]  # of the published networks

    def split(self, code: str) -> Split:
        return split_of(self.data, code)

    def kept(self, name: str, make: Callable[[], bytes]) -> Path:
        path = self.cache / name
        if not path.exists():
            start = time.process_time()
            write_files({path: make()})
            print(f"{name}: {time.process_time() - start:.0f} s", file=sys.stderr)
        return path

    def tagger(self, name: str, make: Callable[[], TaggerData]) -> Trained:
        return Trained(
            name, lambda: read_tagger(self.kept(f"{name}.npz", lambda: render_tagger(make())))
        )

    def lexicon(self, language: Language) -> Lexicon:
        """Of the bare words that come with the package; it holds no break."""

        def make() -> TaggerData:
            folder = Folder(find_language(language.code) or Path(), language)
            lexicon = lexicon_of_words(language.alphabet, folder.real_words().weights)
            return TaggerData(language, DEFAULT_DESIGN, [], lexicon)

        return self.tagger(f"{language.code}-lexicon", make).load().lexicon

    def material(self, split: Split, design: Design) -> Material:
        """As `train --list` has it, but with no analogies, which the published networks lack."""
        language, nothing = split.language, split.test.slice(0, 0)
        listed = Listed(language, split.training, nothing, Vocabulary(language), [], [])
        epochs = min(_WORDS_IN_TRAINING // len(split.training), _MOST_EPOCHS)
        material = replace(list_material(listed), analogues=None, epochs=epochs)
        if "lexicon" not in design.views:
            return material
        lexicon = self.lexicon(language)
        return replace(material, lexicon=lexicon, hidden=np.zeros(len(lexicon.entries), np.bool_))

    def trained(self, split: Split, design: Design, epochs: int | None = None) -> Trained:
        parts = split.language.code, len(split.training), *design.architectures, design.tags
        name = "_".join(map(str, [*parts, *design.views, epochs or "usual"]))
        return self.tagger(name, lambda: fit(self.material(split, design), design, epochs))

    def labels(self, system: System | Trained, words: Corpus) -> Corpus:
        name = f"{system.name}.{zlib.crc32(words.text):08x}.txt"
        path = self.kept(name, lambda: "\n".join(system.tag(words).marked()).encode())
        return Corpus.from_marked(words.alphabet, path.read_text("utf-8"))

    def agreement(self, system: System | Trained, split: Split) -> Agreement:
        return Agreement.of(split.test, self.labels(system, split.test), split.language)
