"""Telling a word's lemmas, and a lemma's known forms.

simplemma knows only some words, gives each spelling one lemma, and takes some forms for lemmas. So
each word is also read as another known word and an ending, and the words around it decide. Only
what is asked is worked out, since all of a language would take a minute.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from patgen_nn.correct.endings import LearntEndings, WrittenEndings, learnt_from_words
from patgen_nn.correct.readings import KnownWords
from patgen_nn.correct.word_table import WordTable, word_table, written_endings
from patgen_nn.language.settings import Language

_OWN_FORMS = 0.3  # a word is a lemma if more than this share of its forms fits no base of its own
_OWN_FORMS_IF_LISTED = 0.1  # the same, where simplemma takes it for one
_COMMONER = 10  # a word used so many times as often as an unlisted one is hardly its form
_RARER = 30  # of two lemmas for a form, one that is so many times rarer is left out
_RARE, _FREQUENT = 0.3, 30  # uses in a million; below the first, counts say little


def lemmas_of(
    language: Language, lang: str | None = None, words: Iterable[str] = (), keep: bool = False
) -> "Lemmas":
    """`words` are real ones beside those of the language. See `word_table` for the rest."""
    table, more = word_table(language, lang, keep), set(words)
    found: Lemmas
    if written := written_endings(language, lang):
        found = _ByWrittenEndings(table, written)
    else:
        learnt = table.learnt if table.learnt.ends else learnt_from_words(more, language)
        found = _BySimplemma(table, learnt)
    found.words.add(more)
    return found


class Lemmas(ABC):
    """A word is *listed* if simplemma has it. It could be a form of each of its *bases*."""

    _shortest: int  # of an unlisted base; lists hold many short strings that are no words

    def __init__(self, words: KnownWords) -> None:
        self.words, self._entry, self._sure = words, words.entry, set[str]()
        self._forget()

    def _forget(self) -> None:
        self.of, self.forms = cache(self._lemmas), cache(self._forms)
        self._bases, self._is_lemma = cache(self._find_bases), cache(self._has_own_forms)

    def trust(self, words: Iterable[str]) -> None:
        """Take these for real words, however short or rare."""
        if new := set(words) - self._sure:
            self._sure |= new
            self.words.add(new)
            self._forget()

    def likely_forms(self, lemma: str) -> Iterator[str]:
        """A few unknown ones, with the commonest endings."""
        endings, irregular = self.words.endings, self.words.irregular_stems(lemma)
        for stem in self.words.stems(lemma):
            for form in (stem + ending for ending in endings.commonest):
                if len(stem) >= len(lemma) and form not in self.words:
                    kinds = endings.kinds(stem if stem in irregular else lemma, form)
                    if any(self._takes(lemma, kind) for kind in kinds):
                        yield form

    @abstractmethod
    def _lemmas(self, word: str) -> frozenset[str]:
        """More than one if the word has several readings."""

    @abstractmethod
    def _has_own_forms(self, word: str) -> bool:
        """kacsa could be "its tendril", from kacs, but kacsák could not. pénze has no such form."""

    def _takes(self, lemma: str, kind: str) -> bool:
        return True

    def _forms(self, lemma: str) -> list[str]:
        """The known ones, the lemma among them."""
        return sorted(
            word
            for word in self.words.near(lemma)
            if (word == lemma or lemma in self._entry(word).lemmas or lemma in self._bases(word))
            and lemma in self.of(word)
            # Staub is a form of stauben too, but far more often the noun.
            and not (self._entry(word).capitalised and len(word) < len(lemma))
        )

    def _find_bases(self, word: str) -> frozenset[str]:
        return frozenset(
            base
            for base, kind in self.words.readings(word)
            if self._is_real(base, word) and self._takes(base, kind)
        )

    def _is_real(self, base: str, word: str) -> bool:
        listed = self._entry(base).lemmas
        if base in listed or base in self._sure:
            return True
        common = listed or self._uses(word) <= _COMMONER * self._uses(base)
        return len(base) >= self._shortest and bool(common)

    def _own(self, word: str) -> frozenset[str]:
        return frozenset([word] * self._is_lemma(word))

    def _likely(self, word: str) -> set[str]:
        """The best of the lemmas among its bases."""
        found = set(filter(self._is_lemma, self._bases(word)))
        real = {one for one in found if self._entry(one).lemmas or one in self._sure}
        found = found & self._entry(word).lemmas or real or found
        least = max(map(self._uses, found), default=0) / _RARER
        return {lemma for lemma in found if self._uses(lemma) >= least}

    def _could_be_forms(self, word: str) -> list[str]:
        return [form for form in self.words.near(word) if word in self._bases(form)]

    def _shares_a_base(self, form: str, word: str) -> bool:
        return not self._bases(form).isdisjoint(self._bases(word))

    def _uses(self, word: str) -> float:
        return max(self._entry(word).uses, _RARE)


class _ByWrittenEndings(Lemmas):
    """The endings are exact, so simplemma only settles what they leave open."""

    _shortest = 4

    def __init__(self, table: WordTable, endings: WrittenEndings) -> None:
        self._endings, self._kinds = endings, cache(self._find_kinds)
        super().__init__(KnownWords(table, endings))

    def _lemmas(self, word: str) -> frozenset[str]:
        own = self._own(word)
        if own and self._entry(word).lemmas == own:
            return own
        found = self._likely(word)
        # adatok is a form of adat, so not of ad; but meghaltak is one of meghal, as meghalt is.
        longest = max(sorted(found), key=len, default=word)
        if len(longest) < len(word):
            found -= {one for one in found - self.of(longest) if longest[:-1].startswith(one)}
        return own | found or frozenset([word])

    def _has_own_forms(self, word: str) -> bool:
        entry, bases = self._entry(word), self._bases(word)
        listed = word in entry.lemmas
        if not bases or entry.capitalised or (listed and len(word) < self._shortest):
            return True
        if entry.lemmas == {word} and entry.uses > max(_FREQUENT, *map(self._uses, bases)):
            return True  # mellé is too common to be mell with an ending
        forms = self._could_be_forms(word)
        own = sum(not self._shares_a_base(form, word) for form in forms)
        return own > (_OWN_FORMS_IF_LISTED if listed else _OWN_FORMS) * len(forms)

    def _takes(self, lemma: str, kind: str) -> bool:
        """A noun's ending does not fit a verb: szeretet is no form of szeret."""
        return kind in self._kinds(lemma) or not self._kinds(lemma)

    def _find_kinds(self, lemma: str) -> frozenset[str]:
        if self._entry(lemma).kinds or len(lemma) < self._shortest:
            return self._entry(lemma).kinds
        kinds = (self._endings.kinds(lemma, word) for word in self.words.near(lemma))
        shown = Counter(kind for some in kinds if len(some) == 1 for kind in some)
        return frozenset(self._endings.kinds_shown(shown))


