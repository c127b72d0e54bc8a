import pytest

from patgen_nn.core.marks import unmark, without_lone_letters
from patgen_nn.labels.folder_sources import Folder, MorphologySource
from patgen_nn.labels.morphology import SYSTEM_FOLDER
from patgen_nn.labels.syllables import Syllabifier

HUNGARIAN = Folder.of("hu")
RULE = Syllabifier(HUNGARIAN.language)


@pytest.mark.parametrize(
    "marked",
    """
    fi-ók ost-rom ba-tyu ma-ha-ra-dzsa ar-chí-vum több-let sztrájk as^szon^nyal klassz-nak
    kulc^csal brid^dzsel ed^dzen gal^lyak hat^tyú roz^zsal meg^gyes
    """.split(),  # noqa: SIM905
)
def test_the_syllable_rule(marked):
    assert RULE.split(unmark(marked)) == marked


def test_no_letter_spans_a_seam_or_a_suffix_boundary():
    assert RULE.split("kisszoba", seams={3}) == "kis|szo-ba"
    assert RULE.inflect("köz", "község") == "köz-ség"
    assert RULE.inflect("ug-rik", "ugrásszerű") == "ug-rás-sze-rű"
    assert RULE.inflect("polc", "polchoz") == "polc-hoz"


@pytest.mark.parametrize(
    ("stem", "form"),
    [
        ("kos-suth", "kos-su-thot"),
        ("tóth", "tó-thék"),
        ("vas|út", "vas|u-tak"),
        ("mind|szen-ty", "mind|szen-ty-ék"),
    ],
)
def test_a_form_keeps_what_its_stem_knows(stem, form):
    assert RULE.inflect(stem, unmark(form), is_name=True) == form


@pytest.fixture(scope="module")
def morphology(require):
    require("hunspell-hu", found=(SYSTEM_FOLDER / "hu_HU.dic").exists())
    return MorphologySource(HUNGARIAN)


@pytest.mark.parametrize(
    "printed",
    [
        "cso-mag|au-to-ma-ta",  # a compound made at run time, which stock breaks wrongly
        "túl|iz-gat",
        "leg|el-ső",
        "rend|őr-nek",  # a seam from a hy: field
        "ön|ál-ló",  # a seam that only stock knows
        "gya-log|út",  # a listed stem, gyalog, with an ending is spelt the same
        "ido-már-rá",  # stock imagines a seam in this form, but not in its stem
        "fal|fe-lü-le-tet",  # Hunspell offers a choice inside a member
    ],
)
def test_the_joined_sources(morphology, printed):
    found = without_lone_letters(morphology.label(unmark(printed)).marked)
    assert found.replace("a-u", "au").replace("a~u", "au") == printed


def test_an_unknown_word_gets_no_label(morphology):
    assert morphology.label("blorkatáng") is None


def test_every_listed_piece_has_a_vowel():
    vowels = set(HUNGARIAN.language.vowels + "y")
    for stem in HUNGARIAN.stems().values():
        parts = stem.marked.replace("|", "-").replace("^", "-").split("-")
        assert len(parts) == 1 or all(vowels & set(part) for part in parts), stem.marked
