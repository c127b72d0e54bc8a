"""The syllable rule, written out exactly as patterns, so that only its exceptions are learnt."""

from collections.abc import Iterator
from itertools import product

from patgen_nn.language.settings import Language, Syllables
from patgen_nn.patterns.pattern_set import PatternSet


def rule_patterns(language: Language) -> PatternSet:
    """One break between two vowels, before the last consonant letter; and the spelling changes.

    Of two digraphs that overlap, the later one counts: z-sz, and s-zs.

    >>> hungarian = Language("hu", "Hungarian", "aostzm", "ao", syllables=Syllables(("sz",)))
    >>> [spot.at for spot in rule_patterns(hungarian).breaks("sztomaszta")]
    [4, 8]
    """
    margins = language.left_min, language.right_min
    return PatternSet.of(_lines(language), language.spelling_changes, *margins)


def _lines(language: Language) -> Iterator[str]:
    rules, vowels = language.syllables or Syllables(), language.vowels
    consonants = [letter for letter in language.alphabet if letter not in vowels]
    yield from map("1".join, product(vowels, repeat=2))
    for letter in (*consonants, *rules.digraphs):
        whole = "2".join(letter)  # c2s, since the s alone would take the break
        yield from (f"1{whole}{vowel}" for vowel in vowels)
        for semivowel in rules.semivowels:
            # y is a vowel in ba-by, but no longer once a vowel follows: lib-ya.
            if letter[-1] != semivowel and letter[-1] + semivowel not in rules.digraphs:
                yield f"1{whole}{semivowel}"
                yield from (f"2{letter}{semivowel}{vowel}" for vowel in vowels if not letter[1:])
    # No syllable ends before the first vowel. Three such letters and more are left to learning.
    firm = [letter for letter in consonants if letter not in rules.semivowels]
    yield from (f".{first}{second}6" for first, second in product(firm, repeat=2))
