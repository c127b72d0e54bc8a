"""The networks. Each maps the views of a batch of equally long words to scores for each gap."""

from collections.abc import Callable
from typing import Any

import numpy as np

from patgen_nn.core.errors import InputError
from patgen_nn.core.lexicon import DEFAULT_ARCHITECTURE
from patgen_nn.tagger.backend import keras
from patgen_nn.tagger.views import VIEW_SIZES

OUTCOMES = 3  # no break, a break, a break with a spelling change: the labels NONE, BREAK, CHANGE


def _embed(views: Any, width: int) -> Any:
    rows = keras.ops.cast(views, "int32") + np.cumsum([0, *VIEW_SIZES[:-1]], dtype=np.int32)
    return keras.ops.sum(keras.layers.Embedding(sum(VIEW_SIZES), width)(rows), axis=2)


def _conv_lstm(views: Any, dropout: float) -> Any:
    layers = keras.layers
    near = layers.Conv1D(128, 5, padding="same", activation="relu")(_embed(views, 64))
    near = layers.Dropout(dropout)(near)
    far = layers.Bidirectional(layers.LSTM(80, return_sequences=True))(near)
    return layers.Dense(96, activation="relu")(layers.Concatenate()([near, layers.Dropout(dropout)(far)]))


ARCHITECTURES: dict[str, Callable[[Any, float], Any]] = {DEFAULT_ARCHITECTURE: _conv_lstm}


def build_network(name: str, dropout: float = 0) -> Any:
    if name not in ARCHITECTURES:
        raise InputError(f"unknown architecture {name!r}; use {', '.join(ARCHITECTURES)}")
    views = keras.Input((None, len(VIEW_SIZES)), dtype="uint8")
    return keras.Model(views, keras.layers.Dense(OUTCOMES)(ARCHITECTURES[name](views, dropout)))
