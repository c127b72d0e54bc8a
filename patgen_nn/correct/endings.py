"""The endings that make a lemma's forms: written in a language's folder, or learnt from words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.language.settings import Language

ENDINGS = "endings.toml"
_FEWEST_USES = 3
_RAREST = 1e-4  # as a share of all forms
_SHORTEST_STEM = 5  # of a word that shows an ending, where no lemmas are known
_LONGEST_ENDING = 14  # letters
_IMPLYING = 0.4  # the share of one ending's lemmas that must have another, to imply it
_SAMPLES = 3  # endings that stand for all of a new word's forms
_STRAY = 0.15  # as a share of a lemma's forms
_PART = re.compile(r"\{([a-z_]+)\}")


_Rule = tuple[str, str, re.Pattern[str], str]  # a lemma's end, its stem's, the endings, their kind


class Reading(NamedTuple):
    lemma: str
    kind: str  # of the ending


class _File(msgspec.Struct, forbid_unknown_fields=True):
    kinds: dict[str, dict[str, str]]
    parts: dict[str, str] = {}
    commonest: list[str] = []
    format: Literal[1] = 1


class WrittenEndings:
    """Those of an ``endings.toml``. An ending's kind is that of its words, such as noun."""

    def __init__(self, path: Path) -> None:
        # Each by the last letter of the lemma's end, and by that of the stem's.
        self._by_old, self._by_new = (defaultdict[str, list[_Rule]](list) for _ in range(2))
        try:
            file, parts = msgspec.toml.decode(read_text(path), type=_File), dict[str, str]()

            def spelt_out(text: str) -> str:
                return _PART.sub(lambda name: f"(?:{parts[name[1]]})", text)

            for name, text in file.parts.items():
                parts[name] = spelt_out(text)
            for kind, table in file.kinds.items():
                for changes, text in table.items():
                    endings = re.compile(spelt_out(text), re.VERBOSE)
                    for old, _, new in (change.partition(">") for change in changes.split()):
                        self._by_new[new[-1:]].append((old, new, endings, kind))
                        self._by_old[old[-1:]].append((old, new, endings, kind))
        except (msgspec.DecodeError, re.error) as error:
            raise InputError(str(error), path) from error
        except KeyError as error:
            raise InputError(f"the part {error} is used before it is written", path) from error
        self._kinds, self.commonest = list(file.kinds), file.commonest
        self.changes = {rule[:2] for rules in self._by_new.values() for rule in rules}

    def readings(self, word: str, known: Container[str]) -> Iterator[Reading]:
        """The `known` words that an ending makes this one from."""
        for cut in range(max(2, len(word) - _LONGEST_ENDING), len(word) + 1):
            for old, new, endings, kind in (*self._by_new[""], *self._by_new[word[cut - 1]]):
                lemma = word[: cut - len(new)] + old
                fits = lemma in known and lemma != word and word.endswith(new, 0, cut)
                if fits and endings.fullmatch(word, cut):
                    yield Reading(lemma, kind)

    def kinds(self, lemma: str, form: str) -> set[str]:
        """The kinds of the endings that make the one from the other."""
        return {
            kind
            for old, new, endings, kind in (*self._by_old[""], *self._by_old[lemma[-1]])
            if lemma.endswith(old)
            and form.startswith(stem := lemma.removesuffix(old) + new)
            and endings.fullmatch(form, len(stem))
        }

    def kinds_shown(self, shown: Counter[str]) -> list[str]:
        """A lemma's kinds, from those of its forms. One stray form, such as bázeli, tells none."""
        usual = max(self._kinds, key=shown.__getitem__, default="")
        least = max(_STRAY * shown.total(), 2)
        return sorted(kind for kind in shown if kind == usual or shown[kind] >= least)

    def irregular_stem(self, lemma: str, form: str) -> list[str]:
        """``bokr`` of bokrot. A word that only adds to a regular stem is derived, and has none."""
        regular = (
            lemma.removesuffix(old) + new for old, new in self.changes if lemma.endswith(old)
        )
        if any(map(form.startswith, regular)):
            return []
        return [stem for stem in _stems_in(form, lemma, self) if len(stem) <= len(lemma) + 1][:1]


