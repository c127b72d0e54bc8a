"""The main job: from a tagger, or a hyphenated list, to a folder of checked dictionaries."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from patgen_nn import __version__
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.core.progress import Progress, silent
from patgen_nn.correct.impose import corrected, read_corrections, recorded_corrections
from patgen_nn.distil import measures
from patgen_nn.distil.from_list import distil_list
from patgen_nn.distil.plain_induction import dic_limit
from patgen_nn.distil.report import BuildReport, Epoch
from patgen_nn.distil.report_files import report_files
from patgen_nn.distil.rounds import Distilled, distil
from patgen_nn.distil.syllabic_teacher import SyllabicTeacher
from patgen_nn.distil.teacher import Teacher
from patgen_nn.export.release import publish, release_dic
from patgen_nn.generate.novel import novel
from patgen_nn.generate.synthesiser import printed
from patgen_nn.induction.sizing import SizeLimit
from patgen_nn.labels.folder_sources import Folder, add_word_files
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.label import TAGGER, shipped_tagger
from patgen_nn.pipeline.train import fit
from patgen_nn.tagger.list_examples import list_material, split_list
from patgen_nn.tagger.stored import TaggerData, read_tagger, render_tagger

_CHECKED_WORDS = 200_000  # run through the engines before anything is written
_UNSEEN_WORDS = 30_000
_SMALLEST_LIMIT = 5_000


@dataclass(frozen=True)
class Built:
    report: BuildReport
    paths: tuple[Path, ...]  # the main .dic file first
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on every checked word
    checked_words: int
    notes: list[str]  # on skipped lines, and on which patterns were kept


def build(
    lang: str,
    out: Path | None = None,
    *,
    word_list: Path | None = None,
    words: Sequence[Path] = (),
    corrections: Sequence[Path] = (),
    tagger: Path | None = None,
    max_size: int | None = None,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    progress: Progress = silent,
) -> Built:
    """Write a language's dictionaries and report under `out`, by default ``out/<code>``.

    Use `tagger`; else train one on the hyphenated `word_list`; else use the language's own.
    `words` are files of more words to cover. Those that `fix` has recorded, and then the files of
    `corrections`, always win. `max_size` limits the ``.dic`` file, in bytes.
    """
    if max_size is not None and max_size < _SMALLEST_LIMIT:
        raise InputError(f"the size limit must be at least {_SMALLEST_LIMIT:,} bytes")
    # `train` holds out by lemma, and its tagger must not have seen the words that judge it.
    by_lemma = tagger is not None
    listed = word_list and split_list(lang, word_list, words, encoding, spelling, by_lemma)
    language = listed.language if listed else Folder.of(lang).language
    out = out or Path("out", language.code)
    _check_writable(out)
    fixes = recorded_corrections(language)
    fixes += [
        marked for path in corrections for marked in read_corrections(path, language, encoding)
    ]
    if listed and not tagger:
        data = fit(list_material(listed), progress=progress)
    else:
        data = _tagger_for(language, tagger or shipped_tagger(lang))
    if listed:
        teacher, notes = Teacher(language, data, listed.vocabulary, progress), listed.notes
    else:
        teacher, notes = _folders_teacher(Folder.of(lang), data, words, encoding, progress)

    def with_fixes(patterns: PatternSet) -> PatternSet:
        return corrected(patterns, language, fixes, teacher.vocabulary.met_in_text())

    # Corrections count against a limit that the user has set, but cost nothing of the default.
    limit = dic_limit(language.max_kb and 1000 * language.max_kb, language)
    if max_size:
        limit = SizeLimit(max_size, lambda made: len(release_dic(with_fixes(made), language)))
    if listed:
        distilled = distil_list(teacher, listed, limit, progress)
    else:
        lessons = teacher.lessons(_known_labels(Folder.of(lang), data))
        distilled = distil(teacher, lessons, limit, progress)
    distilled = replace(distilled, patterns=with_fixes(distilled.patterns))

    unseen = teacher.unseen(_UNSEEN_WORDS, distilled.lessons)
    report = _report(distilled, teacher, data, unseen, len(fixes))
    checked = [*map(unmark, fixes), *_sample(distilled.lessons, unseen)]
    extra = report_files(report) | ({TAGGER: render_tagger(data)} if listed else {})
    progress("Checking in the engines", 0, 1)
    published = publish(distilled.patterns, language, out, checked, extra)
    progress("Checking in the engines", 1, 1)
    return Built(
        report, published.paths, published.engines, len(checked), [*notes, *distilled.notes]
    )


def _check_writable(out: Path) -> None:
    """Fail now, and not after minutes of work."""
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError("not a folder that can be written to", nearest)


def _tagger_for(language: Language, path: Path) -> TaggerData:
    data = read_tagger(path)
    if (data.language.alphabet, data.language.changes) != (language.alphabet, language.changes):
        cause = f"trained for other letters or spelling changes than {language.name} has"
        raise InputError(f"{cause}; train it again", path)
    return data


def _folders_teacher(
    folder: Folder, data: TaggerData, words: Sequence[Path], encoding: str, progress: Progress
) -> tuple[Teacher, list[str]]:
    """The teacher, and notes on the user's words that were left out."""
    vocabulary = folder.real_words()
    notes = add_word_files(vocabulary, words, encoding)
    if not vocabulary.weights:
        raise InputError(f"{folder.language.name} has no words of its own; pass --words FILE")
    # A tagger that learnt from a list need not follow the language's syllable rule.
    language = replace(folder.language, syllables=data.language.syllables)
    kind = SyllabicTeacher if language.syllables else Teacher
    return kind(language, data, vocabulary, progress), notes


def _known_labels(folder: Folder, data: TaggerData) -> dict[str, list[str]]:
    stems = printed(folder.language, (stem.marked for stem in folder.stems().values()))
    return {
        "gold lists": list(folder.gold().values()),
        "listed stems": stems.marked(),
        "sure labels that the tagger misses": data.overrides,
    }


def _sample(lessons: Corpus, unseen: Corpus) -> list[str]:
    chosen = np.random.default_rng(0).permutation(len(lessons)) < 1.1 * _CHECKED_WORDS
    return novel(Corpus.join([unseen, lessons.select(chosen)])).words()


def _report(
    distilled: Distilled, teacher: Teacher, data: TaggerData, unseen: Corpus, corrections: int
) -> BuildReport:
    language, patterns = teacher.language, distilled.patterns
    return BuildReport(
        language.name,
        __version__,
        size=len(release_dic(patterns, language)),
        patterns=len(patterns),
        labels={"corrections": corrections, **teacher.counts},
        scores=[*distilled.scores, measures.beside_stock(patterns, unseen, language)],
        sizes=measures.size_points([*distilled.smaller, patterns], unseen, language),
        training=[Epoch(*row) for row in data.report.get("curve", ())],
        faults=measures.faults(patterns, unseen, language),
        review=measures.doubts(patterns, teacher),
    )
