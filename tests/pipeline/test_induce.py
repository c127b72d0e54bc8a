"""The induce command, from a list to a file that the real engines read."""

import random
import subprocess
import sys
from itertools import product

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.breaks import pieces
from patgen_nn.core.files import write_files
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import PROFILES, Profile
from patgen_nn.induction.search import LONGEST, search_profile
from patgen_nn.labels.held_out import is_held_out
from patgen_nn.language.folders import SIGNATURE
from patgen_nn.language.settings import Language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.dic_file import parse_dic, read_dic, render_dic
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.induce import induce_dictionary
from patgen_nn.pipeline.lint import lint

# Of each language: a list in one of the notations, and words that it does not hold.
CHANGES = {
    "swedish": (
        "tillåta\ttill-lå-ta\ntillåten\ttill-lå-ten\nnattåg\tnatt-tåg\n"
        "alla\tal-la\nvilla\tvil-la\nstilla\tstil-la\nhatten\that-ten\n",
        {"tillåta": "till-lå-ta", "tillåtas": "till-lå-tas", "villan": "vil-lan"},
    ),
    "german": (
        "Zu{ck/k-k}er\nBä{ck/k-k}er\nE{ck/k-k}e\nba{ck/k-k}en\nDe{ck/k-k}el\nSa{ck/k-k}es\n"
        "Rück-weg\nStück\nDruck-sa-che\n",
        {"zucker": "zuk-ker", "wecker": "wek-ker", "rückweg": "rück-weg"},
    ),
    "catalan": (
        "paral·lel;pa-ral-lel\ncol·legi;col-le-gi\nnovel·la;no-vel-la\nil·lusió;il-lu-sió\n"
        "cel·la;cel-la\npalla;pa-lla\n",
        {"paral·lel": "pa-ral-lel", "til·la": "til-la", "palla": "pa-lla"},
    ),
    "dutch": (
        "omaatje,oma-tje\nopaatje,opa-tje\nlaatje,la-tje\nmaatje,maat-je\nplaatje,plaat-je\n",
        {"omaatje": "oma-tje", "omaatjes": "oma-tjes", "maatje": "maat-je"},
    ),
}


def induce(folder, text, *options):
    (folder / "list.txt").write_text(text, "utf-8")
    arguments = ["induce", str(folder / "list.txt"), "--out", str(folder / "x.dic"), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def broken(engine, word):
    return "-".join(pieces(word, engine.breaks(word)))


def compounds(count):
    """Words whose breaks follow their parts, so that a rule of thumb is often wrong."""
    rng = random.Random(0)
    parts = ["".join(rng.choices("aaeeioklmnrst", k=rng.randint(2, 5))) for _ in range(300)]
    return "".join("-".join(rng.choices(parts, k=3)) + "\n" for _ in range(count))


@pytest.mark.parametrize("engine", [Libhyphen, PyphenEngine])
@pytest.mark.parametrize("name", CHANGES)
def test_spelling_changes_come_from_the_list_alone(name, engine, tmp_path, require):
    if engine is Libhyphen:
        require("libhyphen")
    text, expected = CHANGES[name]
    assert "broken otherwise by the patterns: 0" in induce(tmp_path, text).stdout
    loaded = engine(tmp_path / "x.dic")
    assert {word: broken(loaded, word) for word in expected} == expected


@pytest.mark.parametrize(
    ("listed", "alphabet"), [("'", None), ("ʼ", None), ("’", ""), ("’", "'"), ("'", "ʼ")]
)
def test_breaks_near_an_apostrophe_hold_for_each_form_of_it(listed, alphabet, write, require):
    require("libhyphen")
    words = ["обо-в'я-зок", "комп'ю-тер", "об'-єкт"]
    letters = "".join(sorted(set("".join(words)) - set("-'")))
    language = None if alphabet is None else Language("uk", "Ukrainian", letters + alphabet)
    path = write("list.txt", "\n".join(words).replace("'", listed))
    induced = induce_dictionary(path, dic := path.with_name("x.dic"), language=language)
    assert (induced.words, induced.wrong_words, induced.notes) == (3, 0, [])
    assert not lint(dic).groups
    for engine, form in product([Libhyphen(dic), PyphenEngine(dic), read_dic(dic)], "'’ʼ"):
        wanted = [word.replace("'", form) for word in words]
        assert [broken(engine, word.replace("-", "")) for word in wanted] == wanted
        assert [spot.at for spot in engine.breaks("тер-тер")] == []


def test_an_apostrophe_that_no_break_comes_near_cuts_the_word(tmp_path, require):
    require("libhyphen")
    result = induce(tmp_path, compounds(1500) + "fo-to's\npres-qu’île\nd'au-to\nra-di-o's\n")
    assert "Skipped" not in result.stderr
    assert "NEXTLEVEL" not in (tmp_path / "x.dic").read_text()
    wanted = ["fo-to’s", "pres-qu'île", "l'au-to", "ra-dio's"]
    loaded = Libhyphen(tmp_path / "x.dic")
    assert [broken(loaded, word.replace("-", "")) for word in wanted] == wanted


def test_tex_keeps_a_pattern_of_the_apostrophe_alone_where_that_is_a_letter():
    def exported(*patterns):
        dictionary = parse_dic(render_dic(PatternSet.of(patterns), [SIGNATURE]).decode())
        return ExportablePatterns.of_dictionary(dictionary).of_letters()[0].written

    assert exported("2'", "1v'", "a1") == ["2'", "a1", "1v'"]
    assert exported("a1") == ["a1"]


def test_a_break_lost_at_an_apostrophe_is_counted(tmp_path):
    filler = "".join(f"{a}{b}-{c}a\n" for a, b, c in product("bcfghjklmnp", repeat=3))
    assert "broken otherwise by the patterns: 1\n" in induce(tmp_path, filler + "ra-di-o's").stdout


def test_the_size_limit_is_kept_and_used(tmp_path):
    induce(tmp_path, compounds(3000))
    assert (tmp_path / "x.dic").stat().st_size > 5000
    induce(tmp_path, compounds(3000), "--max-size", "3")
    assert 2400 < (tmp_path / "x.dic").stat().st_size <= 3000


def test_a_profile_margins_and_notes(tmp_path):
    result = induce(tmp_path, "a-lom\na-pa\n3d\n", "--profile", "2 2 1 1 1", "--margins", "1", "2")
    assert broken(PyphenEngine(tmp_path / "x.dic", 1, 2), "alom") == "a-lom"
    assert "LEFTHYPHENMIN 1" in (tmp_path / "x.dic").read_text()
    assert "line 3: '3d'" in result.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", [], "list.txt: no words"),
        ("alma\na-pa\n", [], "no word has a break inside the margins"),
        ("al-ma", ["--profile", "best"], "unknown profile 'best'; use base"),
        ("al-ma", ["--profile", "1 16 1 1 1"], "level 1 of the profile is out of range"),
        ("al-ma", ["--profile", "1 3 1 1 " + "9" * 30], "has a number above"),
        ("al-ma", ["--lang", "nowhere"], "unknown language 'nowhere'"),
    ],
)
def test_a_fault_is_one_line_and_leaves_the_output(text, options, message, tmp_path):
    write_files({tmp_path / "x.dic": b"earlier"})
    result = induce(tmp_path, text, *options)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
    assert (tmp_path / "x.dic").read_text() == "earlier"