@dataclass(frozen=True)
class LearntEndings:
    """With the methods of `WrittenEndings`. Each ending is a kind of its own, such as ``y>ies``."""

    # By the form's end, the lemma's. Both have one more letter, which stays: ries, ry.
    ends: dict[str, list[str]]
    # A lemma with one of these endings often has the key's too: >ed for >ing.
    implied_by: dict[str, list[str]]
    commonest: list[str]

    @cached_property
    def changes(self) -> set[tuple[str, str]]:
        return {(old[1:], new[1:2]) for new, olds in self.ends.items() for old in olds if old[1:]}

    def readings(self, word: str, known: Container[str]) -> Iterator[Reading]:
        for cut in range(1, len(word)):
            for old in self.ends.get(word[cut:], ()):
                if (lemma := word[:cut] + old) in known:
                    yield Reading(lemma, f"{old[1:]}>{word[cut + 1 :]}")

    def kinds(self, lemma: str, form: str) -> set[str]:
        shared = len(commonprefix([lemma, form]))
        fits = shared and lemma[shared - 1 :] in self.ends.get(form[shared - 1 :], ())
        return {f"{lemma[shared:]}>{form[shared:]}"} if fits else set()

    def kinds_shown(self, shown: Counter[str]) -> list[str]:
        return sorted(shown)

    def irregular_stem(self, lemma: str, form: str) -> list[str]:
        return [*_stems_in(form, lemma, self), form][:1]


Endings = WrittenEndings | LearntEndings


def _stems_in(form: str, lemma: str, endings: Endings) -> list[str]:
    """The beginnings of a form that differ from its lemma and leave an ending, shortest first."""
    shortest = max(len(commonprefix([lemma, form])) + 1, len(lemma) - 1)
    return [form[:n] for n in range(shortest, len(form)) if endings.kinds(form[:n], form)]


def learnt_from_lemmas(forms: Mapping[str, Collection[str]]) -> LearntEndings:
    """`forms` are those of each lemma."""
    seen, uses, together = set[tuple[str, str]](), Counter[str](), Counter[frozenset[str]]()
    for lemma, some in forms.items():
        kinds = set()
        for form in some:
            if shared := len(commonprefix([lemma, form])):
                seen.add((lemma[shared - 1 :], form[shared - 1 :]))
                kinds.add(f"{lemma[shared:]}>{form[shared:]}")
        uses.update(kinds)
        together[frozenset(kinds)] += 1
    common = set(_common(uses))
    pairs = Counter[tuple[str, str]]()
    for paradigm, count in together.items():
        for pair in ((a, b) for a in paradigm & common for b in paradigm & common if a != b):
            pairs[pair] += count
    implied_by = _grouped(
        pair for pair, count in pairs.items() if count > _IMPLYING * uses[pair[1]]
    )
    ends = _grouped((new, old) for old, new in seen if f"{old[1:]}>{new[1:]}" in common)
    return LearntEndings(ends, implied_by, _samples(k[1:] for k in _common(uses) if k[0] == ">"))


def learnt_from_words(words: Collection[str], language: Language) -> LearntEndings:
    """For want of lemmas: ``-ban`` is an ending, since many words add it to another word."""
    cuts = ((word, cut) for word in words for cut in range(_SHORTEST_STEM, len(word)))
    endings = _common(Counter(word[cut:] for word, cut in cuts if word[:cut] in words), len(words))
    rules = language.morphology
    swaps = rules.stem_endings | rules.verb_endings if rules else {}
    changes = [("", ""), *swaps.items()]
    letters = language.alphabet
    ends = ((x + new + end, x + old) for end in endings for old, new in changes for x in letters)
    return LearntEndings(_grouped(ends), {}, _samples(endings))


def _common(uses: Counter[str], total: int | None = None) -> list[str]:
    least = max(_RAREST * (total or uses.total()), _FEWEST_USES)
    found = (ending for ending, count in uses.items() if count >= least)
    return sorted(found, key=lambda ending: (-uses[ending], ending))


def _samples(endings: Iterable[str]) -> list[str]:
    """The first few, each with another first letter."""
    found: dict[str, str] = {}
    for ending in endings:
        found.setdefault(ending[0], ending)
    return list(found.values())[:_SAMPLES]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, value in sorted(pairs):
        found.setdefault(key, []).append(value)
    return found
