"""Trains and runs the network; the only importer of TensorFlow."""
