"""From a tagger's labels to patterns: teachers, rounds, the cache and the report."""
