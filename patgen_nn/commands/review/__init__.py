"""Commands that judge and mend a dictionary."""
