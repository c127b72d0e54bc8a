"""Runs dictionaries through real engines and scores their breaks."""
