"""Draws the words that a reader may meet and no list holds: new forms and new compounds."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import SEAM, UNKNOWN
from patgen_nn.core.trie import Ints
from patgen_nn.generate.inflect import EMPTY, FAILED, Inflector
from patgen_nn.generate.joins import Urn
from patgen_nn.labels.grammar import ABSENT, NO_ENDING, NOMINAL, VERBAL, Grammar, Odds, stem_odds
from patgen_nn.labels.lexicon import Kind, Lexicon
from patgen_nn.language.settings import Language, Morphology, Syllables

Random = np.random.Generator
Entries = NDArray[np.integer]  # numbers of lexicon entries
_BARE_WORD, _BARE_TAIL = 0.15, 0.55  # the chance of no further ending; lists hold the bare words
_HARD_TAIL = 2.5  # for a tail that starts with a vowel or a cluster, so that its seam moves a break
_COMPOUND_AS_MEMBER = 0.3  # for an entry that has a seam; its own members are drawn as well
_STRANGER_AS_MEMBER = 0.3  # for a name, or a stem of unknown kind, which is often foreign
_DERIVED_HEAD = 0.2  # the chance to try an ending on a head: erszény-es|egér
_PREFIXES_OF_A_VERB = 30  # on average, among the likeliest pairs
_SECOND_HEAD, _PREFIX_IN_TAIL = 0.08, 0.35


class _Stems(NamedTuple):
    """Lexicon entries to draw, with the column of `Grammar.classes` that inflects them."""

    urn: Urn
    column: int


class WordMaker:
    """Every word is labelled as it was put together, seams included."""

    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        grammar: Grammar,
        hidden: NDArray[np.bool_] | None = None,
    ) -> None:
        """The `hidden` entries are not used, nor those with a break in dispute."""
        self._grammar, self._inflector = grammar, Inflector(language, lexicon, grammar)
        entries, rules = lexicon.entries, language.morphology or Morphology("", "")
        spellings = np.array(entries.words())
        usable = ~entries.any_in_word(entries.labels == UNKNOWN)
        usable &= [not set(stem).isdisjoint(language.vowels) for stem in spellings]
        usable &= True if hidden is None else ~hidden
        simple = np.where(entries.any_in_word(entries.labels == SEAM), _COMPOUND_AS_MEMBER, 1)
        simple *= np.where(np.isin(lexicon.kinds, (Kind.NAME, Kind.OTHER)), _STRANGER_AS_MEMBER, 1)
        alone, heads, tails = (odds * usable for odds in stem_odds(lexicon))
        is_hard = np.array([_starts_hard(language, stem) for stem in spellings.tolist()])
        is_nominal, is_verb = (grammar.classes != ABSENT).T
        is_nominal = is_nominal & ~np.isin(lexicon.kinds, (Kind.PREFIX, Kind.HEAD))
        member = simple * np.where(is_hard, _HARD_TAIL, 1)
        is_prefix = np.isin(spellings, list(rules.all_prefixes))

        prefixes = heads**0.6 * np.isin(spellings, rules.prefixes)
        heads = heads * simple * np.where(lexicon.kinds == Kind.VERB, 0.3, 1)
        heads *= np.where(is_prefix, 0.05, 1)
        nouns, verbs = tails * member * is_nominal, (alone + tails) * member * is_verb
        self._prefixes, self._pair_odds = (
            Urn(prefixes),
            (prefixes, verbs * lexicon.free * (simple == 1)),
        )
        self._names = np.flatnonzero(usable & (lexicon.kinds == Kind.NAME))
        self._name_endings = rules.name_endings
        # Each recipe has its share of the words, and makes the plans of so many.
        self._recipes: list[tuple[float, Callable[[int, Random], Ints]]] = []
        self._add(0.24, self._forms, alone * is_nominal, NOMINAL)
        self._add(0.08, self._forms, alone * is_verb, VERBAL)
        self._simple = len(self._recipes)
        self._add(0.38, self._compounds, nouns, NOMINAL, heads)
        self._add(0.14, self._derived_compounds, verbs, VERBAL, heads)
        self._add(0.12, self._prefixed, verbs, VERBAL, prefixes)
        self._add(0.01, self._prefixed, nouns, NOMINAL, prefixes)
        meetings = _false_letters(language)
        for end, start in meetings:
            before = heads * np.char.endswith(spellings, end)
            after = nouns * np.char.startswith(spellings, start)
            self._add(0.03 / len(meetings), self._compounds, after, NOMINAL, before)
        adjectives = alone * member * (lexicon.kinds == Kind.ADJECTIVE)
        for prefix, sign in rules.grade_prefixes.items():
            has_sign = np.array([sign in ending[:4] for ending in grammar.endings] + [False])
            graded = self._graded(has_sign)
            self._add(
                0.9 / len(prefix) ** 2, graded, adjectives, NOMINAL, usable * (spellings == prefix)
            )

    def _add(
        self, share: float, plan: Callable[..., Ints], stems: Odds, column: int, *before: Odds
    ) -> None:
        if stems.any() and all(odds.any() for odds in before):
            given = _Stems(Urn(stems), column), *(Urn(odds) for odds in before)
            self._recipes.append((share, lambda count, random: plan(*given, count, random)))

    def draw(self, count: int, random: Random, simple: float = 1) -> Corpus:
        """Somewhat fewer than `count` words, since some draws fail.

        Words of one stem are a third, unless `simple` multiplies their odds.
        """
        recipes = [
            (s * (simple if n < self._simple else 1), plan)
            for n, (s, plan) in enumerate(self._recipes)
        ]
        total = sum(share for share, _ in recipes)
        plans = [plan(round(count * share / total), random) for share, plan in recipes]
        return Corpus.join(map(self._inflector.words, plans or [np.zeros((0, 1), np.int32)]))

    def paired(self, heads: Entries, tails: Entries, random: Random) -> Corpus:
        """Entry `heads[i]` before entry `tails[i]`, with an ending only if that needs one."""
        classes = self._grammar.classes[tails].max(axis=1)
        endings = self._inflector.chains(classes, 0.999, random)
        return self._inflector.words(np.column_stack([heads, tails, endings]).astype(np.int32))

    def prefixed_verbs(self, random: Random) -> Corpus:
        """The likeliest pairs of a prefix and a bare verb, each once."""
        prefixes, verbs = (np.flatnonzero(odds) for odds in self._pair_odds)
        odds = np.outer(self._pair_odds[0][prefixes], self._pair_odds[1][verbs])
        best = np.argsort(-odds, axis=None, kind="stable")[: _PREFIXES_OF_A_VERB * len(verbs)]
        return self.paired(
            prefixes[best // max(len(verbs), 1)], verbs[best % max(len(verbs), 1)], random
        )

    def forms_of_names(self) -> Corpus:
        """Each name with each of the language's `name_endings` that fits it: Tóth-ék."""
        grammar = self._grammar
        is_word = grammar.odds[grammar.leads_to, NO_ENDING] > 0
        endings = np.flatnonzero(np.isin(grammar.endings, self._name_endings) & is_word)
        rows, columns = np.nonzero(grammar.odds[:, endings][grammar.classes[self._names, NOMINAL]])
        plans = np.column_stack(
            [self._names[rows], self._inflector.first_ending + endings[columns]]
        )
        return self._inflector.words(plans.astype(np.int32))

    def _forms(self, stems: _Stems, count: int, random: Random, bare: float = _BARE_WORD) -> Ints:
        drawn = stems.urn.draw(count, random)
        endings = self._inflector.chains(self._grammar.classes[drawn, stems.column], bare, random)
        return np.column_stack([drawn.astype(np.int32), endings])

    def _prefixed(self, stems: _Stems, prefixes: Urn, count: int, random: Random) -> Ints:
        forms = self._forms(stems, count, random)
        return np.column_stack([prefixes.draw(count, random).astype(np.int32), forms])

    def _graded(self, has_sign: NDArray[np.bool_]) -> Callable[..., Ints]:
        """leg|szebb: the prefix goes only with an ending that has the comparative's letters."""

        def plan(stems: _Stems, prefixes: Urn, count: int, random: Random) -> Ints:
            plans = self._prefixed(stems, prefixes, count, random)
            return plans[has_sign[np.maximum(plans[:, 2] - self._inflector.first_ending, -1)]]

        return plan

    def _compounds(self, tails: _Stems, heads: Urn, count: int, random: Random) -> Ints:
        forms = self._forms(tails, count, random, _BARE_TAIL)
        return np.column_stack([self._heads(heads, count, random), forms])

    def _derived_compounds(self, verbs: _Stems, heads: Urn, count: int, random: Random) -> Ints:
        """A verb is a tail once an ending has made it a noun or adjective: gép|el|térít-ő."""
        forms = self._forms(verbs, count, random, _BARE_TAIL / 2)
        forms = forms[self._makes_nominal(forms[:, 1])]
        prefixes = _sometimes(self._prefixes, _PREFIX_IN_TAIL, len(forms), random)
        return np.column_stack([self._heads(heads, len(forms), random), prefixes, forms])

    def _heads(self, heads: Urn, count: int, random: Random) -> Ints:
        drawn = heads.draw(count, random).astype(np.int32)
        classes = self._grammar.classes[drawn].max(axis=1)
        ending = self._inflector.chains(classes, 1 - _DERIVED_HEAD, random)[:, 0]
        is_word = self._grammar.odds[self._inflector.class_after(ending), NO_ENDING] > 0
        ending[~(self._makes_nominal(ending) & is_word) | (ending == FAILED)] = EMPTY
        return np.column_stack([_sometimes(heads, _SECOND_HEAD, count, random), drawn, ending])

    def _makes_nominal(self, endings: Ints) -> NDArray[np.bool_]:
        kinds = self._grammar.kinds[self._inflector.class_after(endings)]
        return np.asarray((kinds == Kind.NOUN) | (kinds == Kind.ADJECTIVE))


def _sometimes(urn: Urn, chance: float, count: int, random: Random) -> Ints:
    drawn, chosen = np.full(count, EMPTY, np.int32), random.random(count) < chance
    if urn.total:
        drawn[chosen] = urn.draw(int(chosen.sum()), random)
    return drawn


def _starts_hard(language: Language, stem: str) -> bool:
    first = 2 if stem[:2] in (language.syllables or Syllables()).digraphs else 1
    return stem[0] in language.vowels or stem[first : first + 1] not in language.vowels


def _false_letters(language: Language) -> list[tuple[str, str]]:
    """Ends and starts that look like a digraph, or a long one, when they meet: s|z, s|sz."""
    digraphs = (language.syllables or Syllables()).digraphs
    meetings = {(change.left, change.right[:2]) for change in language.spelling_changes}
    return sorted(meetings | {(digraph[0], digraph[1]) for digraph in digraphs})
