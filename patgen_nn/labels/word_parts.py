"""A lexicon from bare words: those that other words begin or end with, and common endings."""

import math
from collections import Counter
from collections.abc import Collection

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.lexicon import MAX_COMMONNESS, Kind, Lexicon

_SHORTEST_HEAD, _SHORTEST_TAIL, _LONGEST_ENDING = 2, 3, 6
_LONGEST_WORD = 40
_LONGEST_UNUSED = 10  # a longer word is an entry only if another word holds it
_TAILS_OF_A_HEAD = 8  # for letters that are no word, such as a prefix or a stem with a link
_STEMS_OF_AN_ENDING = 30


def lexicon_of_words(alphabet: str, words: Collection[str]) -> Lexicon:
    """It holds no label, so it gives away nothing of a hyphenated list."""
    known = {word for word in words if _SHORTEST_HEAD <= len(word) <= _LONGEST_WORD}
    cuts = [
        [
            (w[:at], w[at:])
            for at in range(_SHORTEST_HEAD, len(w) - _SHORTEST_TAIL + 1)
            if w[at:] in known
        ]
        for w in sorted(known)
    ]
    before = Counter(head for own in cuts for head, tail in own if len(tail) > _SHORTEST_TAIL)
    endings = Counter(
        word[at:]
        for word in known
        for at in range(max(len(word) - _LONGEST_ENDING, 3), len(word))
        if word[:at] in known
    )

    def merit(cut: tuple[str, str]) -> float:
        # Short parts turn up by chance, and a tail that is a common ending is no member.
        head, tail = cut
        chance = 0.2 if endings[tail] > 0.003 * len(known) else 1
        return chance * min(len(head), 5) * min(len(tail), 6) * math.log(2 + before[head])

    plausible = (
        [c for c in own if c[0] in known or before[c[0]] >= _TAILS_OF_A_HEAD] for own in cuts
    )
    best = [max(own, key=merit) for own in plausible if own]
    as_head, as_tail = (Counter(cut[side] for cut in best) for side in (0, 1))
    stems = {word for word in known if len(word) <= _LONGEST_UNUSED} | {*as_head, *as_tail}
    rows = [
        (stem, Kind.OTHER if stem in known else Kind.HEAD, as_head[stem], as_tail[stem], 0)
        for stem in sorted(stems)
    ]
    rows += [
        (e, Kind.ENDING, 0, 0, n) for e, n in sorted(endings.items()) if n >= _STEMS_OF_AN_ENDING
    ]
    kinds, heads, tails, stems_ended = (
        np.array([row[1:] for row in rows], np.int32).reshape(-1, 4).T
    )
    commonness = np.minimum(
        np.rint(0.8 * np.log2(1 + 2 * (heads + tails) + stems_ended / 30)), MAX_COMMONNESS
    )
    entries = Corpus.from_marked(alphabet, [row[0] for row in rows])
    return Lexicon(
        entries,
        kinds.astype(np.uint8),
        commonness.astype(np.uint8),
        kinds == Kind.OTHER,
        heads,
        tails,
    )
