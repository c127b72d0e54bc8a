"""Corrections: their file, a word's forms, and patching patterns to obey them."""
