"""The syllable rule: one break between two vowels, before the last consonant letter."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

from patgen_nn.core.marks import BREAK, CHANGE, NONE, SEAM, mark, parse, unmark
from patgen_nn.language.settings import Language, Syllables


def _longest_first(options: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, options), key=lambda option: (-len(option), option)))


class Syllabifier:
    """Applies the rule to words whose seams are known."""

    def __init__(self, language: Language) -> None:
        rules = language.syllables or Syllables()
        self._language, self._digraphs, self._semivowels = (
            language,
            rules.digraphs,
            "".join(rules.semivowels),
        )
        self._whole_suffixes = rules.whole_suffixes
        self._name_end = re.compile(f"(?:{_longest_first(rules.name_digraphs) or '(?!)'})$")
        vowel = f"[{language.vowels}]"
        semivowel = f"[{self._semivowels}](?!{vowel})" if rules.semivowels else "(?!)"
        letters = _longest_first(rules.digraphs) or "(?!)"
        # A semivowel after a vowel closes that syllable, so it belongs to the nucleus.
        self._letter = re.compile(f"({vowel}(?:{semivowel})?|{semivowel})|{letters}|.")
        self._with_ending = lru_cache(1 << 19)(
            lambda stem, ending, is_name: self.inflect(stem, unmark(stem) + ending, is_name)
        )

    def split(self, word: str, seams: Collection[int] = (), apart: Collection[int] = ()) -> str:
        """Mark a word. No digraph spans a seam, or a gap in `apart` such as a suffix's start."""
        labels = [NONE] * (len(word) + 1)
        after_vowel, consonant = False, None
        for start, end in pairwise(sorted({0, *seams, *apart, len(word)})):
            if start in seams:
                labels[start], after_vowel = SEAM, False
            for letter in self._letter.finditer(word, start, end):
                if not letter[1]:
                    consonant = letter.start()
                    continue
                if after_vowel:
                    gap = letter.start() if consonant is None else consonant
                    doubled = gap not in apart and self._language.change_at(word, gap)
                    labels[gap] = CHANGE if doubled else BREAK
                after_vowel, consonant = True, None
        return mark(word, labels)

    def inflect(self, stem: str, form: str, is_name: bool = False) -> str:
        """Mark `form`, keeping the marks of `stem` as far as the last vowel that they share."""
        lemma, known = parse(stem)
        if form == lemma:
            return stem
        shared = len(commonprefix([lemma, form]))
        nucleus = self._last_nucleus(lemma, known, shared)
        # A seam in the consonants after that vowel holds even where the next vowel changes.
        seams = [gap - nucleus for gap in range(nucleus + 1, shared + 1) if known[gap] == SEAM]
        rest = self._language.vowels[0] + form[nucleus + 1 :] if nucleus >= 0 else " " + form
        suffixed = len(lemma) == shared < len(form) and form[shared] not in self._semivowels
        apart = [shared - nucleus] if suffixed else []
        if apart and is_name and (group := self._name_end.search(lemma, nucleus + 1)):
            # Blank out the group after its first character, so that it moves as one letter.
            start, end = group.start() - nucleus, group.end() - nucleus
            _, labels = parse(self.split(rest[:start] + "b" + rest[end:], apart=[start + 1]))
            labels[start + 1 : start + 1] = [NONE] * (end - start - 1)
        else:
            starts = (form.find(suffix, shared) for suffix in self._whole_suffixes)
            apart += [start - nucleus for start in starts if start > 0]
            _, labels = parse(self.split(rest, seams, apart))
        return mark(form, known[: nucleus + 1] + labels[1:])

    def suffixed(self, stem: str, endings: Iterable[str], is_name: bool = False) -> list[str]:
        """As `inflect` does it, but quick for many stems: only their last syllable matters."""
        cut = max(0, *map(stem.rfind, self._language.vowels))
        return [stem[:cut] + self._with_ending(stem[cut:], end, is_name) for end in endings]

    def _last_nucleus(self, word: str, labels: list[int], end: int) -> int:
        """The last letter before `end` that is spoken as a vowel, or -1."""
        for at in reversed(range(end)):
            if word[at] in self._language.vowels:
                return at
            if word[at] in self._semivowels and (
                word[at - 1 : at + 1] not in self._digraphs
                # `ty` is no digraph where it is a whole syllable: Mind-szen-ty
                or (end == len(word) and labels[at - 1] == BREAK)
            ):
                return at
        return -1
