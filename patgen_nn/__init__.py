"""Hyphenation patterns distilled from a neural tagger."""

__version__ = "0.1.0"
