"""Word lists and hyphenated lists, in every notation."""
