import random
import unicodedata
from dataclasses import replace
from itertools import product

import pytest

from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import BREAK, CHANGE, NONE, mark, unmark
from patgen_nn.correct.family import Families
from patgen_nn.correct.file_patch import patched
from patgen_nn.correct.impose import corrected, read_corrections, recorded_corrections
from patgen_nn.correct.lemmas import lemmas_of
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import render_dic
from patgen_nn.patterns.pattern_set import PatternSet

TINY = Language("xx", "Tiny", "aosz", "ao", changes={"s-szV": "sz-szV"})
CLEAN = "okos-ott-hon\nsá-tor\nkő-ris\n"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.upper(),
        unicodedata.normalize("NFD", CLEAN),
        "My corrections\n" + CLEAN,
        "word;count\n" + CLEAN.replace("\n", ";3\n"),
        CLEAN.replace("\n", "\t12\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "  # why\n"),
        CLEAN.replace("-", "="),
        "okosotthon\tokos-ott-hon\nsátor\tsá-tor\nkőris\tkő-ris",
        "oko-sotthon\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(saved, write, language):
    assert read_corrections(write("c.txt", saved), language) == CLEAN.split()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sá--tor", "between two letters"),
        ("<script>", "not in the Toy alphabet"),
        ("=1+1", "not a"),
        ("qu-iz", "not in the Toy alphabet"),
        ("sá-tor kő-ris", "not a letter"),
        ("sa-" * 40 + "sa", "longer than the 60 letters"),
        ("ka^lo", "spelling changes"),
    ],
)
def test_an_unusable_line_is_named_and_never_dropped(line, cause, write, language):
    with pytest.raises(InputError, match=f"c.txt:2: .*{cause}"):
        read_corrections(write("c.txt", f"mo-tor\n{line}\n"), language)


def test_another_encoding_needs_its_option(write, language):
    path = write("c.txt", CLEAN, "iso8859-2")
    with pytest.raises(InputError, match=r"c.txt:2: .*--encoding"):
        read_corrections(path, language)
    assert read_corrections(path, language, "iso8859-2") == CLEAN.split()


@pytest.mark.parametrize(
    ("line", "marked"),
    [
        ("asz-szon", ["as^szon", "asz-szon"]),
        ("asz|szon", ["asz|szon"]),
        ("as^szon", ["as^szon"]),
        ("a{ssz/sz-sz}on", ["as^szon"]),
        ("as-szon", ["as-szon"]),
    ],
)
def test_a_doubled_digraph_has_both_readings_unless_it_is_spelt_out(line, marked, write, language):
    assert read_corrections(write("c.txt", line), language) == marked


def test_no_file_and_an_empty_file_hold_no_corrections(write, language):
    assert recorded_corrections(language) == []
    assert read_corrections(write("c.txt", "# none yet\n"), language) == []


def test_random_text_gives_corrections_or_a_clean_error(write, language):
    rng, outcomes = random.Random(0), set()
    for _ in range(1500):
        text = "".join(rng.choices('aasszzo--^|~={}/\t\n ,;"#1İ\0', k=rng.randint(1, 12)))
        try:
            found = read_corrections(write("c.txt", text), language)
        except InputError:
            outcomes.add("refused")
        else:
            patterns = corrected(PatternSet.of([], language.spelling_changes), language, found, [])
            for marked in (one for one in found if "~" not in one):
                assert patterns.breaks(unmark(marked)) == language.breaks(marked)
                outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("seed", range(8))
def test_any_digit_can_be_undone_and_no_other_word_changes(seed):
    rng = random.Random(seed)
    texts = ["".join(rng.choices("aossz", k=rng.randint(2, 4))) for _ in range(40)]
    written = [f"{text[:1]}{rng.choice('1234568899')}{text[1:]}" for text in texts]
    before = PatternSet.of([*written, "s9sza", "s8szo"], TINY.spelling_changes)
    words = ["".join(letters) for size in (5, 6) for letters in product("aosz", repeat=size)]
    marked = [
        mark(word, [NONE] + [_any_label(word, gap, rng) for gap in range(1, len(word))])
        for word in dict.fromkeys([*rng.sample(words, 12), "assza", "osszo"])
    ]
    after = corrected(before, TINY, marked, [])
    for one in marked:
        assert after.breaks(unmark(one)) == TINY.breaks(one)
    others = sorted(set(words) - set(map(unmark, marked)))
    assert [word for word in others if after.breaks(word) != before.breaks(word)] == []
    check_dictionary(render_dic(after, (), TINY.alphabet), after, words)


def test_a_spelling_change_holds_beside_longer_words_that_lack_it(write, in_engines):
    language = replace(TINY, alphabet="aoszkt")
    patterns = PatternSet.of(["1ka", "1to", "1ta", "s8szo"], language.spelling_changes)
    path = write("any.dic", render_dic(patterns, (), language.alphabet))
    marked = ["ta-kos^s-zo", "tak-os-s-zokt", "takos-s-z-ook"]
    path.write_bytes(patched(path, Families(language, lemmas_of(language)), marked).data)
    assert in_engines(path, list(map(unmark, marked))) == [["ta-kosz-s-zo", *marked[1:]]] * 2


def test_a_nine_is_kept_only_beside_letters_that_real_words_have_there():
    words = ["".join(letters) for letters in product("aosz", repeat=7)]
    language = replace(TINY, alphabet="aoszbcdefgh")
    before = PatternSet.of(["s9sza"], language.spelling_changes)
    after = corrected(before, language, ["aos^szaoo"], words)
    assert [word for word in words if after.breaks(word) != before.breaks(word)] == []
    assert after.breaks("aosszaoo") == language.breaks("aos^szaoo")
    assert set("".join(after.digits)) == set(".aosz")


def _any_label(word, gap, rng):
    return rng.choice([NONE, BREAK, *[CHANGE] * 3 * bool(TINY.change_at(word, gap))])


def test_forms_are_told_from_words_that_only_begin_alike(language):
    stems = ["motor", "sátor", "kolomb"]
    known = [stem + ending for stem in stems for ending in ("", "ok", "ban")] + ["motorizál"]
    families = Families(language, lemmas_of(language, words=known))
    goals, strangers = families.goals({"motor": {2: None, 3: Break(3)}})
    assert (set(goals), strangers) == ({"motor", "motorok", "motorban"}, ["motorizál"])
    assert goals["motorok"].wanted == {2: None, 3: Break(3)}
    assert "kalitkában" in families.goals({"kalitka": {}})[0]
