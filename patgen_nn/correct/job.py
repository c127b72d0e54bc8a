"""One run of `fix`: the record changes, the files are patched and tried, the changes listed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.in_place import InPlace
from patgen_nn.core.marks import unmark
from patgen_nn.correct.corrections_file import in_force, parse_corrections
from patgen_nn.correct.family import Families, start_of
from patgen_nn.correct.file_patch import in_memory, patched
from patgen_nn.correct.impose import holding
from patgen_nn.correct.lemmas import lemmas_of
from patgen_nn.correct.project import Texts, reaching
from patgen_nn.correct.record import Record
from patgen_nn.correct.trial import Trial, obeys, tried
from patgen_nn.evaluate.changes import Change, changes
from patgen_nn.export.installations import installations
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import listed_words
from patgen_nn.patterns.dic_file import is_dic
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary

_MOST_SOUGHT = 50  # texts; for more it is quicker to break every known word than to search


@dataclass(frozen=True)
class Fixed:
    dictionary: Path  # of one level, where there are two
    corrections: Path
    backup: Path | None  # the file as it was before its first fix
    words: list[Change]  # those given, whether they changed or not
    others: list[Change]  # the known words that changed with them, most frequent first
    checked: int  # known words
    engines: tuple[str, ...]  # in which the corrections were seen to hold
    notes: list[str]
    written: tuple[Path, ...] = ()  # the dictionaries; none if only a project's file changed
    out_of_date: tuple[str, ...] = ()  # commands that renew what was made from them


def obeying(record: str) -> str:
    """What is noted of a file in which all of this record's corrections hold."""
    return f"obeys {sha256(record.encode()).hexdigest()[:32]}"


class Job:
    """One run on one record, whose lock the caller holds."""

    def __init__(
        self,
        language: Language,
        lang: str | None,
        record: Path,
        given: Texts,
        word_lists: Sequence[Path],
        encoding: str,
        undo: bool = False,
        column: str | None = None,
    ) -> None:
        self.language, self.undo, self.record = language, undo, Record(record, language)
        self.notes: list[str] = []
        self.inputs = [*word_lists, *(path for _, path in given if path)]
        self.given = [
            one for text in given for one in parse_corrections(*text, language, column, self.notes)
        ]
        if undo:
            self.given = self.record.remove(self.given)
        elif record.exists() or self.given:
            self.record.add(self.given)
        else:
            raise InputError("nothing is recorded yet; give a word as it should break: al-ma")
        self.new, self.adds = in_force(self.given), bool(self.given) and not undo
        self.listed = listed_words(word_lists, encoding)
        lemmas = lemmas_of(language, lang, self.listed, keep=True)
        self.families, self.table = Families(language, lemmas), lemmas.words.table
        self.checked = len(lemmas.words)
        lemmas.trust(map(unmark, self.record.marked))

    def trial(
        self, path: Path, new: Collection[str] | None, before: Dictionary | None = None
    ) -> Trial:
        """`path` with the `new` corrections, or all. It replaces `before`, if that is another."""
        trial = self._tried(path, self.record.marked, new)
        return trial._replace(before=before, reached={""}) if before else trial

    def in_place(self, file: InPlace) -> Trial:
        if self.undo:
            with file.as_it_was() as original:
                return self.trial(original, None, load_dictionary(file.path))
        if file.is_noted(obeying(self.record.stored)):  # trying thousands again takes seconds
            return self.trial(file.path, self.new)
        now, plain = load_dictionary(file.path), not is_dic(file.path)
        unmet = [one for one in self.record.marked if not obeys(now, one, self.language, plain)]
        return self.trial(file.path, [*unmet, *self.new])

    def for_project(self, shipped: list[Path], home: list[str]) -> Fixed:
        """Only the record is written. The words nearby are corrected in memory, to show changes."""
        old, new = [*home, *self.record.before], [*home, *self.record.marked]
        if self.given:
            near = holding([*old, *new], [start_of(unmark(one)) for one in self.new])
            old, new = (reaching(some, map(unmark, near)) for some in (old, new))
        trials = []
        for path in shipped:
            trial = self._tried(path, new, None)
            before = in_memory(trial.before, self.families, old, old)
            trials.append(
                trial._replace(before=before, reached={""} if self.undo else trial.reached)
            )
        write_files({self.record.path: self.record.text.encode()}, self.inputs, [self.record.path])
        stale = installations(self.record.path)
        return replace(self.result(shipped, trials, stale), written=())

    def result(self, paths: list[Path], trials: list[Trial], stale: Sequence[str]) -> Fixed:
        texts = set().union(*(trial.reached for trial in trials))
        texts = {""} if len(texts) > _MOST_SOUGHT or "" in texts else texts
        known = self.table.uses(texts)
        known |= {w: uses for w, uses in self.listed.items() if any(text in w for text in texts)}
        # asz-szony corrects both asszony and aszszony; the commoner one is shown.
        shown = [max(one.readings, key=lambda m: known.get(unmark(m), -1)) for one in self.given]
        words: dict[str, Change] = {}
        others: dict[str, Change] = {}
        for before, after, *_ in reversed(trials):  # a change in either file counts
            for word in map(unmark, shown):
                if word not in words or words[word].old == words[word].new:
                    words[word] = Change(word, before.breaks(word), after.breaks(word), 0)
            others = {one.word: one for one in changes(before, after, known)} | others
        changed = [one for one in others.values() if one.word not in words]
        changed.sort(key=lambda one: -one.per_million)
        notes = self.notes + [note for one in shown if (note := self._note(one, paths[0]))]
        found = list(words.values()), changed, self.checked, trials[0].engines, notes
        return Fixed(paths[0], self.record.path, None, *found, tuple(paths), tuple(stale))

    def _tried(self, path: Path, marked: list[str], new: Collection[str] | None) -> Trial:
        marked = list({unmark(one): one for one in marked}.values())
        near = marked if new is None else holding(marked, [start_of(unmark(one)) for one in new])
        return tried(path, patched(path, self.families, near, new), near, self.language)

    def _note(self, marked: str, path: Path) -> str | None:
        word, language = unmark(marked), self.language
        if "^" in marked and not is_dic(path):
            return f"{word}: TeX patterns cannot change spelling, so that gap gets no break"
        if len(language.breaks(marked)) < len(marked.replace("~", "")) - len(word):
            margins = f"{language.left_min} letters before a break and {language.right_min} after"
            return f"{word}: a break in the margins was left out; engines keep {margins}"
        return None
