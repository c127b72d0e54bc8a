"""The types that every stage shares; no file access."""
