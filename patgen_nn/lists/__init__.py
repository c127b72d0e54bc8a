"""Word lists and hyphenated lists, in every notation."""

# The fields of the Trennmuster list that each spelling reads. The first that is filled counts.
SPELLINGS = {"reformed": (7, 5, 4, 2), "traditional": (6, 5, 3, 2), "swiss": (8, 6, 5, 3, 2)}
