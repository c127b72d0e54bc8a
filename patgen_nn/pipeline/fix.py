"""Recording corrections and bringing a dictionary in line with them, without retraining."""

import unicodedata
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.files import read_text, write_files
from patgen_nn.core.in_place import InPlace, locked
from patgen_nn.core.letters import is_letter, lower_case
from patgen_nn.core.marks import unmark
from patgen_nn.correct.corrections_file import (
    HEADER,
    in_force,
    parse_corrections,
    spelt_out_changes,
)
from patgen_nn.correct.file_patch import patched
from patgen_nn.correct.impose import wanted_breaks
from patgen_nn.evaluate.changes import Change, changes
from patgen_nn.evaluate.engine_check import differences, engine_runs
from patgen_nn.language.folders import corrections_file, shipped_dictionary, stamp, user_files
from patgen_nn.language.settings import MAX_ALPHABET, Language
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.known_words import Uses, known_words, listed_words
from patgen_nn.patterns.dic_file import is_dic
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.file_language import language_of
from patgen_nn.patterns.load import load_dictionary

_MOST_FREQUENT = 100_000
Texts = list[tuple[str, Path | None]]  # of corrections, each with its file if it has one


@dataclass(frozen=True)
class Fixed:
    dictionary: Path
    corrections: Path
    backup: Path | None  # the file as it was before its first fix
    words: list[Change]  # those given, whether they changed or not
    others: list[Change]  # the known words that changed with them, most frequent first
    checked: int  # known words
    engines: tuple[str, ...]  # in which every recorded correction was seen to hold
    notes: list[str]


def fix(
    words: Sequence[str] | str = (),
    lang: str | None = None,
    dic: Path | None = None,
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
) -> Fixed:
    """Make words break as written, ``okos-ott-hon``: `fix_file` with `dic`, else `fix_language`."""
    given = [words] if isinstance(words, str) else words, files, word_lists, encoding
    return fix_language(lang or "hu", *given) if dic is None else fix_file(dic, *given, lang)


def fix_language(
    lang: str = "hu",
    words: Sequence[str] = (),
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
) -> Fixed:
    """Record broken `words` and those in `files`, and correct the user's copy of the release.

    With no new word it applies the recorded ones again. `word_lists` add to the real words from
    which forms are told and changes shown.
    """
    shipped, language = shipped_dictionary(lang), named_language(lang)
    record, target = user_files(shipped)
    given = _texts(words, files, encoding)
    with locked(record):
        job = _Job(shipped, language, record, given)
        known = _known(language, lang, word_lists, encoding)
        data = job.patched(known) + stamp(shipped.read_bytes(), job.recorded)
        before = load_dictionary(shipped)
        if record.exists():
            with suppress(InputError):  # a copy that is missing or damaged is simply replaced
                before = load_dictionary(target)
        return job.finish(before, target, data, known)


def fix_file(
    dic: Path,
    words: Sequence[str] = (),
    files: Sequence[Path] = (),
    word_lists: Sequence[Path] = (),
    encoding: str = "utf-8",
    lang: str | None = None,
) -> Fixed:
    """The same for any ``.dic`` or TeX file, in place; ``FILE.orig`` keeps the first version.

    Corrections go to ``FILE.corrections.txt``, or with `lang` to where its builds read them.
    """
    given = _texts(words, files, encoding)
    load_dictionary(dic)  # refuse a bad file before a lock is left beside it
    with InPlace.of(dic) as file:
        original = load_dictionary(dic)
        language = language_of(dic, original, lang)
        record = corrections_file(language.code) if lang else file.corrections
        with locked(record) if lang else nullcontext():
            job = _Job(dic, widened(language, given, record), record, given)
            known = _known(job.language, lang, word_lists, encoding)
            job.backup = file.first_version()
            fixed = job.finish(original, file.path, job.patched(known), known)
            return replace(fixed, backup=file.backup)


