"""What a tagger learns from a hyphenated list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.folder_sources import Folder, add_word_files
from patgen_nn.labels.held_out import held_out_of
from patgen_nn.labels.inflected import Inflections
from patgen_nn.labels.vocabulary import TEXT_WEIGHT, Vocabulary, packages_of
from patgen_nn.labels.word_parts import lexicon_of_words
from patgen_nn.language.edition import Edition
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.lists.hyphenated import read_hyphenated, require_breaks
from patgen_nn.tagger.morphology_examples import Material

HELD_OUT = "held-out words"
_WORDS_IN_TRAINING = 1_200_000  # over all epochs
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 8
_DROPOUT = 0.15
_FORMS_SHARE = 0.08  # of the list's size: so many inflected forms join each epoch
_FREQUENT_WORDS = 100_000  # among which those forms are sought


@dataclass(frozen=True)
class Listed:
    """A list split in two. The vocabulary has a held-out word only if another source has it."""

    language: Language
    training: Corpus
    held_out: Corpus
    vocabulary: Vocabulary
    lexicon_words: list[str]
    notes: list[str]


def split_list(
    lang: str,
    path: Path,
    words: Sequence[Path] = (),
    encoding: str = "utf-8",
    spelling: str = "reformed",
    by_lemma: bool = False,
    margins: tuple[int, int] | None = None,
) -> Listed:
    """Read a list for a language's folder, or for a bare code whose settings it then implies."""
    folder = Folder.of(lang) if find_language(lang) else None
    listed = read_hyphenated(path, folder.language if folder else None, encoding, spelling)
    # The list alone says where words break.
    language = replace(listed.language, syllables=None, morphology=None)
    if folder is None:
        language = replace(language, code=lang, name=lang, sources=packages_of(lang))
    folder = Folder(folder.path if folder else Path(), language).with_margins(margins)
    language = folder.language
    Edition.of(language)  # refuses a code that cannot name the files
    corpus = listed.corpus()
    require_breaks(corpus, language, path)
    vocabulary = folder.real_words()
    notes = listed.notes() + add_word_files(vocabulary, words, encoding)
    spellings = corpus.words()
    keys = [vocabulary.lemmas.get(word, word) for word in spellings] if by_lemma else spellings
    held = np.array(held_out_of(keys), np.bool_)
    training, held_out = corpus.select(~held), corpus.select(held)
    # Where other words are plenty, the tagger stores nothing of the list but what it has learnt.
    others = list(vocabulary.weights)
    vocabulary.add(training.words(), TEXT_WEIGHT)
    lexicon_words = others if len(others) > len(training) / 2 else list(vocabulary.weights)
    return Listed(language, training, held_out, vocabulary, lexicon_words, notes)


def list_material(listed: Listed) -> Material:
    lexicon = lexicon_of_words(listed.language.alphabet, listed.lexicon_words)
    # A word's count says how much it matters to the patterns; the network learns from each once.
    examples = replace(listed.training, weights=np.minimum(listed.training.weights, 1))
    epochs = min(max(_WORDS_IN_TRAINING // len(examples), _FEWEST_EPOCHS), _MOST_EPOCHS)
    inflections = Inflections(listed.training.marked(), listed.vocabulary)
    forms = inflections.unlisted_forms(listed.vocabulary.most_frequent(_FREQUENT_WORDS))
    share = _FORMS_SHARE * len(examples) / max(len(forms), 1)

    def with_some_forms(random: np.random.Generator) -> Corpus:
        return Corpus.join([examples, forms.select(random.random(len(forms)) < share)])

    return Material(
        listed.language,
        lexicon,
        hidden=np.zeros(len(lexicon.entries), np.bool_),
        examples=with_some_forms,
        tests={HELD_OUT: listed.held_out},
        sure=examples.slice(0, 0),
        epochs=epochs,
        forget_self=0.5,
        dropout=_DROPOUT,
        analogues=examples,
    )
