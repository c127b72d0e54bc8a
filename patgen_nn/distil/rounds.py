"""From a syllabic teacher to patterns of one level and of two, in rounds on the patterns' mistakes.

The first rounds learn everything anew, which finds the short, general patterns. But each new start
also makes new mistakes, in words that no lesson holds since they were right before. So the later
rounds keep what stands and only add to it, and the last two try mostly simple words, to take
false seams away.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.progress import Progress
from patgen_nn.distil.distilled import INDUCING, Distilled, Limit
from patgen_nn.distil.syllabic_teacher import SyllabicTeacher
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.seams_first import SeamInducer, cut_at_seams
from patgen_nn.induction.sizing import Learner
from patgen_nn.induction.syllabic import SyllabicInducer
from patgen_nn.induction.syllable_rule import rule_patterns
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

_LONGEST = 12
_NO_LIMIT = MAX_DIC_BYTES
_PIECES_SHARE = 0.15  # of the room that a two-level file has for learnt patterns


def _profile(rows: str) -> Profile:
    """A level is: digit shortest bad threshold reuse rounds. See `Level` for each."""
    numbers = (map(int, row.split()) for row in rows.split("/"))
    levels = (Level(digit, least, _LONGEST, 1, *rest) for digit, least, *rest in numbers)
    return Profile(tuple(levels), price=0.25)


# No later level can bring back a spelling change that an 8 or a 9 has spoilt, so those are careful.
_AT_CHANGES = "/ 8 3 10 3 1 2 / 9 3 30 3 1 2"
_PIECES = _profile(
    "3 2 9 4 0 3 / 2 2 9 4 2 3 / 3 2 9 4 2 2 / 4 2 9 4 2 2 / 5 2 9 4 2 2 / 6 2 9 4 2 2"
    + _AT_CHANGES
)


class _Round(NamedTuple):
    keeps: bool  # the patterns of the round before stay
    seams: Profile  # for the first of two levels: odd digits cut, and even ones undo a cut
    moves: Profile  # for the one-level file; see `SyllabicInducer`
    simple_odds: float  # of words with one stem, among those that are tried before this round


_ANEW = _Round(
    False,
    _profile("1 2 2 3 0 5 / 2 2 2 3 1 4 / 3 2 2 3 1 4 / 4 2 2 3 1 3"),
    _profile(
        "3 2 2 4 0 5 / 2 2 4 4 2 3 / 3 2 2 3 1 4 / 4 2 4 3 1 3 / 5 2 2 4 2 3 / 5 2 2 3 1 2"
        + _AT_CHANGES
    ),
    simple_odds=2,
)
_ADDING = _Round(
    True,
    _profile("1 3 9 4 0 3 / 2 2 6 2 1 3 / 3 4 9 4 3 3 / 4 2 6 2 1 2 / 5 4 9 4 3 2 / 6 2 6 2 1 2"),
    _profile(
        "3 3 6 4 0 3 / 3 3 6 3 1 3 / 4 3 6 3 1 2 / 5 3 6 4 2 2 / 5 3 6 3 1 2 / 6 3 6 3 1 2"
        + _AT_CHANGES
    ),
    simple_odds=3,
)
_UNDOING = _Round(
    True,
    _profile("2 2 10 2 1 4 / 4 2 10 2 1 3 / 6 2 10 2 1 2"),
    _ADDING.moves,
    simple_odds=10,
)
# Each round, with the share of the room that its patterns may fill.
_ROUNDS = (
    *((_ANEW, share) for share in (0.5, 0.5, 0.5, 0.5)),
    *((_ADDING, share) for share in (0.66, 0.8, 0.9)),
    *((_UNDOING, share) for share in (0.96, 1.0)),
)


def distil_in_rounds(teacher: SyllabicTeacher, limit: Limit, progress: Progress) -> Distilled:
    """Patterns of one level and of two, each within the limit, from the same lessons."""
    language, size, measure = teacher.language, limit.size, limit.measure
    rule, no_seams = rule_patterns(language), PatternSet.of((), (), 1, 1)
    flat = Learner(rule, measure)
    # The second of two levels learns what no cut can give, such as names: Kos-su-thot, and blues.
    pieces = Learner(rule, lambda made: measure(TwoLevels(no_seams, made)))
    seams = Learner(no_seams, lambda made: measure(TwoLevels(made, pieces.patterns)) - pieces.size)
    room = (size or _NO_LIMIT) - max(flat.size, pieces.size)
    if room < 0:
        raise InputError(f"no dictionary fits {size:,} bytes; the rule alone has {pieces.size:,}")
    bare = pieces.size

    def one_level(words: Corpus, step: _Round, room: int) -> None:
        flat.learn(
            partial(SyllabicInducer, words, language, _LONGEST), step.moves, step.keeps, room
        )

    def two_levels(words: Corpus, step: _Round, room: int) -> None:
        cuts, parts = cut_at_seams(words, language, teacher.rule)
        inducer = partial(SyllabicInducer, parts, language, _LONGEST)
        pieces.learn(inducer, _PIECES, step.keeps, int(_PIECES_SHARE * room))
        room -= pieces.size - bare
        seams.learn(partial(SeamInducer, cuts, language, _LONGEST), step.seams, step.keeps, room)

    lessons, smaller = teacher.lessons(), []
    for number, (step, share) in enumerate(_ROUNDS):
        progress(INDUCING, number, len(_ROUNDS))
        if number:
            both = flat.patterns, TwoLevels(seams.patterns, pieces.patterns)
            lessons = lessons.plus(teacher.mistakes(*both, lessons.words, step.simple_odds, number))
        if number % 3 == 2:
            smaller.append(flat.patterns)
        with ThreadPoolExecutor(2) as pool:
            given = lessons.words, step, int(share * room)
            for job in [pool.submit(learn, *given) for learn in (one_level, two_levels)]:
                job.result()
    progress(INDUCING, len(_ROUNDS), len(_ROUNDS))
    return Distilled(flat.patterns, lessons, smaller, TwoLevels(seams.patterns, pieces.patterns))
