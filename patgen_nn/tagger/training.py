"""The training loop: seeded, and resumable after any epoch with the same result."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.progress import Progress, silent
from patgen_nn.language.settings import Language
from patgen_nn.tagger.architectures import architecture
from patgen_nn.tagger.backend import keras, tf
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.network import Networks
from patgen_nn.tagger.tagger import Tagger, batches
from patgen_nn.tagger.views import Viewer

Examples = Callable[[np.random.Generator], Corpus]  # one epoch's words; weights scale the loss
_FORGET_SHARES = (0.0, 0.0, 0.0, 0.15, 0.5)  # of a word's lexicon matches; one is drawn per word
_BATCH_WORDS, _WARM_UP = 192, 0.02
_FEWEST_STEPS = 100  # in an epoch; a small list gets small batches


@dataclass(frozen=True)
class Settings:
    epochs: int
    design: Design
    seed: int
    forget_self: float  # the least chance that a word's own lexicon entry is hidden from it
    dropout: float
    pace: float = 1.0  # multiplies the learning rate


class Trainer:
    def __init__(self, language: Language, viewer: Viewer, settings: Settings) -> None:
        keras.utils.set_random_seed(settings.seed)
        self._settings = settings
        self._networks = Networks(
            settings.design, len(language.alphabet), settings.dropout, viewer.sight
        )
        self._highest_rate = settings.pace * min(
            architecture(name).rate for name in settings.design.architectures
        )
        self.tagger = Tagger(language, self._networks, viewer)
        self._optimizer = keras.optimizers.AdamW(weight_decay=0.02, global_clipnorm=1.0)
        self._optimizer.build(self._networks.learnt)
        gaps = (tf.TensorSpec((None, None), kind) for kind in (tf.int32, tf.float32))
        step = tf.function(self._step, autograph=False)
        self._run_step = step.get_concrete_function(
            self._networks.input, *gaps, tf.TensorSpec((), tf.float32)
        )

    @property
    def state(self) -> list[NDArray[Any]]:
        """All that a checkpoint needs."""
        return [variable.numpy() for variable in self._variables()]

    @state.setter
    def state(self, arrays: list[NDArray[Any]]) -> None:
        for variable, array in zip(self._variables(), arrays, strict=True):
            variable.assign(array)

    def _variables(self) -> list[Any]:
        return [v for owner in (*self._networks.members, self._optimizer) for v in owner.variables]

    def epochs(self, examples: Examples, done: int, progress: Progress = silent) -> Iterator[float]:
        """Train the epochs after the first `done`, yielding each one's loss for a gap."""
        settings = self._settings
        for epoch in range(done, settings.epochs):
            random = np.random.default_rng([settings.seed, epoch])
            corpus = examples(random)
            views = self.tagger.viewer.views(corpus, self._forgetting(len(corpus), random))
            counted = corpus.inside_margins(1, 1) & (corpus.labels != UNKNOWN)
            size = min(_BATCH_WORDS, max(len(corpus) // _FEWEST_STEPS, 8))
            steps = list(batches(corpus, random.permutation(len(corpus)), size))
            # One divisor for all batches, or the few words of a rare length would count for more.
            weights = (corpus.weights * counted).astype(np.float32)
            weights *= len(steps) / max(weights.sum(dtype=np.float64), 1)
            labels = (corpus.labels * counted).astype(np.int32)
            loss = 0.0
            for at, step in enumerate(random.permutation(len(steps))):
                rate, gaps = (
                    self._rate((epoch + (at + 1) / len(steps)) / settings.epochs),
                    steps[step],
                )
                batch = (views[gaps], labels[gaps], weights[gaps], np.float32(rate))
                loss += float(self._run_step(*map(tf.constant, batch)))
                progress(
                    "Training", 100 * epoch + 100 * (at + 1) // len(steps), 100 * settings.epochs
                )
            yield loss / len(steps)

    def _forgetting(self, words: int, random: np.random.Generator) -> NDArray[np.float32]:
        """New words have unknown parts, so the network must not lean on the lexicon alone."""
        share = random.choice(_FORGET_SHARES, words)
        itself = np.maximum(share, self._settings.forget_self)
        return np.stack([share, itself, random.random(words)], axis=1).astype(np.float32)

    def _rate(self, share: float) -> float:
        cosine = (1 + math.cos(math.pi * share)) / 2
        return self._highest_rate * min(share / _WARM_UP, cosine)

    def _step(self, views: Any, labels: Any, weights: Any, rate: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(self._networks.losses(views, labels) * weights)
        gradients = tape.gradient(loss, self._networks.learnt)
        self._optimizer.learning_rate.assign(rate)
        self._optimizer.apply([tf.convert_to_tensor(gradient) for gradient in gradients])
        return loss
