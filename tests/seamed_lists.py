"""A made-up language of compounds, whose seams often depart from its syllables."""

import random
import re


def with_seams(count, seed=0):
    """Marked words of one to three stems: ``ka-lom|ir-sa``."""
    rng = random.Random(seed)

    def stem():
        syllables = (rng.choice("klmnrst") + rng.choice("aeio") for _ in range(rng.randint(1, 3)))
        first = rng.choice(["", "", "a", "o"])
        return re.sub("^[ao]-", lambda x: x[0][0], "-".join(filter(None, [first, *syllables])))

    stems = [stem() + rng.choice("lmnrst") for _ in range(150)]
    words = ("|".join(rng.choices(stems, k=rng.choice([1, 2, 2, 2, 3]))) for _ in range(9 * count))
    spelt = {re.sub("[-|]", "", word): word for word in words}
    return [word for letters, word in spelt.items() if len(letters) > 4][:count]
