"""Compounds that the stock patterns remember.

A pattern such as ``log3ú`` was written for a real word. Joining the likeliest stems that end in log
with those that begin with ú finds it again, gyalog|út, though no word list holds it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from patgen_nn.core.trie import Ints
from patgen_nn.labels.grammar import Odds, stem_odds
from patgen_nn.labels.lexicon import Lexicon
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_line import parsed
from patgen_nn.patterns.dictionary import Dictionary

_STEMS_OF_A_SIDE = 3
_FEWEST_LETTERS = 4  # a shorter pattern is a rule of thumb, and remembers no one word


def remembered_pairs(language: Language, lexicon: Lexicon, stock: Dictionary) -> Ints:
    """Rows of two lexicon entries, at whose seam stock breaks and the syllable rule would not."""
    stems, odds, rule = lexicon.entries.words(), stem_odds(lexicon), Syllabifier(language)
    # A dot stands for the word's edge here too, so that .meg1 finds meg and not tömeg.
    heads = _likeliest((f".{stem}"[::-1] for stem in stems), odds.head)
    tails = _likeliest((f"{stem}." for stem in stems), odds.tail)
    pairs = {
        pair
        for left, right in _sides(stock)
        for pair in product(heads.get(left[::-1], ()), tails.get(right, ()))
    }

    def is_remembered(head: str, tail: str) -> bool:
        word, seam = head + tail, len(head)
        if rule.split(word).startswith(rule.split(head) + "-"):
            return False
        return any(spot.at == seam and not spot.respells for spot in stock.breaks(word))

    kept = [(head, tail) for head, tail in sorted(pairs) if is_remembered(stems[head], stems[tail])]
    return np.array(kept, np.int32).reshape(-1, 2)


def _sides(stock: Dictionary) -> Iterator[tuple[str, str]]:
    """The letters before and after each odd digit."""
    for letters, digits, _ in map(parsed, stock.patterns.lines.values()):
        if len(letters) >= _FEWEST_LETTERS:
            gaps = (gap for gap in range(1, len(letters)) if digits[gap] % 2)
            yield from ((letters[:gap], letters[gap:]) for gap in gaps)


def _likeliest(texts: Iterable[str], odds: Odds) -> dict[str, list[int]]:
    """For each beginning of a text, the numbers of the few texts with the best odds."""
    found, listed = defaultdict[str, list[int]](list), list(texts)
    for number in np.argsort(-odds, kind="stable")[: np.count_nonzero(odds)].tolist():
        for length in range(1, len(listed[number]) + 1):
            if len(best := found[listed[number][:length]]) < _STEMS_OF_A_SIDE:
                best.append(number)
    return found
