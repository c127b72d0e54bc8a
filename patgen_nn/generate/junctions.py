"""Covers junctions on purpose: which stems to inflect, and which heads to put before them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import SEAM, without_lone_letters
from patgen_nn.generate.inflect import Forms
from patgen_nn.generate.joins import Urn, compounds
from patgen_nn.labels.lexicon import VERBS, Kind, Lexicon, longest_stem
from patgen_nn.language.settings import Language

Odds = NDArray[np.float64]
_NOMINAL = (Kind.NOUN, Kind.ADJECTIVE, Kind.NUMBER)
_FORMS_OF_A_STEM, _FORMS_OF_A_NAME = 2, 4
_MORE_IF_COMMON = 1.9  # for each step of commonness
_MORE_FORMS_OF_TAILS = 2  # for each entry, shared out by productivity
_SHORT_VERB = 5
# A prefix's real verbs, plus a few, times a verb's use: common prefixes pair with every verb.
_UNPROVEN_PREFIX, _LIKELY_PAIR = 15, 120
_BARE_TAIL = 4  # how much likelier a tail is to stand bare than in any one suffixed form
_HARD_TAIL = 2.5  # for a tail that starts with a vowel or a cluster, so that its seam moves a break


class _Recipe(NamedTuple):
    share: float
    heads: Urn  # of lexicon entries
    tails: Urn  # of forms


def _sharing(share: float, pairs: Iterable[tuple[Odds, Odds]], evenness: float) -> list[_Recipe]:
    """Recipes that make `share` of all words; with `evenness` 1 the rare pairs get no less."""
    urns = [(Urn(heads), Urn(tails)) for heads, tails in pairs if heads.any() and tails.any()]
    odds = [(heads.total * tails.total) ** (1 - evenness) for heads, tails in urns]
    return [_Recipe(share * own / sum(odds), *pair) for own, pair in zip(odds, urns, strict=True)]


def _false_letters(language: Language) -> list[tuple[str, str]]:
    """Ends and starts that look like a digraph, or a long one, when they meet: s|z, s|sz."""
    digraphs = language.syllables.digraphs if language.syllables else ()
    meetings = {(change.left, change.right[:2]) for change in language.spelling_changes}
    return sorted(meetings | {(digraph[0], digraph[1]) for digraph in digraphs})


def _productivity(lexicon: Lexicon, compounds_seen: NDArray[np.int32]) -> Odds:
    """A stem that has joined real compounds is the likeliest to join new ones; any stem may."""
    unproven = 0.03 * 1.8 ** lexicon.commonness.astype(np.float64)
    # Short stems turn up by chance inside simple words, so they must have been seen to join.
    return np.asarray(compounds_seen**0.7 + unproven * (lexicon.entries.lengths > 2))


def form_counts(lexicon: Lexicon) -> NDArray[np.integer]:
    """How many suffixed forms of each entry to make."""
    odds = _productivity(lexicon, lexicon.as_tail)
    more = np.rint(odds * (_MORE_FORMS_OF_TAILS * len(odds) / max(odds.sum(), 1))).astype(int)
    more += np.rint(_FORMS_OF_A_STEM * _MORE_IF_COMMON**lexicon.commonness).astype(int)
    return np.where(lexicon.kinds == Kind.NAME, np.maximum(more, _FORMS_OF_A_NAME), more)


class Compounder:
    """Draws compounds, prefixed verbs and graded adjectives, labelled as their parts are."""

    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        forms: Forms,
        usable: NDArray[np.bool_],
    ) -> None:
        entries, kinds, spellings = lexicon.entries, lexicon.kinds, lexicon.entries.words()
        self._tails, words = forms.words, forms.words.words()
        self._heads = Corpus.from_marked(
            entries.alphabet, without_lone_letters("\n".join(entries.marked()))
        )
        is_compound = entries.any_in_word(entries.labels == SEAM)
        usable = usable * np.where(is_compound, 0.3, 1.0)
        heads = (_productivity(lexicon, lexicon.as_head) + 5 * (kinds == Kind.HEAD)) * usable
        heads *= lexicon.free

        endings = {spellings[entry] for entry in np.flatnonzero(kinds == Kind.ENDING)}
        bare = self._tails.lengths == entries.lengths[forms.entries]
        tails = np.where(bare, _BARE_TAIL, 1.0)
        tails /= np.bincount(forms.entries, tails, len(kinds))[forms.entries]
        tails *= (_productivity(lexicon, lexicon.as_tail) * usable)[forms.entries]
        is_hard = np.array([self._is_hard(language, word) for word in words], np.bool_)
        tails *= np.where(is_hard, _HARD_TAIL, 1)
        tail_kinds = forms.kinds
        # After a noun, a tail spelt like a suffix would be read as one.
        no_suffix = np.array([word not in endings for word in words], np.bool_)
        first = heads * np.isin(kinds, (*_NOMINAL, Kind.NOUN_AND_VERB, Kind.HEAD))
        second = tails * np.isin(tail_kinds, _NOMINAL) * no_suffix
        head_texts, tail_starts = np.array(spellings), np.array(words, "U2")
        meetings = (
            (
                first * np.char.endswith(head_texts, end),
                second * np.char.startswith(tail_starts, start),
            )
            for end, start in _false_letters(language)
        )
        self._recipes = _sharing(0.62, [(first, second)], 0) + _sharing(0.1, meetings, 0.5)
        self._prefixes = self._verbs = np.zeros(0, np.intp)
        self._is_short = np.zeros(0, np.bool_)
        if rules := language.morphology:
            prefixes = heads**0.6 * np.isin(head_texts, rules.prefixes)
            verbs = {spellings[entry] for entry in np.flatnonzero(np.isin(kinds, VERBS))}
            # Words derived from a verb take its prefixes: el|hárít-ás.
            derived = [longest_stem(s, verbs, len(s) - 1) != "" and len(s) > 4 for s in spellings]
            is_verb = np.isin(tail_kinds, (Kind.VERB, Kind.VERB_FORM))
            verbal = np.where(is_verb, 1, 0.3 * (np.isin(kinds, _NOMINAL) & derived)[forms.entries])
            verbal *= ~is_compound[forms.entries]
            self._recipes += _sharing(0.24, [(prefixes, tails**0.6 * verbal)], 0)
            all_prefixes = np.flatnonzero(prefixes)
            bare_verbs = np.flatnonzero(is_verb & bare & (verbal * usable[forms.entries] > 0))
            uses = 2.0 ** lexicon.commonness[forms.entries[bare_verbs]]
            likely = (
                np.outer(lexicon.as_head[all_prefixes] + _UNPROVEN_PREFIX, uses) >= _LIKELY_PAIR
            )
            rows, columns = np.nonzero(likely)
            self._prefixes, self._verbs = all_prefixes[rows], bare_verbs[columns]
            self._is_short = (is_hard & (self._tails.lengths <= _SHORT_VERB))[self._verbs]
            gradable = tails**0.3 * np.isin(tail_kinds, (Kind.ADJECTIVE, Kind.VERB))
            graded = (
                (heads * (head_texts == prefix), gradable * [sign in w[2:] for w in words])
                for prefix, sign in rules.grade_prefixes.items()
            )
            self._recipes += _sharing(0.04, graded, 0)

    @staticmethod
    def _is_hard(language: Language, word: str) -> bool:
        digraphs = language.syllables.digraphs if language.syllables else ()
        first = 2 if word[:2] in digraphs else 1
        return word[0] in language.vowels or word[first : first + 1] not in language.vowels

    def draw(self, count: int, random: np.random.Generator) -> Corpus:
        parts, total = [self._tails.slice(0, 0)], sum(recipe.share for recipe in self._recipes)
        for share, *urns in self._recipes:
            head, tail = (urn.draw(round(count * share / total), random) for urn in urns)
            parts.append(compounds(self._heads, self._tails, head, tail))
        return Corpus.join(parts)

    def prefixed(self, only_short: bool = False) -> Corpus:
        """Every likely pair of a prefix and a bare verb. Short ones look most like simple words."""
        chosen = self._is_short | (not only_short)
        return compounds(self._heads, self._tails, self._prefixes[chosen], self._verbs[chosen])
