"""Commands that put a dictionary to use."""
