"""What a tagger learns from where the language has morphology instead of a hyphenated list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import unmark
from patgen_nn.core.novel import novel
from patgen_nn.core.progress import Progress
from patgen_nn.generate.inflect import mistyped, printed
from patgen_nn.generate.word_maker import WordMaker
from patgen_nn.labels.ending_odds import learn_grammar
from patgen_nn.labels.folder_sources import Folder, MorphologySource, kind_named
from patgen_nn.labels.grammar import Grammar
from patgen_nn.labels.held_out import is_held_out
from patgen_nn.labels.joined_sources import Labelled
from patgen_nn.labels.lexicon import VERBS, Kind, Lexicon, longest_stem
from patgen_nn.labels.stem_lexicon import Stem, build_lexicon
from patgen_nn.labels.suffix_table import SuffixTable
from patgen_nn.labels.vocabulary import PARADIGM_WEIGHT, TEXT_WEIGHT, Vocabulary
from patgen_nn.language.settings import Language

_HELD_OUT = partial(is_held_out, one_in=25)
_TOO_COMMON_TO_HOLD_OUT = 5
_PARADIGM_SAMPLE = 6  # one form in so many is analysed; they differ in their endings only
_REAL_SHARE = 0.5  # of the real words, in each epoch
_GENERATED_FOR_A_WORD = 1.3
_STRESSED_REPEATS = 2  # of the listed and the frequent words, in each epoch
_FREQUENT = 10  # uses in a million words
_MISTYPED_SHARE = 0.1  # of the words, which lose their long vowels as in old books: szivét
_EPOCHS = 7
_LONGEST_IRREGULAR_FORM = 6
_AS_VERB = {Kind.OTHER: Kind.VERB, Kind.HEAD: Kind.NOUN_AND_VERB, Kind.NAME: Kind.NOUN_AND_VERB}


@dataclass(frozen=True)
class Material:
    language: Language
    lexicon: Lexicon
    hidden: NDArray[np.bool_]  # the entries that would give held-out words away
    examples: Callable[[np.random.Generator], Corpus]  # one epoch's words
    tests: dict[str, Corpus]  # held-out words by their kind
    sure: Corpus  # labels that outrank the tagger where it misses them
    epochs: int
    forget_self: float = 0.0  # the least chance that a word's own entry is hidden from it
    dropout: float = 0.0
    pace: float = 1.0  # multiplies the learning rate
    grammar: Grammar | None = None
    stock: Path | None = None  # patterns whose remembered compounds the tagger should store
    analogues: Corpus | None = None


@dataclass(frozen=True)
class Analysed:
    """Real words and stems with the labels of the joined sources."""

    vocabulary: Vocabulary
    words: list[Labelled]
    stems: dict[str, Stem]
    listed: set[str]  # the spellings that come from the language's own lists
    table: SuffixTable
    stock: Path


def analyse(folder: Folder, hunspell: Path | None, progress: Progress) -> Analysed:
    source, gold = MorphologySource(folder, hunspell), folder.gold()
    vocabulary, rules = folder.real_words(), folder.language.morphology
    prefixes = rules.all_prefixes if rules else set()
    lemmas = {lemma.lower(): lemma for lemma in sorted(set(vocabulary.lemmas.values()))}
    kinds = {spelling: stem.kind for spelling, stem in source.listed.items()}
    kinds |= {s: kind for s, kind in source.kinds.items() if kind or s not in kinds}
    kinds |= dict.fromkeys(prefixes, Kind.PREFIX)
    chosen = {
        word
        for word, weight in vocabulary.weights.items()
        if weight > PARADIGM_WEIGHT or word in lemmas or is_held_out(word, _PARADIGM_SAMPLE)
    }
    letters = set(folder.language.alphabet)
    queue = sorted(word for word in {*chosen, *kinds, *gold} if letters.issuperset(word))
    words, stems = [], {}
    for done, word in enumerate(queue):
        if done % 1000 == 0:
            progress("Analysing words", done, len(queue))
        labelled = source.label(word, word if word in kinds else vocabulary.lemmas.get(word, ""))
        if word in gold:
            labelled = Labelled(gold[word], labelled.lemma if labelled else word)
        if labelled is None:
            continue
        words.append(labelled)
        kind = kinds.get(word)
        # A derived word joins compounds as a stem does: el|hárítás.
        is_simple = all(unmark(member) in prefixes for member in labelled.marked.split("|")[:-1])
        bare = list(map(kind_named, source.analyser.bare_kinds(word)))
        if kind is None and (word in lemmas or is_simple):
            if bare:
                kind = bare[0]
            elif word in lemmas and not source.analyser.readings(word):
                kind = Kind.OTHER if lemmas[word].islower() else Kind.NAME
        if Kind.VERB in bare and kind not in (None, Kind.PREFIX):
            kind = Kind.NOUN_AND_VERB if Kind.NOUN in bare else _AS_VERB.get(kind, kind)
        if kind is not None and len(word) > 1 and word not in gold:
            stems[word] = Stem(labelled.marked, kind, labelled.lemma)
    for form, lemma in _irregular_forms(vocabulary, stems):
        if letters.issuperset(form) and (labelled := source.label(form, lemma)):
            stems[form] = Stem(labelled.marked, Kind.VERB_FORM, lemma)
    progress("Analysing words", len(queue), len(queue))
    return Analysed(
        vocabulary, words, stems, {*source.listed, *gold}, source.analyser.table, source.stock
    )


def _irregular_forms(vocabulary: Vocabulary, stems: Mapping[str, Stem]) -> list[tuple[str, str]]:
    """Short forms that begin otherwise than their verb, and so meet a prefix differently."""
    verbs = {verb for verb, stem in stems.items() if stem.kind in VERBS and "|" not in stem.marked}
    return sorted(
        (form, lemma)
        for form, lemma in vocabulary.lemmas.items()
        if lemma in verbs and not form.startswith(lemma[:3]) and form not in stems
        if 1 < len(form) <= _LONGEST_IRREGULAR_FORM
    )


def morphology_material(language: Language, analysed: Analysed, seed: int) -> Material:
    """Holds out lemmas with all their forms, and every compound that has one as a member."""
    vocabulary, words = analysed.vocabulary, analysed.words
    use = {
        w: 0.1 if n == PARADIGM_WEIGHT else n / TEXT_WEIGHT for w, n in vocabulary.weights.items()
    }
    lexicon, lemmas = build_lexicon(language, analysed.stems, words, use, _HELD_OUT)
    entries = lexicon.entries.marked()
    common = lexicon.commonness >= _TOO_COMMON_TO_HOLD_OUT
    kept = {lemmas[entry] for entry in np.flatnonzero(common)} | {""}
    lemma_of = {unmark(m): lemma for m, lemma in zip(entries, lemmas, strict=True) if lemma}

    def held(lemma: str) -> bool:
        return lemma not in kept and _HELD_OUT(lemma)

    def test_of(marked: str, lemma: str) -> str:
        members = unmark(marked.replace("|", " ")).split()
        if len(members) == 1:
            return "simple words" if held(lemma) else ""
        if any(held(lemma_of.get(longest_stem(member, lemma_of), "")) for member in members):
            return "compounds with an unseen stem"
        return "compounds with an unseen pairing" if held(lemma) else ""

    hidden = np.array(list(map(test_of, entries, lemmas))) != ""
    tests = np.array([test_of(marked, lemma) for marked, lemma, _ in words])
    real = printed(Corpus.from_marked(language.alphabet, [labelled.marked for labelled in words]))
    spellings = real.words()
    is_stressed = [
        word in analysed.listed or vocabulary.per_million.get(word, 0) >= _FREQUENT
        for word in spellings
    ]
    training = real.select(tests == "")
    stressed = [real.select(is_stressed & (tests == ""))] * _STRESSED_REPEATS
    grammar = learn_grammar(language, lexicon, vocabulary.models(), analysed.table)
    maker = WordMaker(language, lexicon, grammar, hidden)

    def examples(random: np.random.Generator) -> Corpus:
        drawn = training.select(random.random(len(training)) < _REAL_SHARE)
        made = novel(maker.draw(round(_GENERATED_FOR_A_WORD * len(training)), random), [real])
        chosen = Corpus.join([drawn, made])
        typed = mistyped(chosen.select(random.random(len(chosen)) < _MISTYPED_SHARE), language)
        return Corpus.join([chosen, novel(typed, [real]), *stressed])

    by_kind = {str(kind): real.select(tests == kind) for kind in np.unique(tests) if kind}
    sure = real.select(np.array([not labelled.guessed for labelled in words]))
    return Material(
        language,
        lexicon,
        hidden,
        examples,
        by_kind,
        sure,
        _EPOCHS,
        grammar=grammar,
        stock=analysed.stock,
    )
