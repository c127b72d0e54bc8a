"""Training labels from syllable rules, morphology and existing patterns."""
