"""Faults of a pattern file, their repairs, and words that show them."""