def test_no_tensorflow_is_loaded():
    code = "import sys, patgen_nn.commands.make.induce, patgen_nn.pipeline.induce"
    code += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numba" in loaded
    assert not {"tensorflow", "keras"} & set(loaded)


def errors(listed, profile_of):
    """On the held-out words: those that are wrong, wrong breaks and missed breaks."""
    corpus, language = listed.corpus(), listed.language
    held_out = corpus.lengths < 0
    held_out[:] = list(map(is_held_out, corpus.words()))
    known, unseen = corpus.select(~held_out), corpus.select(held_out)
    patterns = Inducer(known, language, LONGEST).induce(profile_of(known, language))
    found = apply_patterns(patterns, unseen).labels
    wanted = unseen.labels * unseen.inside_margins(2, 2)
    return unseen.any_in_word(found != wanted).sum(), (found > wanted).sum(), (found < wanted).sum()


def test_the_search_is_seeded_and_follows_the_cost_of_a_wrong_break(tmp_path):
    (tmp_path / "list.txt").write_text(compounds(3000))
    listed = read_hyphenated(tmp_path / "list.txt")
    assert len({search_profile(listed.corpus(), listed.language, seed=3) for _ in range(2)}) == 1
    _, wrong, missed = errors(listed, search_profile)
    _, fewer, more = errors(listed, lambda *given: search_profile(*given, wrong_cost=20))
    assert fewer < wrong
    assert more > missed


def test_the_search_beats_patgens_profiles_on_unseen_words(shared_data):
    listed = read_hyphenated(shared_data / "de/words.wlh")
    best = min(errors(listed, lambda *_, name=name: Profile.parse(name))[0] for name in PROFILES)
    assert errors(listed, search_profile)[0] < best


def test_inferred_changes_never_clash_in_the_file(tmp_path):
    """The shortest contexts here, ``ff-fer`` and ``f-affer`` say, would end on one letter."""
    rng = random.Random(3)
    joints = ["{ff/ff-f}", "{ll/ll-l}", "e{ë/-e}", "f-f", "l-l", "-k"]
    endings = [joint + rest for joint in joints for rest in ("a", "e", "er")]
    text = "".join("ta" + "".join(rng.choices(endings, k=2)) + "\n" for _ in range(80))
    result = induce(tmp_path, text)
    assert result.exit_code == 0, result.stderr
    assert "Spelling changes" in result.stdout
