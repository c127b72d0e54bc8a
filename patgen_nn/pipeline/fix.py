"""Recording corrections and bringing a dictionary in line with them, without retraining."""

import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, write_files
from patgen_nn.core.in_place import InPlace, locked
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.correct.corrections_file import language_named
from patgen_nn.correct.impose import read_corrections
from patgen_nn.correct.job import Fixed, Job, obeying
from patgen_nn.correct.project import Texts, widened
from patgen_nn.export.installations import installations
from patgen_nn.language.folders import (
    copies_of,
    corrections_file,
    current_copies,
    find_language,
    pattern_files,
    shipped_dictionary,
    stamp,
    user_files,
    with_two_levels,
)
from patgen_nn.language.settings_file import named_language
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.file_language import language_of
from patgen_nn.patterns.load import load_dictionary

__all__ = ["Fixed", "fix", "fix_file", "fix_language"]


def fix(
    words: Sequence[str] | str = (),
    lang: str | None = None,
    dic: Path | None = None,
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
    *,
    corrections: Path | None = None,
    undo: bool = False,
    column: str | None = None,
) -> Fixed:
    """Make words break as written, ``okos-ott-hon``: `fix_file` with `dic`, else `fix_language`.

    `corrections` is a project's own file to record them in. `undo` takes them out instead, or with
    none given the last one. `column` names the broken words' column in a table of `files`.
    """
    given = [words] if isinstance(words, str) else words, files, word_lists, encoding
    options: dict[str, Any] = {"corrections": corrections, "undo": undo, "column": column}
    if dic is not None:
        return fix_file(dic, *given, lang, **options)
    return fix_language(lang or _language_of_files(files, encoding, corrections), *given, **options)


def fix_language(
    lang: str = "hu",
    words: Sequence[str] = (),
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
    **options: Any,
) -> Fixed:
    """Record broken `words` and those in `files`, and correct the user's copy of the release.

    With no new word it applies the recorded ones again. `word_lists` add to the real words from
    which forms are told and changes shown. `options` are those of `fix`.
    """
    shipped, language = with_two_levels(shipped_dictionary(lang)), named_language(lang)
    home, project = user_files(shipped[0])[0], options.pop("corrections", None)
    given = _texts(words, files, encoding)
    with locked(project or home):
        job = Job(language, lang, project or home, given, word_lists, encoding, **options)
        if project and project.resolve() != home.resolve():
            return job.for_project(
                shipped, read_corrections(home, language) if home.exists() else []
            )
        copies, recorded = copies_of(shipped), job.record.text.encode()
        if job.adds and current_copies(shipped):
            trials = [job.trial(copy, job.new) for copy in copies]
        else:
            trials = [
                job.trial(path, None, _opened(copy) if job.record.stored else None)
                for path, copy in zip(shipped, copies, strict=True)
            ]
        stamped = (
            stamp(t.data, p.read_bytes(), recorded) for t, p in zip(trials, shipped, strict=True)
        )
        # The record goes first: from it, a dictionary that a kill left behind is made again.
        contents = {home: recorded, **dict(zip(copies, stamped, strict=True))}
        write_files(contents, job.inputs, contents)
        return job.result(copies, trials, installations(home))


def fix_file(
    dic: Path,
    words: Sequence[str] = (),
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
    lang: str | None = None,
    **options: Any,
) -> Fixed:
    """The same for any ``.dic`` or TeX file, or a build's folder, in place and with a backup.

    Corrections go to ``FILE.corrections.txt``, or with `lang` to where its builds read them.
    """
    given, paths = _texts(words, files, encoding), with_two_levels(pattern_files(dic)[0])
    language = language_of(paths[0], load_dictionary(paths[0]), lang)  # before a lock is left there
    with ExitStack() as locks:
        places = [locks.enter_context(InPlace.of(path)) for path in paths]
        record = options.pop("corrections", None)
        record = record or (corrections_file(language.code) if lang else places[0].corrections)
        refuse_to_lose([record], paths, [record])
        locks.enter_context(locked(record))
        language = widened(
            language,
            [*given, (read_text(record) if record.exists() else "", record)],
            options.get("column"),
        )
        job = Job(language, lang, record, given, word_lists, encoding, **options)
        trials = [job.in_place(place) for place in places]
        edits = {place: trial.data for place, trial in zip(places, trials, strict=True)}
        backup = InPlace.write(edits, {record: job.record.text.encode()}, job.inputs)
        for place, data in edits.items():
            place.note(obeying(job.record.text), data)
        folder = paths[0].parent
        exported = [f"patgen-nn export {folder} --out {folder}"] * (folder / "libreoffice").is_dir()
        stale = (*exported, *installations(paths[0]))
        return replace(job.result([place.path for place in places], trials, stale), backup=backup)


def _texts(words: Sequence[str], files: Sequence[Path], encoding: str) -> Texts:
    typed = unicodedata.normalize("NFC", "\n".join(word.strip() for word in words))
    return [*((read_text(path, encoding), path) for path in files), (typed, None)]


def _opened(copy: Path) -> Dictionary | None:
    with suppress(InputError):  # a copy that is missing or damaged is simply replaced
        return load_dictionary(copy)
    return None


def _language_of_files(files: Sequence[Path], encoding: str, record: Path | None) -> str:
    """The one that a review file or a project's record names; else Hungarian."""
    stored = [(read_text(record), record)] if record and record.exists() else []
    for text, path in (*_texts((), files, encoding), *stored):
        if code := language_named(text):
            if not find_language(code):
                raise InputError(
                    f"its language {code!r} is not bundled; give --dic or --lang", path
                )
            return code
    return "hu"
