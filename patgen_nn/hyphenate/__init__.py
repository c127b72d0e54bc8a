"""Soft hyphens in running text, Markdown and HTML."""
