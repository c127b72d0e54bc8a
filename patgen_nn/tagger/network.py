"""A design's networks, with what their tags mean."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.marks import BREAK, CHANGE, NONE, SEAM
from patgen_nn.tagger.architectures import Blueprint, architecture
from patgen_nn.tagger.backend import keras, tf
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.views import PLAIN_SIGHT, Sight

# A network's outcomes. Only one that has learnt seams has the last, a break at a seam.
OUTCOMES = (NONE, BREAK, CHANGE, SEAM)


class Networks:
    """A letter's tag is the outcome of the gap before it; with bmes, also whether a piece ends."""

    def __init__(
        self, design: Design, letters: int, dropout: float = 0, sight: Sight = PLAIN_SIGHT
    ) -> None:
        self.design, self._ends = design, 2 if design.tags == "bmes" else 1
        sizes, self.outcomes = sight.sizes, 3 + sight.with_seams
        self.input = tf.TensorSpec((None, None, len(sizes)), tf.uint8)
        self.members = []
        for name in design.architectures:
            views = keras.Input(self.input.shape[1:], dtype="uint8")
            features = architecture(name).features(
                Blueprint(views, sizes, letters, design.width, dropout)
            )
            scores = keras.layers.Dense(self.outcomes * self._ends)(features)
            self.members.append(keras.Model(views, scores))
        self.learnt = [weight for member in self.members for weight in member.weights]

    @property
    def weights(self) -> list[NDArray[np.float32]]:
        return [variable.numpy() for variable in self.learnt]

    @weights.setter
    def weights(self, arrays: list[NDArray[np.float32]]) -> None:
        for variable, array in zip(self.learnt, arrays, strict=True):
            variable.assign(array)

    def losses(self, views: Any, labels: Any) -> Any:
        """At each letter, summed over the members."""
        labels = tf.where(
            labels == SEAM, OUTCOMES.index(SEAM) if self.outcomes > 3 else BREAK, labels
        )
        if self._ends == 2:
            ends = tf.pad(tf.minimum(labels[:, 1:], 1), ((0, 0), (0, 1)), constant_values=1)
            labels = 2 * labels + ends
        return sum(
            tf.nn.sparse_softmax_cross_entropy_with_logits(labels, member(views, training=True))
            for member in self.members
        )

    def stages(self) -> list[Any]:
        """Compiled functions from views to the outcomes' probabilities; one unless in a cascade."""
        cascade = self.design.ensemble == "cascade"
        groups = [[member] for member in self.members] if cascade else [self.members]
        return [
            tf.function(partial(self._chances, group), autograph=False).get_concrete_function(
                self.input
            )
            for group in groups
        ]

    def _chances(self, members: list[Any], views: Any) -> Any:
        opinions = []
        for member in members:
            chances = tf.nn.softmax(member(views))
            if self._ends == 2:
                chances = chances[..., ::2] + chances[..., 1::2]
            if self.design.ensemble == "vote":
                chances = tf.one_hot(tf.argmax(chances, axis=-1), self.outcomes)
            opinions.append(chances)
        return tf.add_n(opinions) / len(opinions)
