"""Carries known breaks to the inflected forms that a hyphenated list lacks.

A list of dictionary words has in-clude but not includes, and lep-ší but not nejlepší. A way of
carrying is used unless the list itself, where it has both words, speaks against it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from os.path import commonprefix

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, NONE, SEAM, UNKNOWN, mark, parse, unmark
from patgen_nn.labels.vocabulary import Vocabulary

Labels = list[int]
Way = tuple[str, str, bool]  # the letters lost and gained, and whether the whole word is carried
_TRUSTED = 0.9  # the share of the list's own pairs that must agree
_CREDIT, _UNLISTED_CREDIT = 3.0, 0.1  # agreeing pairs assumed: at first, and for an unlisted form
_LONGEST_PREFIX, _SHORTEST_REST = 5, 4
_FEWEST_LISTED, _FEWEST_PREFIXED = 2, 100  # words with a prefix, in the list and outside it
_LACKING = 8  # times as many of a prefix's words are unlisted as of all words


class Inflections:
    def __init__(self, listed: Collection[str], vocabulary: Vocabulary) -> None:
        """`listed` are the list's marked words."""
        self._language, self._vocabulary = vocabulary.language, vocabulary
        self.listed = {unmark(marked): marked for marked in listed}
        # A dictionary lists a form because it is irregular, as Ha-des beside hade. So an unlisted
        # form counts a little for the rule, and a few listed ones cannot condemn a common ending.
        agreeing, against = defaultdict[Way, float](lambda: _CREDIT), Counter[Way]()
        for word in vocabulary.lemmas:
            if (lemma := self._lemma(word)) in self.listed:
                for way, labels in self._ways(word, self.listed[lemma]):
                    if word not in self.listed:
                        agreeing[way] += _UNLISTED_CREDIT
                    elif self._agrees(labels, parse(self.listed[word])[1]):
                        agreeing[way] += 1
                    else:
                        against[way] += 1
        self._refuted = {
            way for way, n in against.items() if agreeing[way] < _TRUSTED * (agreeing[way] + n)
        }
        self._prefixes = self._lacking_prefixes()

    def carried(self, word: str, known: Mapping[str, str]) -> str | None:
        """The marked word, with ``~`` in the gaps of which `known` marked words say nothing."""
        labels = None
        if lemma := known.get(self._lemma(word)):
            ways = self._ways(word, lemma)
            labels = next((found for way, found in ways if way not in self._refuted), None)
        if (prefix := self._prefix(word)) in self._prefixes and labels is None:
            labels = self._after_prefix(word, len(prefix))
        return mark(word, labels) if labels and labels.count(UNKNOWN) < len(word) - 1 else None

    def unlisted_forms(self, words: Iterable[str]) -> Corpus:
        """Those of the `words` that the list lacks, with the breaks that it implies for them."""
        forms = (self.carried(word, self.listed) for word in words if word not in self.listed)
        return Corpus.from_marked(self._language.alphabet, list(filter(None, forms)))

    def _lemma(self, word: str) -> str:
        lemma = self._vocabulary.lemmas.get(word, word).lower()
        return "" if lemma == word else lemma

    def _ways(self, word: str, marked_lemma: str) -> Iterator[tuple[Way, Labels]]:
        """The one that says most comes first."""
        lemma, labels = parse(marked_lemma)
        stem, vowels = commonprefix([word, lemma]), self._language.vowels
        lost, gained = lemma[len(stem) :], word[len(stem) :]
        if not lost and not any(letter in vowels for letter in gained):
            # No new syllable, so no new break: scenes as scene, and not sce-nes.
            printed = labels[: max(len(lemma) - self._language.right_min, 0) + 1]
            yield (lost, gained, True), printed + [NONE] * (len(word) - len(printed))
        # An ending may draw a consonant to itself, so only the gaps up to a vowel are safe.
        if last := max((at for at, letter in enumerate(stem) if letter in vowels), default=0):
            yield (lost, gained, False), labels[: last + 1] + [UNKNOWN] * (len(word) - last - 1)

    def _agrees(self, carried: Labels, listed: Labels) -> bool:
        gaps = range(self._language.left_min, len(carried) - self._language.right_min + 1)
        return all(carried[at] == UNKNOWN or bool(carried[at]) == bool(listed[at]) for at in gaps)

    def _prefix(self, word: str) -> str:
        """What stands before the commonest word that ends this one: ne+jsou, but nej+lepší."""
        uses = self._vocabulary.per_million
        longest = min(_LONGEST_PREFIX, len(word) - _SHORTEST_REST)
        cuts = [(uses[word[at:]], at) for at in range(2, longest + 1) if word[at:] in uses]
        return word[: max(cuts, default=(0, 0))[1]]

    def _after_prefix(self, word: str, cut: int) -> Labels:
        """A break after the prefix, and none beside it: not ne-jlep, nor nejl-ep."""
        vowels = [at for at, letter in enumerate(word) if letter in self._language.vowels]
        first = max((at for at in vowels if at < cut), default=0)
        labels = [NONE, *[UNKNOWN] * (len(word) - 1)]
        labels[first + 1 : cut + 1] = [*[NONE] * (cut - first - 1), BREAK]
        labels[cut + 1] = UNKNOWN if cut in vowels else NONE
        return labels

    def _lacking_prefixes(self) -> set[str]:
        """Those that text is full of, and after which the list's few examples all break."""
        in_text = [word for word in self._vocabulary.per_million if word not in self.listed]
        unlisted = Counter(map(self._prefix, in_text))
        listed, agreeing = Counter[str](), Counter[str]()
        for word, marked in self.listed.items():
            listed[prefix := self._prefix(word)] += 1
            agreeing[prefix] += parse(marked)[1][len(prefix)] in (BREAK, SEAM)
        usual = len(in_text) / max(len(self.listed), 1)
        return {
            prefix
            for prefix, count in listed.items()
            if agreeing[prefix] >= max(_FEWEST_LISTED, _TRUSTED * count)
            and unlisted[prefix] >= max(_FEWEST_PREFIXED, _LACKING * usual * count)
        }
