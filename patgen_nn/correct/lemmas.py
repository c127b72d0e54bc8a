"""A language's known words with their lemmas, and the endings that those show."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import as_lines, read_limited, write_files
from patgen_nn.core.letters import without_accents
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import Uses, known_words

_RAREST_ENDING = 1e-4  # as a share of the words
_FEWEST_USES = 3
_SHORTEST_STEM = 5  # of a word that shows an ending, where no lemmas are known
_LARGEST_CACHE = 1 << 28
_loaded: dict[str, "Lemmas"] = {}  # a build corrects its patterns once for each size that it tries


@dataclass(frozen=True)
class Lemmas:
    rows: list[str]  # sorted: a word, its lemma if that is known, and its uses in a million
    endings: list[str]  # commonest first
    changed_stems: dict[str, str]  # út: ut, as in utat

    def beginning_with(self, start: str) -> dict[str, str]:
        """Each word's lemma, or ""."""
        rows = self.rows[bisect_left(self.rows, start) : bisect_left(self.rows, f"{start}\uffff")]
        return {word: lemma for word, lemma, _ in (row.split("\t") for row in rows)}

    def lemma(self, word: str) -> str:
        return self.beginning_with(f"{word}\t").get(word, "")

    def uses(self, texts: Collection[str] = ("",)) -> Uses:
        """The words that hold one of `texts`; by default all."""
        rows = (row.split("\t") for text in texts for row in self.rows if text in row)
        return {word: float(uses or 0) for word, _, uses in rows}


def lemmas_of(language: Language, lang: str | None = None, keep: bool = False) -> Lemmas:
    """They take seconds to gather, so `keep` stores them for later runs. `lang` names a folder."""
    folder = find_language(lang or language.code)
    lists = [(folder / name).read_bytes() for name in language.sources.words] if folder else []
    settings = repr((__version__, language.alphabet, language.sources, language.morphology))
    key = sha256(b"\0".join([language.code.encode(), settings.encode(), *lists])).hexdigest()
    path = user_cache_path("patgen-nn") / f"lemmas-{language.code}.txt"
    if stored := _read(path, key):
        return stored
    found = _loaded[key] = _loaded.get(key) or _gathered(language, known_words(language, lang))
    if keep and found.rows:
        head = json.dumps([key, len(found.rows), found.endings, found.changed_stems])
        with suppress(InputError):  # the next run is only slower
            write_files({path: as_lines([head, *found.rows])})
    return found


def stems(word: str, language: Language) -> list[str]:
    """The word, and its spellings before an ending: alma, almá."""
    rules = language.morphology
    swaps = rules.stem_endings | rules.verb_endings if rules else {}
    return [word, *(word[: -len(old)] + new for old, new in swaps.items() if word.endswith(old))]


def endings_among(words: Collection[str]) -> list[str]:
    """For want of lemmas: ``-ban`` is an ending, since many words add it to another word."""
    cuts = ((word, cut) for word in words for cut in range(_SHORTEST_STEM, len(word)))
    return _common((word[cut:] for word, cut in cuts if word[:cut] in words), len(words))


def _common(endings: Iterable[str], words: int) -> list[str]:
    least = max(_RAREST_ENDING * words, _FEWEST_USES)
    return [ending for ending, uses in Counter(endings).most_common() if ending and uses >= least]


def _read(path: Path, key: str) -> Lemmas | None:
    with suppress(InputError, ValueError, TypeError):  # missing or damaged
        head, *rows, _ = read_limited(path, _LARGEST_CACHE).decode().split("\n")
        stored_key, count, endings, changed_stems = json.loads(head)
        if (stored_key, count) == (key, len(rows)):
            return Lemmas(rows, endings, changed_stems)
    return None


def _gathered(language: Language, uses: Uses) -> Lemmas:
    lemmas = dict(_from_simplemma(language, uses))
    endings, changed_stems = [], {}
    for word, lemma in lemmas.items():
        if word != lemma:
            stem = next(filter(word.startswith, stems(lemma, language)), word[: len(lemma)])
            if stem in stems(lemma, language):
                endings.append(word[len(stem) :])
            elif without_accents(stem) == without_accents(lemma) and stem != word:
                changed_stems[lemma] = stem
    rows = (f"{word}\t{lemmas.get(word, '')}\t{uses.get(word, 0):.3g}" for word in {*uses, *lemmas})
    common = _common(endings, len(endings)) if lemmas else endings_among(uses)
    return Lemmas(sorted(rows), common, changed_stems)


def _from_simplemma(language: Language, words: Mapping[str, float]) -> Iterator[tuple[str, str]]:
    """The words that it knows, and all its lemmas, each with its lemma."""
    from simplemma.strategies.dictionaries import dictionary_factory  # late: seldom needed

    code, letters = language.sources.simplemma or language.code, set(language.alphabet)
    if code not in dictionary_factory.SUPPORTED_LANGUAGES:
        return
    table = dictionary_factory.DefaultDictionaryFactory(0).get_dictionary(code)
    for word in words:
        if lemma := table.get(word) or table.get(word.capitalize()):
            yield word, lemma.lower()
    # A word with forms of its own is a lemma, whatever else it may be: alma is also "his litter".
    heads = {lemma.lower() for word, lemma in table.items() if word != lemma}
    yield from ((lemma, lemma) for lemma in sorted(heads) if letters.issuperset(lemma))
