"""Liang's pattern induction."""
