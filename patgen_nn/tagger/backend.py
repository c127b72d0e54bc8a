"""Imports TensorFlow and Keras without their start-up noise."""

import os

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ["KERAS_BACKEND"] = "tensorflow"

# The first lines come from C++ before any log level applies, so only the descriptor stops them.
_stderr = os.dup(2)
try:
    with open(os.devnull, "wb") as _nowhere:
        os.dup2(_nowhere.fileno(), 2)
    import keras
    import tensorflow as tf

    tf.config.list_physical_devices()
finally:
    os.dup2(_stderr, 2)
    os.close(_stderr)

tf.get_logger().setLevel("ERROR")
tf.config.experimental.enable_op_determinism()

__all__ = ["keras", "tf"]
