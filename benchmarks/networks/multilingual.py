"""One tagger for all our languages, and a new language that starts from it."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from networks.bench import Bench, System, Trained
from networks.lists import NAMES, Split
from networks.plots import bars, panels
from networks.scores import print_table
from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.word_parts import lexicon_of_words
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.morphology_examples import Material
from patgen_nn.tagger.stored import TaggerData

_DESIGN = Design(("small-conv",))
_OURS, _NEW = ("hu", "is", "cs", "en"), "de"
_WORDS, _EPOCHS = 10_000, 8  # of each of our languages
_NEW_SIZES = (1_000, 5_000)


def _respelt(words: Corpus, alphabet: str) -> Corpus:
    return Corpus.from_marked(alphabet, words.marked())


def _material(bench: Bench, split: Split, alphabet: str) -> Material:
    """In the letter codes that all languages share."""
    own, words = bench.material(split, _DESIGN), _respelt(split.training, alphabet)
    return replace(
        own,
        language=replace(own.language, alphabet=alphabet),
        lexicon=replace(own.lexicon, entries=_respelt(own.lexicon.entries, alphabet)),
        examples=lambda _: words,
    )


@dataclass(frozen=True)
class _Viewers:
    """Shows the words of each language through its own lexicon. Nothing names the language."""

    viewers: list
    sizes: list[int]

    def views(self, corpus: Corpus, drop: np.ndarray) -> np.ndarray:
        bounds = pairwise(accumulate(self.sizes, initial=0))
        first, *rest = (
            viewer.views(corpus.slice(start, stop), drop[start:stop])
            for viewer, (start, stop) in zip(self.viewers, bounds, strict=True)
        )
        return np.concatenate([first, *(rows[1:] for rows in rest)])


def _fit(materials: list[Material], epochs: int | None, start: Trained | None) -> TaggerData:
    """The weights alone: each language brings its lexicon."""
    from patgen_nn.tagger.training import Settings, Trainer
    from patgen_nn.tagger.views import Viewer

    first, parts = materials[0], [material.examples(None) for material in materials]
    viewers = [Viewer(m.language, m.lexicon, _DESIGN.views) for m in materials]
    settings = Settings(epochs or first.epochs, _DESIGN, 0, first.forget_self, first.dropout)
    weights = start and start.load().weights
    trainer = Trainer(first.language, _Viewers(viewers, list(map(len, parts))), settings)
    networks = trainer.tagger.networks
    networks.weights = weights or networks.weights
    list(trainer.epochs(lambda _: Corpus.join(parts), 0))
    nothing = lexicon_of_words(first.language.alphabet, [])
    return TaggerData(first.language, _DESIGN, networks.weights, nothing)


def multilingual(bench: Bench) -> None:
    """One tagger against one for each language; German from nothing and from the shared one."""
    letters = (bench.split(code).language.alphabet for code in (*_OURS, _NEW))
    alphabet = "".join(sorted(set().union(*letters)))

    @cache
    def material(code: str, count: int) -> Material:
        return _material(bench, bench.split(code).with_training(count), alphabet)

    def speaking(tagger: Trained, code: str, count: int) -> System:
        def load() -> TaggerData:
            own = material(code, count)
            return replace(tagger.load(), language=own.language, lexicon=own.lexicon)

        def tag(words: Corpus) -> Corpus:
            return Trained(tagger.name, load).tag(_respelt(words, alphabet))

        return System(f"{tagger.name}_{code}", tag)

    def compared(code: str, count: int, epochs: int | None, other: Trained) -> list[float]:
        split = bench.split(code).with_training(count)
        systems = bench.trained(split, _DESIGN, epochs), speaking(other, code, count)
        return [bench.agreement(system, split).words_right for system in systems]

    shared = bench.tagger(
        "_".join(map(str, ["multilingual", *_DESIGN.architectures, _WORDS, _EPOCHS])),
        lambda: _fit([material(code, _WORDS) for code in _OURS], _EPOCHS, None),
    )

    def continued(count: int) -> Trained:
        name = f"{shared.name}_then_{count}"
        return bench.tagger(name, lambda: _fit([material(_NEW, count)], None, shared))

    ours = {NAMES[code]: compared(code, _WORDS, _EPOCHS, shared) for code in _OURS}
    new = {f"{NAMES[_NEW]}, {n:,}": compared(_NEW, n, None, continued(n)) for n in _NEW_SIZES}
    studies = [
        (ours, "Its own tagger", "One for all"),
        (new, "From nothing", "From the shared one"),
    ]
    with panels(bench.images / "networks-multilingual.png", 2) as row:
        for axes, (found, *titles) in zip(row, studies, strict=True):
            print_table(["Words right", *titles], ([name, *pair] for name, pair in found.items()))
            wrong = 100 - np.array(list(found.values())).T
            bars(axes, list(found), dict(zip(titles, wrong, strict=True)), "Wrong words, %")
