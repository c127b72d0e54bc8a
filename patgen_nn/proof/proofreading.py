"""Finds the doubtful breaks of a whole manuscript."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from patgen_nn.correct.corrections_file import fits_a_pattern
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.proof.doubts import Doubt, Judge, Judged
from patgen_nn.proof.known_labels import KnownLabels
from patgen_nn.proof.line_ends import LineEnd, Rejoiner
from patgen_nn.proof.manuscript import Manuscript
from patgen_nn.proof.panel import Panel, Patterns, Sources

# A dictionary to judge, and a call that gives it with the corrections that reach some words.
Examined = tuple[Patterns, Callable[[Collection[str]], Dictionary]]


@dataclass(frozen=True)
class Checked:
    words: list[Doubt]  # most important first
    more: int  # doubts past the limit
    running_words: int
    different_words: int
    line_ends: int | None  # the breaks that the PDFs print; None without a PDF
    notes: list[str]


def proofread(
    book: Manuscript,
    sources: Sources,
    examined: Sequence[Examined],
    corrections: KnownLabels,
    least_chance: float,
    most: int | None,
) -> Checked:
    language, counts = sources.language, Counter(book.counts)
    setters = [one.dictionary for one in (*sources.ours, *sources.strangers)]
    setters += filter(None, [sources.stock])
    rejoiner, printed = Rejoiner(book, language, sources.uses, setters), defaultdict(list)
    for path, split in book.splits:
        ends: list[LineEnd] = list(rejoiner.line_ends(path, split))
        counts.update({end.word for end in ends})
        for end in ends:
            printed[end.word].append(end)
    letters = set(language.alphabet)
    # No source can read the others, and `fix` would refuse them.
    readable = {word for word in counts if letters.issuperset(word) and fits_a_pattern(word)}
    panel = Panel(sources, sorted(readable), printed)
    asked = [word for word in panel.opinions if word in printed or word in book.to_be_set]
    dictionaries = [(patterns, corrected(asked)) for patterns, corrected in examined]
    judge, found = Judge(language, panel, corrections), []
    for word in asked:
        judged = [
            Judged(name, corrected.breaks(word), uncorrected.breaks(word))
            for (name, uncorrected), corrected in dictionaries
        ]
        ends = printed.get(word, [])
        doubt = judge.doubt(word, counts[word], judged, ends, word in book.to_be_set)
        found += [doubt] if doubt and doubt.chance >= least_chance else []
    found.sort(key=lambda doubt: doubt.importance, reverse=True)
    contexts = book.contexts({doubt.word for doubt in found[:most] if not doubt.line_ends})
    listed = [
        replace(one, context=one.line_ends[0].context if one.line_ends else contexts[one.word])
        for one in found[:most]
    ]
    notes = [f"{path}: no words; a scanned page needs OCR first" for path in book.empty]
    if strangers := sorted(counts.keys() - readable, key=lambda word: (-counts[word], word)):
        cause = f"too long, or with letters outside the {language.name} alphabet"
        examples = ", ".join(word[:30] for word in strangers[:3])
        notes.append(f"Not judged, as {cause}: {len(strangers):,} words, such as {examples}")
    ends_in_all = sum(map(len, printed.values())) if book.prints else None
    more = len(found) - len(listed)
    return Checked(listed, more, counts.total(), len(counts), ends_in_all, notes)
