"""Patterns for a language's own folder: its words, its lists, and a tagger that labels the rest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.progress import Progress
from patgen_nn.distil.distilled import Distilled, Limit
from patgen_nn.distil.recombined_rounds import default_limit, distil_recombined
from patgen_nn.distil.recombining_teacher import RecombiningTeacher
from patgen_nn.distil.rounds import distil_in_rounds
from patgen_nn.distil.syllabic_teacher import SyllabicTeacher
from patgen_nn.distil.teacher import Known, Teacher
from patgen_nn.generate.inflect import printed
from patgen_nn.labels.folder_sources import Folder, add_word_files
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.tagger.stored import TaggerData


class FolderSource:
    def __init__(self, folder: Folder, words: Sequence[Path], encoding: str) -> None:
        """`words` are the user's files of more words to cover."""
        self._folder, self._words, self._encoding = folder, words, encoding
        self.language = folder.language

    @cached_property
    def _loaded(self) -> tuple[Vocabulary, list[str]]:
        """Late, since it takes half a minute and other input may be refused first."""
        vocabulary = self._folder.real_words()
        notes = add_word_files(vocabulary, self._words, self._encoding)
        if not vocabulary.weights:
            raise InputError(f"{self.language.name} has no words of its own; pass --words FILE")
        return vocabulary, notes

    @property
    def vocabulary(self) -> Vocabulary:
        return self._loaded[0]

    def distil(
        self, data: TaggerData, limit: Limit, progress: Progress
    ) -> tuple[Teacher, Distilled]:
        # A tagger that learnt from a list need not follow the language's syllable rule.
        language = replace(self.language, syllables=data.language.syllables)
        given = language, data, self.vocabulary, progress, self._known_labels(data)
        teacher: Teacher
        if language.syllables:
            if limit.wrong_cost != 1:
                raise InputError(f"{language.name} has a syllable rule, and takes no wrong cost")
            teacher = SyllabicTeacher(*given)
            distilled = distil_in_rounds(teacher, limit, progress)
        else:
            teacher = RecombiningTeacher(*given)
            within = limit.of_one_level or default_limit(teacher.listed, language)
            distilled = distil_recombined(teacher, within, limit.wrong_cost, progress)
        return teacher, replace(distilled, notes=self._loaded[1])

    def _known_labels(self, data: TaggerData) -> Known:
        stems = [stem.marked for stem in self._folder.stems().values()]
        return {
            "gold lists": list(self._folder.gold().values()),
            "listed stems": printed(Corpus.from_marked(self.language.alphabet, stems)).marked(),
            "sure labels that the tagger misses": data.overrides,
        }
