"""Training a tagger."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.core.progress import Progress, silent
from patgen_nn.distil.cache import Stage
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.remembered import remembered_pairs
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.tagger.design import DEFAULT_DESIGN, Design
from patgen_nn.tagger.list_examples import list_material, split_list
from patgen_nn.tagger.morphology_examples import Material, analyse, morphology_material
from patgen_nn.tagger.stored import TaggerData, render_tagger


def train(
    lang: str,
    out: Path,
    *,
    word_list: Path | None = None,
    hunspell: Path | None = None,
    design: Design = DEFAULT_DESIGN,
    epochs: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    progress: Progress = silent,
) -> tuple[TaggerData, list[str]]:
    """Train on a hyphenated list, or else on the language's own sources, and write the tagger.

    Returns it, and notes on skipped lines. Its `report` holds the training curve and the scores on
    held-out lemmas. An interrupted run goes on after its last whole epoch, to the same weights.
    """
    if word_list and hunspell:
        raise InputError("a list is the only source of labels; give either the list or Hunspell")
    check_target(out, word_list)
    if word_list:
        listed = split_list(lang, word_list, encoding=encoding, spelling=spelling, by_lemma=True)
        material, notes = list_material(listed), listed.notes
    else:
        folder, notes = Folder.of(lang), []
        material = morphology_material(folder.language, analyse(folder, hunspell, progress), seed)
    data = fit(material, design, epochs, seed, progress)
    write_files({out: render_tagger(data)})
    return data, notes


def check_target(out: Path, *kept: Path | None) -> None:
    """Refuse to write a tagger over a folder, or over one of the run's other files."""
    if out.is_dir() or out.resolve() in (path.resolve() for path in kept if path):
        raise InputError("the tagger would replace this; name another file", out)
    refuse_to_lose([out], filter(None, kept))


def fit(
    material: Material,
    design: Design = DEFAULT_DESIGN,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> TaggerData:
    from patgen_nn.tagger.tagger import Tagger  # late: bad input is refused without TensorFlow
    from patgen_nn.tagger.training import Settings, Trainer
    from patgen_nn.tagger.views import Viewer

    language, lexicon = material.language, material.lexicon
    settings = Settings(
        epochs or material.epochs,
        design,
        seed,
        material.forget_self,
        material.dropout,
        material.pace,
    )
    viewer = Viewer(language, lexicon, design.views, material.grammar, material.analogues)
    viewer.hidden = material.hidden
    trainer = Trainer(language, viewer, settings)

    def wrong(tagger: Tagger, words: Corpus) -> Corpus:
        return words.select(wrong_words(words, tagger.tag(words), language))

    sample = material.examples(np.random.default_rng(seed))
    seen = lexicon.entries, material.hidden, viewer.sight
    checkpoint = Stage("training", language, settings, sample, *seen)
    del sample
    curve = []
    if stored := checkpoint.load():
        curve = stored.pop("curve").tolist()
        trainer.state = list(stored.values())
    held_out = Corpus.join([material.sure.slice(0, 0), *material.tests.values()])
    for loss in trainer.epochs(material.examples, len(curve), progress):
        curve.append([loss, 1 - len(wrong(trainer.tagger, held_out)) / max(len(held_out), 1)])
        state = {f"state{number}": array for number, array in enumerate(trainer.state)}
        checkpoint.store({"curve": np.array(curve), **state})

    # Scores and overrides must be those of the weights as the file holds them.
    weights = [w.astype(np.float16).astype(np.float32) for w in trainer.tagger.networks.weights]
    trainer.tagger.networks.weights = weights
    scores = {
        kind: {"words": len(words), "wrong": len(wrong(trainer.tagger, words))}
        for kind, words in material.tests.items()
    }
    viewer.hidden = np.zeros_like(material.hidden)
    data = TaggerData(
        language, design, weights, lexicon, grammar=material.grammar, analogues=material.analogues
    )
    if material.stock:
        pairs = remembered_pairs(language, lexicon, read_dic(material.stock))
        data = replace(data, remembered=pairs)
    overrides = wrong(trainer.tagger, material.sure).marked()
    return replace(data, overrides=overrides, report={"curve": curve, "held_out": scores})