class _Job:
    """One run on one file. The caller holds the lock of `record`."""

    def __init__(self, source: Path, language: Language, record: Path, given: Texts) -> None:
        self.source, self.language, self.record = source, language, record
        self.backup: dict[Path, bytes] = {}  # written together with the result
        text = read_text(record) if record.exists() else HEADER
        old = parse_corrections(text, record, language)
        self.new = [one for source in given for one in parse_corrections(*source, language)]
        if not (record.exists() or self.new):
            raise InputError("nothing is recorded yet; give a word as it should break: al-ma")
        latest, lines = {unmark(marked): marked for marked in in_force(old)}, []
        for correction in self.new:
            readings = {unmark(marked): marked for marked in correction.readings}
            if not readings.items() <= latest.items():
                lines.append(correction.written)
                latest |= readings
        self.marked = list(latest.values())
        self.recorded = "\n".join([text.rstrip("\n"), *lines, ""]).encode()
        if in_force(parse_corrections(self.recorded.decode(), record, language)) != self.marked:
            cause = "its first word would be read as a header; fix another word first"
            raise InputError(cause, record)

    def patched(self, known: Uses) -> bytes:
        with blaming(self.source):
            return patched(self.source, self.language, self.marked, known)

    def finish(self, before: Dictionary, target: Path, data: bytes, known: Uses) -> Fixed:
        with TemporaryDirectory() as folder:
            draft = Path(folder, self.source.name)
            draft.write_bytes(data)
            after = load_dictionary(draft)
            engines = self._verified(draft, after)
        # The record goes first: from it, a dictionary that a kill left behind is made again.
        write_files({**self.backup, self.record: self.recorded, target: data})
        # asz-szony corrects both asszony and aszszony; the commoner one is shown.
        shown = [max(one.readings, key=lambda m: known.get(unmark(m), -1)) for one in self.new]
        given = dict.fromkeys(map(unmark, shown))
        checked = self._suspects(known)
        words = [Change(word, before.breaks(word), after.breaks(word), 0) for word in given]
        others = [change for change in changes(before, after, checked) if change.word not in given]
        notes = list(filter(None, map(self._note, shown)))
        return Fixed(target, self.record, None, words, others, len(checked), engines, notes)

    def _verified(self, draft: Path, after: Dictionary) -> tuple[str, ...]:
        """Raise unless every correction holds in our matcher and in each installed engine."""
        runs = engine_runs(draft, after) if is_dic(draft) else {}
        marked = [one if runs else one.replace("^", "") for one in self.marked]
        # Where a gap is left open or lies in the margins, engines may differ.
        words = [unmark(one) for one in marked if "~" not in one]
        words = [word for word in words if len(word) >= sum(after.margins)]
        try:
            for one in marked:
                word, wanted = unmark(one), wanted_breaks(one, self.language)
                found = {spot.at: spot for spot in after.breaks(word)}
                if any(found.get(gap) != spot for gap, spot in wanted.items()):
                    raise InputError(f"the word would break as {hyphenated(word, found.values())}")
            for difference in differences(runs, words) if runs else ():
                raise InputError(f"the engines would differ on {difference}")
        except InputError as error:
            cause = f"nothing was changed: {error.cause}; `lint` may show why"
            raise InputError(cause, self.source) from error
        return tuple(runs)[1:] or ("patgen-nn",)

    def _suspects(self, known: Uses) -> Uses:
        """The most frequent words, and the rare ones that begin as a corrected word does."""
        beginnings = {unmark(marked)[:4] for marked in self.marked}
        frequent = {word: uses for word, uses in islice(known.items(), _MOST_FREQUENT) if uses}
        return frequent | {word: uses for word, uses in known.items() if word[:4] in beginnings}

    def _note(self, marked: str) -> str | None:
        word, language = unmark(marked), self.language
        if "^" in marked and not is_dic(self.source):
            return f"{word}: TeX patterns cannot change spelling, so that gap gets no break"
        if len(language.breaks(marked)) < len(marked.replace("~", "")) - len(word):
            margins = f"{language.left_min} letters before a break and {language.right_min} after"
            return f"{word}: a break in the margins was left out; engines keep {margins}"
        return None


def _texts(words: Sequence[str], files: Sequence[Path], encoding: str) -> Texts:
    typed = unicodedata.normalize("NFC", "\n".join(word.strip() for word in words))
    return [*((read_text(path, encoding), path) for path in files), (typed, None)]


def _known(language: Language, lang: str | None, lists: Sequence[Path], encoding: str) -> Uses:
    """The words of the user's lists first, then the language's."""
    own = listed_words(lists, encoding)
    return own | {
        word: uses for word, uses in known_words(language, lang).items() if word not in own
    }


def widened(language: Language, given: Texts, record: Path) -> Language:
    """Let corrections teach an unknown language its letters, and changes such as {ck/k-k}."""
    if language.locale or language.changes:
        return language
    texts = [*given, (read_text(record) if record.exists() else "", record)]
    signs = set(lower_case("".join(text for text, _ in texts)))
    letters = "".join(sorted(filter(is_letter, signs - set(language.alphabet))))
    changes = {old: new for text in texts for old, new in spelt_out_changes(*text).items()}
    return replace(language, alphabet=(language.alphabet + letters)[:MAX_ALPHABET], changes=changes)
