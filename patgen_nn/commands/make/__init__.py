"""Commands that make taggers and patterns."""
