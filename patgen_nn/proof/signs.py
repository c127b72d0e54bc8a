"""Signs of how a stretch breaks, from the book's other words, known stems and other languages."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import islice, takewhile

from patgen_nn.core.breaks import Break
from patgen_nn.core.letters import without_accents
from patgen_nn.core.marks import SEAM, SIGNS, unmark
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.settings import Language, Syllables
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.proof.stretches import Reading, reading_in

_SHORTEST_SHARED = 6  # letters that two words need in common to pass for forms of one
_SHORTEST_STEM = 4  # of a word before an ending, or inside a compound
_MOST_COMPARED = 200  # words, so that a common ending takes no longer than a rare one
_FEWEST_ENDINGS = 3
_AGREEING = 0.9  # the share of the words compared that makes a sign
_FOREIGN_TIMES = 10  # a foreign word is so much commoner in its own language than in the book's


class Kindred:
    """The book's words on which all sources agree, to be found by their start or their end."""

    def __init__(self, agreed: Mapping[str, list[Break]], real: Collection[str]) -> None:
        """`real` are words and stems of the language, the book's own among them."""
        self._agreed, self._real = agreed, real
        self._by_start, self._by_end = sorted(agreed), sorted(word[::-1] for word in agreed)

    def of_forms(self, word: str, gaps: range) -> Reading | None:
        """How words that begin alike break this stretch: sza-kál-la for szakállamat."""
        shared = max(gaps.stop + 2, _SHORTEST_SHARED)
        forms = [*_beginning(self._by_start, word[:shared])] if shared <= len(word) else []
        forms += [word[:n] for n in range(shared - 1, shared + 1) if word[:n] in self._agreed]
        return _usual([reading_in(gaps, self._agreed[form]) for form in forms], 1)

    def is_ending(self, word: str, vowel: int) -> bool:
        """Whether the book adds the letters from `vowel` on to other words with no seam: -ök."""
        ending = word[vowel:]
        others = (other[::-1] for other in _beginning(self._by_end, ending[::-1]))
        stems = (other.removesuffix(ending) for other in others)
        seams = [
            Break(len(stem)) in self._agreed[stem + ending]
            for stem in stems
            if len(stem) >= _SHORTEST_STEM and stem in self._real
        ]
        return len(seams) >= _FEWEST_ENDINGS and sum(seams) <= (1 - _AGREEING) * len(seams)

    def joins_words(self, word: str, gap: int) -> bool:
        """Whether a word ends and another begins here: gyerek|ésszel, but not bor|iska."""
        head, tail = word[:gap], word[gap:]
        heads = (head[start:] for start in range(1, len(head) - _SHORTEST_STEM + 1))
        tails = (tail[:end] for end in range(_SHORTEST_STEM, len(tail)))
        return all(
            any(map(self._real.__contains__, parts)) for parts in ((head, *heads), (tail, *tails))
        )


class Stems:
    """The stems that a tagger knows."""

    def __init__(self, marked: Collection[str]) -> None:
        self.spellings = set(unmark("\n".join(marked)).split())
        simple = unmark("\n".join(one for one in marked if SIGNS[SEAM] not in one))
        # Old books, and endings, change a vowel's length: vígasztal, hálát.
        self._simple = set(without_accents(simple).split())

    def spans(self, word: str, gaps: range) -> bool:
        """Whether the word begins with a stem that has this stretch, and no seam: hála-datos."""
        bare = without_accents(word)
        ends = range(max(gaps.stop, _SHORTEST_STEM), len(word) + 1)
        return any(bare[:end] in self._simple for end in ends)


def _beginning(ordered: list[str], start: str) -> Iterator[str]:
    first = bisect_left(ordered, start)
    following = (ordered[at] for at in range(first, len(ordered)))
    return islice(takewhile(lambda word: word.startswith(start), following), _MOST_COMPARED)


def _usual(readings: list[Reading], fewest: int) -> Reading | None:
    for reading, count in Counter(readings).most_common(1):
        if count >= max(fewest, _AGREEING * len(readings)):
            return reading
    return None


class ForeignWords:
    """Common words of the languages of `sources.foreign`, which break by their sound: priest."""

    def __init__(self, language: Language, words: Collection[str], uses: Mapping[str, float]):
        """`uses` are those in a million words of the book's language."""
        import wordfreq  # late: slow to import

        self._vowels, self._groups = (
            language.vowels,
            (language.syllables or Syllables()).name_digraphs,
        )
        self._home: dict[str, tuple[float, str]] = {}  # how common each is, and in which language
        for code in filter(stock_dictionary, language.sources.foreign):
            for word, share in wordfreq.get_frequency_dict(code, "small").items():
                if word in words and 1e6 * share > _FOREIGN_TIMES * uses.get(word, 0):
                    self._home[word] = max(self._home.get(word, (0, "")), (share, code))

    def may_defy_rule(self, word: str, usual: Reading) -> bool:
        """Whether the syllable rule's break is no safe default: in a foreign word, or where it
        parts letters that names use for one sound, Kossut-hot."""
        parts_a_group = any(word[s.at - 1 : s.at + 1] in self._groups for s in usual)
        return parts_a_group or word in self._home

    def split_sounds(self, word: str, breaks: list[Break]) -> list[Break]:
        """Those of the breaks that part two vowels, or a group such as ph, where the word's own
        language does not. Its other breaks say nothing, since each language has its own rule."""
        if word not in self._home:
            return []
        inside = (spot for spot in breaks if self._is_inside_a_sound(word, spot.at))
        return [spot for spot in inside if spot not in _stock_breaks(self._home[word][1])(word)]

    def _is_inside_a_sound(self, word: str, gap: int) -> bool:
        pair = word[gap - 1 : gap + 1]
        return set(pair) <= set(self._vowels) or pair in self._groups


@cache
def _stock_breaks(code: str) -> Callable[[str], list[Break]]:
    path = stock_dictionary(code)
    assert path
    return read_dic(path).breaks