class _BySimplemma(Lemmas):
    """Learnt endings are rough, so they only fill in what simplemma lacks."""

    _shortest = 5

    def __init__(self, table: WordTable, endings: LearntEndings) -> None:
        self._implied_by, self._nearest = endings.implied_by, cache(self._find_nearest)
        super().__init__(KnownWords(table, endings))

    def _forget(self) -> None:
        super()._forget()
        self._nearest.cache_clear()

    def likely_forms(self, lemma: str) -> Iterator[str]:
        if not self._entry(lemma).kinds:
            yield from super().likely_forms(lemma)

    def _lemmas(self, word: str) -> frozenset[str]:
        """besagter is a form of besagt, and through that of besagen."""
        found = self._nearest(word)
        return found.union(*(self._nearest(one) & self._bases(word) for one in found))

    def _find_nearest(self, word: str) -> frozenset[str]:
        if not (listed := self._entry(word).lemmas):
            return self._own(word) or frozenset(self._likely(word) or [word])
        # craving is listed as a lemma, but a word with the form craved has this one too.
        implied = (
            lemma
            for lemma, kind in self.words.readings(word)
            if not self._entry(lemma).kinds.isdisjoint(self._implied_by.get(kind, ()))
            and not (self._entry(word).capitalised and self._entry(lemma).capitalised)  # Urlauber
        )
        return listed.union(self._own(word), implied)

    def _has_own_forms(self, word: str) -> bool:
        listed = self._entry(word).lemmas
        if word in listed or not (listed or self._bases(word)):
            return True
        forms = self._could_be_forms(word)
        unlisted = (form for form in forms if not self._entry(form).lemmas)
        own = sum(not self._shares_a_base(form, word) for form in unlisted)
        return own > _OWN_FORMS * len(forms)
