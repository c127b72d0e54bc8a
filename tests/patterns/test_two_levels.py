"""Files of two levels break in libhyphen as their patterns mean."""

import random
import zipfile

import pytest

from patgen_nn.core.breaks import hyphenated
from patgen_nn.correct.impose import corrected
from patgen_nn.evaluate.engine_check import JOINT, broken_in_luatex, check_dictionary
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.export.luatex import shipped, two_level_data
from patgen_nn.export.release import publish, release_dic
from patgen_nn.patterns.dic_file import parse_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels
from tests.toy_release import SYLLABLES, WORDS


def toy_levels(language, *seams):
    pieces = PatternSet.of([*SYLLABLES, "1sz"], language.spelling_changes)
    return TwoLevels(PatternSet.of(seams, (), 1, 1), pieces)


@pytest.mark.parametrize("seed", range(4))
def test_random_levels_break_alike_in_libhyphen(seed, language, require):
    require("libhyphen")
    rng = random.Random(seed)

    def text(least, most):
        return "".join(rng.choices(["a", "ő", "s", "z", "t", "ssz"], k=rng.randint(least, most)))

    def patterns(count, digits):
        for letters in (text(2, 4) for _ in range(count)):
            gap = rng.randint(0, len(letters))
            pattern = f"{letters[:gap]}{rng.choice(digits)}{letters[gap:]}"
            yield "." * (rng.random() < 0.2) + pattern + "." * (rng.random() < 0.2)

    pieces = PatternSet.of(patterns(80, "123456"), language.spelling_changes)
    both = TwoLevels(PatternSet.of(patterns(60, "1234567"), (), 1, 1), pieces)
    words = [text(2, 12) for _ in range(3000)]
    assert check_dictionary(release_dic(both, language), both, words) == ("patgen-nn", "libhyphen")
    require("luatex")
    data = two_level_data(parse_dic(release_dic(both, language).decode()))
    addon = {"patgen-nn.lua": shipped("addon.lua"), "patterns.dat": data}
    assert broken_in_luatex(addon, (2, 2), words) == [
        hyphenated(word, both.breaks(word), JOINT) for word in words
    ]


@pytest.mark.parametrize(
    ("word", "broken"),
    [
        ("okosotthon=balaton", "okos-ott-hon=ba-la-ton"),
        ("balaton=okosotthon", "ba-la-ton=okos-ott-hon"),
    ],
)
@pytest.mark.parametrize("mark", "-–'’")
def test_each_part_beside_a_mark_is_a_word(word, broken, mark, language, write, require):
    require("libhyphen")
    engine = Libhyphen(write("two.dic", release_dic(toy_levels(language, ".okos1o"), language)))
    word = word.replace("=", mark)
    assert hyphenated(word, engine.breaks(word)) == broken.replace("=", mark)


def test_a_seam_that_a_words_edge_forbids_is_not_cut_beside_a_hyphen(language, write, require):
    require("libhyphen")
    both = toy_levels(language, "t1o", ".mot2o", "t2on.")
    engine = Libhyphen(write("two.dic", release_dic(both, language)))
    assert hyphenated("balaton-motor", engine.breaks("balaton-motor"), "=") == "ba=la=ton-mo=tor"


def test_only_libreoffice_gets_the_two_levels(language, tmp_path):
    both = toy_levels(language, "s1ott")
    publish(both.pieces, language, tmp_path, WORDS, two_levels=both)
    second = release_dic(both, language)
    assert (tmp_path / "libreoffice/hyph_xx_XX.dic").read_bytes() == second
    assert zipfile.ZipFile(tmp_path / "libreoffice/hyph-xx.oxt").read("hyph_xx_XX.dic") == second
    assert (tmp_path / "hyph_xx.dic").read_bytes() == release_dic(both.pieces, language)


def test_a_correction_overrides_a_false_seam(language):
    both = corrected(toy_levels(language, "t1on"), language, ["ba-la-ton"], WORDS)
    broken = [hyphenated(word, both.breaks(word)) for word in ("balaton", "balatonok", "beton")]
    assert broken == ["ba-la-ton", "ba-la-to-nok", "bet-on"]
