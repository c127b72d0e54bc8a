"""Two levels from a list with seams, as libhyphen reads them."""

import pytest

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import unmark
from patgen_nn.distil.two_levels import two_level_patterns
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.export.release import release_dic
from patgen_nn.language.settings import Language
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.induce import induce_dictionary
from tests.seamed_lists import with_seams

TOY = Language("xx", "Toy", "aeiklmnorst")
MARKED = with_seams(2500)


@pytest.fixture(autouse=True)
def _libhyphen(require):
    require("libhyphen")


def broken(engine, marked):
    return [hyphenated(unmark(word), engine.breaks(unmark(word))) for word in marked]


def plain(marked):
    return [word.replace("|", "-") for word in marked]


def test_induce_keeps_the_seams_in_two_more_files(write, cli, tmp_path):
    out, known, unseen = tmp_path / "out/hyph_xx.dic", MARKED[:2000], MARKED[2000:]
    induced = induce_dictionary(write("list.txt", "\n".join(known)), out)
    seams = induced.seams
    assert {"COMPOUNDLEFTHYPHENMIN 2", "COMPOUNDRIGHTHYPHENMIN 2", "NOHYPHEN -,–,',’"} < set(
        seams.dic.read_text().splitlines()
    )
    assert "NEXTLEVEL" not in out.read_text()
    assert broken(Libhyphen(seams.dic), MARKED) == broken(seams.patterns, MARKED)
    wrong = sum(map(str.__ne__, broken(seams.patterns, known), plain(known)))
    assert wrong == seams.wrong_words <= 0.01 * len(known)
    assert sum(map(str.__eq__, broken(seams.patterns, unseen), plain(unseen))) > 0.9 * len(unseen)

    only_seams = read_tex(seams.tex).patterns
    wanted = [word.replace("-", "").replace("|", "-") for word in known]
    assert sum(map(str.__eq__, broken(only_seams, known), wanted)) > 0.99 * len(known)

    cli("export", out.parent, "--out", tmp_path / "all")
    assert b"NEXTLEVEL" in next((tmp_path / "all/libreoffice").glob("*.dic")).read_bytes()
    assert (tmp_path / "all/tex/hyph-xx-x-seams.tex").read_bytes() == seams.tex.read_bytes()
    assert induce_dictionary(write("list.txt", "\n".join(plain(known))), out).seams is None
    assert not seams.dic.exists() and not seams.tex.exists()


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Ur<in-stinkt Mehr=wert==steu-er", "ur-in-stinkt mehr-wert-steu-er"),
        ("vas|út szem|üveg", "vas-út szem-üveg"),  # seams alone
        ("zo-mer|a-vond a|mo-ral", "zo-mer-avond amo-ral"),  # the margins hold beside a seam
        ("Ab<fa{ll/ll=l}a-ger Ab<fal-le Zu<fal-la-ge", "ab-fall-la-ger ab-fal-le zu-fal-la-ge"),
        ("Ab<a{ll/ll=l}a Zu<al-la Ub<al-la", "ab-all-la zu-al-la ub-al-la"),
    ],
)
def test_small_lists(listed, expected, write, cli, tmp_path):
    said = cli("induce", write("list.txt", listed.replace(" ", "\n")), "--out", tmp_path / "x.dic")
    assert "in two levels" in said and "words broken otherwise: 0" in said
    words = [word.replace("-", "").replace("lll", "ll") for word in expected.split()]
    assert broken(Libhyphen(tmp_path / "libreoffice/x_seams.dic"), words) == expected.split()


@pytest.mark.parametrize("margins", [(1, 1), (1, 2), (1, 3), (2, 3)])
def test_libhyphen_agrees_whatever_the_margins(margins):
    language = Language("xx", "Toy", TOY.alphabet, left_min=margins[0], right_min=margins[1])
    marked = ["a-la|to", "an|ta-le", "o-ti|a-ne", "a-nis|ol|ma", *MARKED[:200]]
    both = two_level_patterns(Corpus.from_marked(TOY.alphabet, marked), language)
    words = map(unmark, [*marked, *MARKED[200:600]])
    assert "libhyphen" in check_dictionary(release_dic(both, language), both, words)


def test_the_size_limit_is_kept_and_used():
    words = Corpus.from_marked(TOY.alphabet, MARKED)
    free = len(release_dic(two_level_patterns(words, TOY), TOY))
    both = two_level_patterns(words, TOY, free // 2)
    assert 0.3 * free < len(release_dic(both, TOY)) <= free // 2
    assert len(both.seams) and len(both.pieces)
