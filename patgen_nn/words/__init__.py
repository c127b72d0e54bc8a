"""Gathers real words and generates new ones."""
