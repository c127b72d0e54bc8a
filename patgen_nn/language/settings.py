"""What the project knows of a language: the checked content of its ``language.toml``."""

from dataclasses import dataclass, field
from functools import cached_property

from patgen_nn.core.breaks import Break, SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import BREAK, CHANGE, SEAM, parse

MAX_ALPHABET = 250  # a letter is one byte in a Corpus
MAX_WORD_LENGTH = 200
ANY_VOWEL = "V"


@dataclass(frozen=True)
class Syllables:
    """The rule that breaks before the last consonant letter between two vowels."""

    digraphs: tuple[str, ...] = ()  # spelt with several characters, moved as one
    name_digraphs: tuple[str, ...] = ()  # the same, but only at the end of a name
    whole_suffixes: tuple[str, ...] = ()  # share no digraph with a suffix before them
    # Each is spoken as this vowel where it is in no digraph and before no vowel.
    semivowels: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Morphology:
    """How to get seams and stems from the language's Hunspell dictionary."""

    hunspell: str  # the name of the .dic and .aff files
    stock: str  # Pyphen's name for the patterns that give a second opinion
    prefix_tags: dict[str, str] = field(default_factory=dict)  # field -> the prefix it stands for
    kinds: dict[str, str] = field(default_factory=dict)  # part of speech -> kind of stem
    bare_kinds: dict[str, str] = field(default_factory=dict)  # kind -> regex on an analysis
    stem_endings: dict[str, str] = field(default_factory=dict)  # how a stem ends before a suffix
    verb_endings: dict[str, str] = field(default_factory=dict)  # the same, for verbs alone
    name_endings: tuple[str, ...] = ()  # that any name may take, though word lists show few
    prefixes: tuple[str, ...] = ()  # join any verb
    grade_prefixes: dict[str, str] = field(default_factory=dict)  # prefix -> what the word holds
    harmony: tuple[str, ...] = ()  # groups of vowels that choose the same endings
    # kind of stem -> regex on a modern ending -> how old books spell that part
    old_endings: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def all_prefixes(self) -> set[str]:
        return {*self.prefixes, *self.grade_prefixes}


@dataclass(frozen=True)
class Sources:
    """Where words and labels come from. File names are relative to the language's folder."""

    simplemma: str = ""  # that package's code for the language
    wordfreq: str = ""
    foreign: tuple[str, ...] = ()  # wordfreq's codes; no piece of their words may lack a vowel
    mistyped: dict[str, str] = field(default_factory=dict)  # letter -> what people type for it
    words: dict[str, int] = field(default_factory=dict)  # plain word list -> its words' weight
    stems: dict[str, str] = field(default_factory=dict)  # hyphenated list -> its kind of stem
    gold: tuple[str, ...] = ()  # hyphenated lists of forms; these and `stems` outrank the tagger


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    alphabet: str  # lower case, foreign letters included
    vowels: str = ""
    locale: str = ""  # as LibreOffice names it: hu-HU
    left_min: int = 2
    right_min: int = 2
    changes: dict[str, str] = field(default_factory=dict)  # "s-szV" = "sz-szV"
    max_kb: int | None = None  # what `build` limits the .dic file to, unless told otherwise
    licence: str = ""
    credits: tuple[str, ...] = ()
    syllables: Syllables | None = None
    morphology: Morphology | None = None
    sources: Sources = field(default_factory=Sources)
    version: str = ""  # of the language's patterns, not of this program: 2027.1
    copyright: str = ""  # the years and the holders
    authors: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 < len(set(self.alphabet)) == len(self.alphabet) <= MAX_ALPHABET:
            raise InputError(f"the alphabet needs 1 to {MAX_ALPHABET} letters, each listed once")
        if min(self.left_min, self.right_min) < 1:
            raise InputError("left_min and right_min must be at least 1")
        for old, new in self.changes.items():
            if old.count("-") != 1 or new.count("-") != 1 or "-" in (old[0], old[-1]):
                raise InputError(
                    f'write the change {old!r} with one inner hyphen, as "c-k" = "k-k"'
                )
        if any(len(letter) != 1 for pair in self.sources.mistyped.items() for letter in pair):
            raise InputError("each entry of mistyped is one letter for another")
        used = "".join(map("".join, self.sources.mistyped.items()))
        used += self.vowels + "".join(c.left + c.right for c in self.spelling_changes)
        if strangers := set(used) - set(self.alphabet):
            raise InputError(f"{min(strangers)!r} is used but is not in the alphabet")

    @cached_property
    def spelling_changes(self) -> tuple[SpellingChange, ...]:
        """`changes`, with one entry for each vowel that a ``V`` stands for."""
        return tuple(
            SpellingChange(*f"{old}-{new}".replace(ANY_VOWEL, vowel).split("-"))
            for old, new in self.changes.items()
            for vowel in (self.vowels if ANY_VOWEL in old else ANY_VOWEL)
        )

    @cached_property
    def _changes_by_pair(self) -> dict[str, list[SpellingChange]]:
        table: dict[str, list[SpellingChange]] = {}
        for change in self.spelling_changes:
            table.setdefault(change.left[-1] + change.right[0], []).append(change)
        return table

    def change_at(self, word: str, gap: int) -> SpellingChange | None:
        """The spelling change whose letters stand around this gap, if any."""
        for change in self._changes_by_pair.get(word[gap - 1 : gap + 1], ()):
            if change.fits(word, gap):
                return change
        return None

    def breaks(self, marked: str) -> list[Break]:
        """The sure breaks of a marked word that lie inside the margins."""
        word, labels = parse(marked)
        found = []
        for gap in range(self.left_min, len(word) - self.right_min + 1):
            if labels[gap] in (BREAK, SEAM):
                found.append(Break(gap))
            elif labels[gap] == CHANGE and (change := self.change_at(word, gap)):
                found.append(change.at(gap))
        return found
