"""Searching for a tagger's hyper-parameters."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import optuna
from optuna.storages import BaseStorage
from optuna.trial import TrialState

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.progress import Progress, silent
from patgen_nn.labels.held_out import is_held_out
from patgen_nn.pipeline.train import check_target, fit
from patgen_nn.tagger.design import DEFAULT_DESIGN, TAGS, Design
from patgen_nn.tagger.list_examples import HELD_OUT, Listed, list_material, split_list
from patgen_nn.tagger.morphology_examples import Material
from patgen_nn.tagger.stored import TaggerData, render_tagger
from patgen_nn.tagger.trials import open_trials

# The held-out words are one in ten. Nine shares no factor with ten, so it cuts the rest evenly.
_VALIDATION_ONE_IN = 9
_FEWEST_VALIDATION_WORDS = 20
_RANDOM_TRIALS = 6  # before the sampler starts to learn from the results


@dataclass(frozen=True)
class Choice:
    """A value for each searched field of `Design` and `Material`."""

    tags: str
    width: float
    pace: float
    dropout: float
    forget_self: float

    @classmethod
    def of(cls, material: Material, design: Design) -> Self:
        return cls(design.tags, design.width, material.pace, material.dropout, material.forget_self)

    @classmethod
    def suggested(cls, trial: optuna.Trial) -> Self:
        return cls(
            trial.suggest_categorical("tags", TAGS),
            trial.suggest_float("width", 0.5, 2, step=0.25),
            trial.suggest_float("pace", 0.25, 4, log=True),
            trial.suggest_float("dropout", 0, 0.4, step=0.05),
            trial.suggest_float("forget_self", 0, 1, step=0.25),
        )

    def applied(self, material: Material, design: Design) -> tuple[Material, Design]:
        return (
            replace(material, pace=self.pace, dropout=self.dropout, forget_self=self.forget_self),
            replace(design, tags=self.tags, width=self.width),
        )


class Trial(NamedTuple):
    wrong: int  # of the validation words
    number: int  # 0 has the settings of `train`
    choice: Choice


@dataclass(frozen=True)
class Tuned:
    study: str  # its name in the storage
    trials: list[Trial]  # the finished ones of every run and machine, the best first
    validation_words: int
    tagger: TaggerData
    notes: list[str]  # on skipped lines


def tune(
    lang: str,
    word_list: Path,
    out: Path,
    *,
    design: Design = DEFAULT_DESIGN,
    trials: int = 20,
    storage: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    progress: Progress = silent,
) -> Tuned:
    """Search until `trials` have finished, then train with the best settings and write the tagger.

    `storage` is a file or a database's URL, by default `out` with ``.trials`` added. Runs with the
    same storage, words, design, epochs and seed work on one study.
    """
    storage = storage or f"{out}.trials"
    check_target(out, word_list, Path(storage))
    listed = split_list(lang, word_list, encoding=encoding, spelling=spelling, by_lemma=True)
    searched = validation_split(listed)
    if min(len(searched.held_out), len(searched.training)) < _FEWEST_VALIDATION_WORDS:
        raise InputError("too few words to compare settings on; use `train`", word_list)
    material, name = list_material(searched), _study_name(searched, design, epochs, seed)

    def wrong_words(choice: Choice, number: int) -> int:
        def report(_: str, done: int, total: int) -> None:
            progress(f"Trial {number}", done, total)

        data = fit(*choice.applied(material, design), epochs, seed, report)
        return int(data.report["held_out"][HELD_OUT]["wrong"])

    with open_trials(storage) as opened:
        finished = _search(opened, name, Choice.of(material, design), wrong_words, trials, seed)
    data = fit(*finished[0].choice.applied(list_material(listed), design), epochs, seed, progress)
    write_files({out: render_tagger(data)})
    return Tuned(name, finished, len(searched.held_out), data, listed.notes)


def validation_split(listed: Listed) -> Listed:
    """The training words alone, with a part of them in the place of the held-out ones."""
    lemmas, words = listed.vocabulary.lemmas, listed.training
    keys = (lemmas.get(word, word) for word in words.words())
    chosen = np.array([is_held_out(key, _VALIDATION_ONE_IN) for key in keys], np.bool_)
    training, validation = words.select(~chosen), words.select(chosen)
    unseen = set(validation.words())
    known = [word for word in listed.lexicon_words if word not in unseen]
    return replace(listed, training=training, held_out=validation, lexicon_words=known)


def _study_name(listed: Listed, design: Design, epochs: int | None, seed: int) -> str:
    """Trials can be compared only if all of this is the same."""
    words = listed.training.marked(), listed.held_out.marked(), listed.lexicon_words
    digest = sha256(repr((words, design, epochs, seed)).encode()).hexdigest()
    return f"{listed.language.code}-{digest[:12]}"


def _search(
    storage: BaseStorage,
    name: str,
    first: Choice,
    wrong_words: Callable[[Choice, int], int],
    trials: int,
    seed: int,
) -> list[Trial]:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(storage=storage, study_name=name, load_if_exists=True)
    study.enqueue_trial(asdict(first), skip_if_exists=True)
    while len(finished := study.get_trials(states=[TrialState.COMPLETE])) < trials:
        trial = study.ask()
        try:
            # A seed for each trial: neither a resumed run nor another machine repeats a draw.
            own_seed = int(np.random.SeedSequence([seed, trial.number]).generate_state(1)[0])
            study.sampler = optuna.samplers.TPESampler(
                seed=own_seed, n_startup_trials=_RANDOM_TRIALS
            )
            study.tell(trial, wrong_words(Choice.suggested(trial), trial.number))
        except BaseException:
            # Back in the queue: the next run takes it up after its last whole epoch.
            study_id = storage.get_study_id_from_name(name)
            trial_id = storage.get_trial_id_from_study_id_trial_number(study_id, trial.number)
            storage.set_trial_state_values(trial_id, TrialState.WAITING)
            raise
    found = [Trial(round(one.values[0]), one.number, Choice(**one.params)) for one in finished]
    return sorted(found, key=lambda one: (one.wrong, one.number))
