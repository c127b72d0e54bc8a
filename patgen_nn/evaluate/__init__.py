"""Real engines, scores, differences and comparisons."""
