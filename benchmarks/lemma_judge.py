"""Lemmas by sources that `fix` never reads: Hunspell, and for English and German also HanTa.

Hunspell's stems are not quite lemmas. It gives *slow* for slowly and *Budapest* for budapesti, so
its flags and tags are read, and a derived word counts as a lemma of its own. Its English and German
files also list many forms with no link to their lemma (tapping, abgenommen); HanTa links those.
"""

import re
from functools import cache
from itertools import combinations

from hunspell import Hunspell

SPELLERS = {"hu": "hu_HU", "de": "de_DE", "en": "en_US"}
TAGGERS = {"de": "morphmodel_ger.pgz", "en": "morphmodel_en.pgz"}
PREFIXES = {
    "en": {"A": "re", "C": "de", "E": "dis", "F": "con", "I": "in", "K": "pro", "U": "un"},
    "de": {"U": "un", "V": "ver"},
}
# The flags that derive a word, each with the inflection that may follow: work-er-s, Lehrer-in-nen.
DERIVING = {
    "en": dict.fromkeys("BHJLNPRVXYZ", "(?<!s)s$"),
    "de": {"B": "(?<=bar)e.?$", "F": "(?<=in)nen$", "J": "en$", "L": "(?<=lich)e.?$", "M": "s$"},
}
DERIVING_TAG = re.compile("is:(i_PLACE|jÚ_|nyi_|d_FR|dik|lAg)")  # stems heed all other tags
_LIKELY = 4  # HanTa's readings count down to this natural logarithm below the best


class Judge:
    def __init__(self, code):
        self._code = code
        self._speller = Hunspell(SPELLERS[code], hunspell_data_dir="/usr/share/hunspell")
        self._tagger = None
        if code in TAGGERS:
            from HanTa.HanoverTagger import HanoverTagger  # late: Hungarian does without it

            self._tagger = HanoverTagger(TAGGERS[code])
        self.stems, self.lemmas = cache(self._stems), cache(self._lemmas)
        self.any_lemmas = cache(self._any_lemmas)

    def kind(self, word, corrected, members):
        """Of a changed word. `corrected` are lemmas, and `members` are those with their forms."""
        if self.any_lemmas(word) & corrected:
            return "form"
        for start, stop in combinations(range(len(word) + 1), 2):
            head, part, rest = word[:start], word[start:stop], word[stop:]
            if part not in members or (head and not self._is_member(head, 2)):
                continue
            if self._is_member(rest, 3) or (head and self.any_lemmas(part + rest) & corrected):
                return "compound"
        return "other" if self.stems(word) else "unknown"

    def _stems(self, word):
        try:
            found = self._speller.stem(word) or self._speller.stem(word.capitalize())
        except UnicodeError:
            return set()
        return {stem.lower() for stem in found}

    def _analyses(self, word):
        return *self._speller.analyze(word), *self._speller.analyze(word.capitalize())

    def _lemmas(self, word):
        stems = self.stems(word)
        analyses = self._analyses(word) if stems else ()
        if self._code not in DERIVING:
            tags = {"".join(DERIVING_TAG.findall(analysis)[:1]) for analysis in analyses}
            return {f"{stem} {tag}".strip() for stem in stems for tag in tags}
        found = {self._lemma_by_flags(word, analysis) for analysis in analyses}
        return found - {None} or stems

    def _lemma_by_flags(self, word, analysis):
        stem, flags = re.search(r"st:(\S+)", analysis), re.findall(r"fl:(\S)", analysis)
        if not stem or stem[1].lower() not in self.stems(word):
            return None
        if "R" in flags and "fl:T" in "".join(self._analyses(f"{word[:-1]}st")):
            flags.remove("R")  # slower is a comparative, since there is slowest; worker is not
        for inflection in filter(None, map(DERIVING[self._code].get, flags)):
            return re.sub(inflection, "", word)
        return "".join(PREFIXES[self._code].get(flag, "") for flag in flags) + stem[1].lower()

    def _any_lemmas(self, word):
        """By either source, and the word itself: building is the lemma of buildings."""
        tagger = self._tagger
        tags = tagger.tag_word(word, casesensitive=False, cutoff=_LIKELY) if tagger else ()
        second = (tagger.analyze(word, tag)[0].lower() for tag, _ in tags)
        return {word, *self.lemmas(word), *second}

    def _is_member(self, text, shortest):
        """With or without a linking s."""
        ways = text, text.removeprefix("s"), text.removesuffix("s")
        return any(len(way) >= shortest and self.stems(way) for way in ways)
