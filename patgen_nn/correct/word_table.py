"""A language's known words with what simplemma says of them, gathered once and then cached."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec
from platformdirs import user_cache_path

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_limited, write_files
from patgen_nn.core.letters import without_accents
from patgen_nn.correct.endings import (
    ENDINGS,
    Endings,
    LearntEndings,
    WrittenEndings,
    learnt_from_lemmas,
    learnt_from_words,
)
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import Uses, known_words

_LARGEST_CACHE = 1 << 28
_loaded: dict[str, "WordTable"] = {}  # a build corrects its patterns once for each size it tries


class Entry(NamedTuple):
    lemmas: frozenset[str]  # as simplemma has them; a word with forms of its own lists itself
    kinds: frozenset[str]  # of the endings that simplemma shows after the word
    uses: float  # in a million words
    capitalised: bool  # it is a lemma when written so, as names and German nouns are


_UNKNOWN = Entry(frozenset(), frozenset(), 0, False)


@dataclass(frozen=True)
class WordTable:
    key: str  # a digest of all that it was made from
    words: list[str]  # sorted; the next three lists hold their entries, sets as spaced text
    frequencies: list[float]
    lemmas: list[str]
    kinds: list[str]
    changed_stems: dict[str, list[str]]  # those that no ending explains. út: ut, as in utat
    learnt: LearntEndings

    def entry(self, word: str) -> Entry:
        at = bisect_left(self.words, word)
        if self.words[at : at + 1] != [word]:
            return _UNKNOWN
        lemmas, kinds = self.lemmas[at], frozenset(self.kinds[at].split())
        capitalised = word.capitalize() in lemmas.split()
        return Entry(frozenset(lemmas.lower().split()), kinds, self.frequencies[at], capitalised)

    def uses(self, texts: Collection[str] = ("",)) -> Uses:
        """The words that hold one of `texts`; by default all."""
        if "" in texts:
            return dict(zip(self.words, self.frequencies, strict=True))
        lines = "\n".join(["", *self.words, ""])  # searched at once, which is ten times as fast
        places = (found.start() for text in texts for found in re.finditer(re.escape(text), lines))
        words = {lines[lines.rfind("\n", 0, at) + 1 : lines.find("\n", at)] for at in places}
        return {word: self.entry(word).uses for word in sorted(words)}


def written_endings(language: Language, lang: str | None) -> WrittenEndings | None:
    folder = find_language(lang or language.code)
    return WrittenEndings(folder / ENDINGS) if folder and (folder / ENDINGS).exists() else None


def word_table(language: Language, lang: str | None = None, keep: bool = False) -> WordTable:
    """It takes seconds to gather, so `keep` stores it for later runs. `lang` names a folder."""
    folder = find_language(lang or language.code)
    files = [folder / name for name in (*language.sources.words, ENDINGS)] if folder else []
    settings = repr((__version__, language.alphabet, language.sources, language.morphology))
    contents = (path.read_bytes() for path in files if path.exists())
    key = sha256(b"\0".join([language.code.encode(), settings.encode(), *contents])).hexdigest()
    path = user_cache_path("patgen-nn") / f"words-{language.code}.msgpack"
    with suppress(InputError, msgspec.DecodeError):  # missing or damaged
        stored = msgspec.msgpack.decode(read_limited(path, _LARGEST_CACHE), type=WordTable)
        if stored.key == key:
            return stored
    found = _loaded[key] = _loaded.get(key) or _gathered(key, language, lang)
    if keep and found.words:
        with suppress(InputError):  # the next run is only slower
            write_files({path: msgspec.msgpack.encode(found)}, (), [path])
    return found


def _gathered(key: str, language: Language, lang: str | None) -> WordTable:
    uses, written = known_words(language, lang), written_endings(language, lang)
    lemmas, forms = _from_simplemma(language, uses), defaultdict[str, list[str]](list)
    for word in filter(lemmas.__contains__, uses):
        for lemma in set(lemmas[word].lower().split()):
            if lemma != word:
                forms[lemma].append(word)
    if written:
        learnt = LearntEndings({}, {}, [])
    else:
        learnt = learnt_from_lemmas(forms) if forms else learnt_from_words(uses, language)
    kinds, changed_stems = {}, {}
    for lemma, some in forms.items():
        kinds[lemma], stems = _paradigm(lemma, some, written or learnt)
        if stems:
            changed_stems[lemma] = stems
    words = sorted({*uses, *lemmas})
    listed, shown = ([column.get(word, "") for word in words] for column in (lemmas, kinds))
    frequencies = [uses.get(word, 0.0) for word in words]
    return WordTable(key, words, frequencies, listed, shown, changed_stems, learnt)


def _paradigm(lemma: str, forms: list[str], endings: Endings) -> tuple[str, list[str]]:
    """The kinds of the forms' endings, and the stems of the forms that no ending explains."""
    shown, stems = Counter[str](), set[str]()
    for form in forms:
        kinds = endings.kinds(lemma, form)
        if len(kinds) == 1:
            shown.update(kinds)
        elif not kinds and without_accents(form[:2]) == without_accents(lemma[:2]):
            stems.update(endings.irregular_stem(lemma, form))
    return " ".join(endings.kinds_shown(shown)), sorted(stems)


def _from_simplemma(language: Language, words: Mapping[str, float]) -> dict[str, str]:
    """The lemmas of the words that it knows, and of all that have forms of their own."""
    from simplemma.strategies.dictionaries import dictionary_factory  # late: seldom needed

    code, letters = language.sources.simplemma or language.code, set(language.alphabet)
    if code not in dictionary_factory.SUPPORTED_LANGUAGES:
        return {}
    table = dictionary_factory.DefaultDictionaryFactory(0).get_dictionary(code)
    heads = {lemma.lower() for word, lemma in table.items() if word != lemma}
    found = {}
    for word in {*words, *filter(letters.issuperset, heads)}:
        lemmas = {table.get(word), table.get(word.capitalize()), word if word in heads else None}
        if text := " ".join(sorted(one for one in lemmas if one and " " not in one)):
            found[word] = text
    return found
