"""Breaks, words in arrays, errors, and safe reading and writing of files."""
