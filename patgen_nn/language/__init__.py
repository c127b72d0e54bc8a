"""A language's settings and its folder."""
