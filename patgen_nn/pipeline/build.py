"""The main job: from a tagger, or a hyphenated list, to a folder of checked dictionaries."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np

from patgen_nn import __version__
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.core.novel import novel
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.core.progress import Progress, silent
from patgen_nn.correct.impose import Patterns, corrected, read_corrections
from patgen_nn.distil import measures
from patgen_nn.distil.distilled import Distilled, Limit
from patgen_nn.distil.from_folder import FolderSource
from patgen_nn.distil.from_list import ListSource
from patgen_nn.distil.report import BuildReport, Epoch
from patgen_nn.distil.report_files import report_files
from patgen_nn.distil.teacher import Teacher
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.export.release import publish, published_names, release_dic
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import corrections_file
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import render_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.label import TAGGER, shipped_tagger
from patgen_nn.pipeline.train import fit
from patgen_nn.proof.exception_files import TARGETS
from patgen_nn.tagger.list_examples import list_material, split_list
from patgen_nn.tagger.stored import TaggerData, read_tagger, render_tagger

_CHECKED_WORDS = 200_000  # run through the engines before anything is written
_UNSEEN_WORDS = 30_000
_SMALLEST_LIMIT = 5_000
_HEADER_ROOM = 5_000  # bytes
_REVIEW = "review.txt"


@dataclass(frozen=True)
class Built:
    report: BuildReport
    paths: tuple[Path, ...]  # the main .dic file first
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on every checked word
    checked_words: int
    notes: list[str]  # on skipped lines, and on which patterns were kept
    corrections: dict[Path, int]  # how many each file gave


def build(
    lang: str,
    out: Path | None = None,
    *,
    word_list: Path | None = None,
    words: Sequence[Path] = (),
    corrections: Sequence[Path] = (),
    recorded: bool = True,
    tagger: Path | None = None,
    max_size: int | None = None,
    margins: tuple[int, int] | None = None,
    wrong_cost: int = 1,
    encoding: str = "utf-8",
    spelling: str = "reformed",
    progress: Progress = silent,
) -> Built:
    """Write a language's dictionaries and report under `out`, by default ``out/<code>``.

    Use `tagger`; else train one on the hyphenated `word_list`; else use the language's own.
    `words` are files of more words to cover. Those that `fix` has recorded, and then the files of
    `corrections`, always win; `recorded=False` leaves the former out. `max_size` limits each
    ``.dic`` file, in bytes. `margins` replace the language's, and a wrong break counts as
    `wrong_cost` missed ones.
    """
    if max_size is not None and max_size < _SMALLEST_LIMIT:
        raise InputError(f"the size limit must be at least {_SMALLEST_LIMIT:,} bytes")
    source: ListSource | FolderSource
    if word_list:
        # `train` holds out by lemma, and its tagger must not have seen the words that judge it.
        listed = split_list(lang, word_list, words, encoding, spelling, bool(tagger), margins)
        source = ListSource(listed)
    else:
        source = FolderSource(Folder.of(lang).with_margins(margins), words, encoding)
    language = source.language
    out = out or Path("out", language.code)
    _check_writable(out)
    home = corrections_file(language.code)
    by_file = {home: read_corrections(home, language)} if recorded and home.exists() else {}
    by_file |= {path: read_corrections(path, language, encoding) for path in corrections}
    fixes = [marked for some in by_file.values() for marked in some]
    notes = [
        f"Corrections: {len(some):,} from {'the data folder: ' * (path == home)}{path.name}"
        for path, some in by_file.items()
        if some
    ]
    stored = tagger or (None if word_list else shipped_tagger(lang))
    data = _tagger_for(language, stored) if stored else None
    inputs = [*words, *corrections, *filter(None, [word_list])]
    names = [*published_names(language), "report.html", "report.json"]
    if word_list and not (tagger and tagger.resolve() == (out / TAGGER).resolve()):
        names.append(TAGGER)
    exceptions = f"tex/exceptions-{language.code}.tex"
    names += [exceptions] if word_list else []
    refuse_to_lose([out / name for name in names], inputs)
    review = _review_name(out, inputs)
    data = data or fit(list_material(listed), progress=progress)
    real_words = source.vocabulary.met_in_text() if fixes else []

    def measure(patterns: Patterns) -> int:
        if not max_size:
            # Neither corrections nor a reworded credit should change which patterns are learnt.
            return len(render_dic(patterns, (), language.alphabet)) + _HEADER_ROOM
        mended = corrected(patterns, language, fixes, real_words, lang)
        return len(release_dic(mended, language, notes))

    size = max_size or (language.max_kb and 1000 * language.max_kb)
    teacher, made = source.distil(data, Limit(size, measure, wrong_cost), progress)
    patterns = corrected(made.patterns, language, fixes, real_words, lang)
    two_levels = made.two_levels and corrected(made.two_levels, language, fixes, real_words, lang)
    made = replace(made, patterns=patterns, two_levels=two_levels)

    unseen = teacher.unseen(_UNSEEN_WORDS, made.lessons.words)
    report = _report(made, teacher, data, unseen, len(fixes), notes)
    fixed = list(map(unmark, fixes))
    checked = [*fixed, *_sample(made.lessons.words, unseen)]
    extra = report_files(report) | ({TAGGER: render_tagger(data)} if TAGGER in names else {})
    if made.listed:
        extra[exceptions] = _still_wrong(patterns, made.listed, fixed, teacher)
    extra[review] = f"# language: {language.code}\n".encode() + extra.pop(_REVIEW)
    progress("Checking in the engines", 0, 1)
    published = publish(patterns, language, out, checked, extra, two_levels, notes, inputs, fixed)
    progress("Checking in the engines", 1, 1)
    kept = [f"{out / _REVIEW} is yours, so the new one is {review}"] * (review != _REVIEW)
    counts = {path: len(words) for path, words in by_file.items()}
    return Built(
        report,
        published.paths,
        published.engines,
        len(checked),
        [*made.notes, *published.notes, *kept],
        counts,
    )


def _check_writable(out: Path) -> None:
    """Fail now, and not after minutes of work."""
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError("not a folder that can be written to", nearest)


def _review_name(out: Path, inputs: Sequence[Path]) -> str:
    """A review file is there to be edited, so one that was gets a successor beside it."""
    for number in count(1):
        name = _REVIEW if number == 1 else f"review-{number}.txt"
        with suppress(InputError):
            refuse_to_lose([out / name], inputs)
            break
    return name


def _tagger_for(language: Language, path: Path) -> TaggerData:
    data = read_tagger(path)
    if (data.language.alphabet, data.language.changes) != (language.alphabet, language.changes):
        cause = f"trained for other letters or spelling changes than {language.name} has"
        raise InputError(f"{cause}; train it again", path)
    return data


def _still_wrong(patterns: PatternSet, listed: Corpus, fixed: list[str], teacher: Teacher) -> bytes:
    """The listed words that a size limit has left wrong, as exceptions for TeX; frequent first."""
    language, uses, tex = teacher.language, teacher.vocabulary.per_million, TARGETS["tex"]
    wrong = listed.select(wrong_words(listed, apply_patterns(patterns, listed), language))
    breaks = dict(zip(wrong.words(), map(language.breaks, wrong.marked()), strict=True))
    words = sorted(
        filter(str.isalpha, set(breaks) - set(fixed)), key=lambda w: (-uses.get(w, 0), w)
    )
    entries = {word: [*filter(tex.can_make, breaks[word])] for word in sorted(words[: tex.most])}
    return tex.render(entries, {}, language)


def _sample(lessons: Corpus, unseen: Corpus) -> list[str]:
    chosen = np.random.default_rng(0).permutation(len(lessons)) < 1.1 * _CHECKED_WORDS
    return novel(Corpus.join([unseen, lessons.select(chosen)])).words()


def _report(
    distilled: Distilled,
    teacher: Teacher,
    data: TaggerData,
    unseen: Corpus,
    corrections: int,
    notes: list[str],
) -> BuildReport:
    language, patterns = teacher.language, distilled.patterns
    return BuildReport(
        language.name,
        __version__,
        size=len(release_dic(patterns, language, notes)),
        patterns=len(patterns),
        labels={"corrections": corrections, **distilled.lessons.counts},
        scores=[*distilled.scores, measures.beside_stock(distilled, unseen, language)],
        sizes=measures.size_points([*distilled.smaller, patterns], unseen, language),
        training=[Epoch(*row) for row in data.report.get("curve", ())],
        faults=measures.faults(patterns, unseen, language),
        review=measures.doubts(distilled, teacher),
    )
