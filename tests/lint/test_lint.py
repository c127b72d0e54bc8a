import random

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.lint.file_checks import DicLint
from patgen_nn.lint.findings import Fault
from patgen_nn.patterns import dic_text
from patgen_nn.pipeline.lint import lint

LONG = "% " + "x" * 97
# The kind, the file, the line, and whether --fix mends it.
HARMFUL = [
    (Fault.HEADER, "\ufeffUTF-8\nő1r\n", 1, True),
    (Fault.HEADER, "utf-8\nő1r\n", 1, True),
    (Fault.HEADER, "a1b\nő1r\n", 1, True),
    (Fault.HEADER, "KLINGON\na1b\n", 1, False),
    (Fault.ENCODING, "ISO8859-2\nő1r\n", 1, True),
    (Fault.ENCODING, b"UTF-8\na1b\n\xf51r\n", 3, False),
    (Fault.LINE_ENDS, "UTF-8\ra1b\rc1d\r", 1, True),
    (Fault.EMPTY, "UTF-8\n% nothing\n", 2, False),
    (Fault.LONG_LINE, f"UTF-8\nc1d\n{LONG}a1b\n", 3, True),
    (Fault.SPACES, "UTF-8\na1b c1d\n", 2, True),
    (Fault.SPACES, "UTF-8\nc1d\na1b % why\n", 3, True),
    (Fault.SPACES, "UTF-8\nc1d\n a1b\n", 3, True),
    (Fault.DIGITS, "UTF-8\na11bc\n", 2, False),
    (Fault.ESCAPE, "UTF-8\nc1d\n^^e91r\n", 3, True),
    (Fault.SPELLING, "UTF-8\nc1d\nA1B\n", 3, False),
    (Fault.SPELLING, "UTF-8\nc1d\ne\u03011r\n", 3, True),
    (Fault.REPLACEMENT, "UTF-8\nc1k/k=k\n", 2, True),
    (Fault.REPLACEMENT, "UTF-8\nc1k/kk,1,2\n", 2, False),
    (Fault.SHARED, "UTF-8\na1as7sz/sz=,3,1\n", 2, False),
    (Fault.TIE, "UTF-8\ns5s\ns5sz/sz=,1,1\n", 3, False),
    (Fault.SPAN, "UTF-8\nvis3sza/sz=sz,3,3\nvis7szaad/sz=sz,4,3\n", 3, False),
    (Fault.SPAN, "UTF-8\nvis3sz/sz=sz,3,3\ns7szaad/sz=sz,2,2\n", 3, False),
    (Fault.SPAN, "UTF-8\nvis7sz/sz=sz,3,3\nvis3szaad/sz=,3,1\n", 3, False),
    (Fault.DUPLICATE, "UTF-8\na1bc\nab1c\n", 3, False),
    (Fault.CLOSURE, "UTF-8\na1b\nxabc1\n", 3, True),
    (Fault.TWO_LEVELS, "UTF-8\nab2cd\nNEXTLEVEL\nb1c\n", 3, False),
]
HARMLESS = [
    (Fault.REPEAT, "a1b"),
    (Fault.LONG_COMMENT, f"{LONG} and more"),
    (Fault.HASH_COMMENT, "# a comment"),
    (Fault.DEAD, "\\patterns{"),
    (Fault.OUTER_DIGIT, "dd.1"),
    (Fault.IGNORED, "NOHYPHEN -"),
]


@pytest.mark.parametrize(("kind", "content", "line", "mends"), HARMFUL)
def test_each_harmful_kind_is_seen_in_a_real_engine(kind, content, line, mends, write, require):
    require("libhyphen")
    path = write("any.dic", content)
    original = path.read_bytes()
    group = lint(path).groups[0]
    assert (group.kind, group.findings[0].line) == (kind, line)
    assert group.witness.found != group.witness.other
    after = lint(path, fix=True)
    assert after.harmful != mends
    assert (after.backup if mends else path).read_bytes() == original


@pytest.mark.parametrize(("kind", "line"), HARMLESS)
def test_a_harmless_line_changes_no_break(kind, line, write, in_engines):
    words = ["aaabbb", "ccabdd", "ccdddd"]
    path = write("any.dic", f"UTF-8\na1b\n{line}\n")
    result = lint(path)
    assert [group.kind for group in result.groups] == [kind]
    assert not result.harmful
    assert in_engines(path, words) == in_engines(write("clean.dic", "UTF-8\na1b\n"), words)


def test_a_replacement_may_share_its_line_with_a_shorter_lines_break(write, in_engines):
    path = write("any.dic", "UTF-8\na1\nc7csa1/cs=,1,1\n")
    assert lint(path).groups == []
    assert in_engines(path, ["meccsata"]) == [["mecs-csa-ta"]] * 2


def test_every_kind_is_tested_here():
    assert {row[0] for row in HARMFUL + HARMLESS} | {Fault.TEX_DUPLICATE} == set(Fault)


def test_our_own_files_are_clean(release, cli):
    toy = release("1assza", "s8sze", "kis9sz")
    cli("fix", "--lang", toy, "kisz-sza", "okos-ott-hon")
    assert "clean" in cli("lint", shipped_dictionary(toy))


def test_the_released_file_is_clean():
    assert lint(shipped_dictionary("hu")).groups == []


def test_repairing_the_closure_makes_both_engines_agree(write, in_engines):
    path = write("hyph_cs.dic", stock_dictionary("cs").read_bytes())
    words = ["adamovi", "nejlepší", "republika", "společnost"]
    libhyphen, pyphen = in_engines(path, words)
    assert libhyphen != pyphen
    assert lint(path, fix=True).groups == []
    assert in_engines(path, words) == [pyphen] * 2


@pytest.mark.parametrize("lines", ["a1b\n.kaab1ba.", "s1t\nNEXTLEVEL\na1b\nxabc1"])
def test_what_may_hide_patterns_on_purpose_is_not_closed(lines, write):
    result = lint(write("any.dic", f"UTF-8\n{lines}\n"), fix=True)
    assert (result.groups[0].kind, result.repaired) == (Fault.CLOSURE, 0)


def test_a_witness_may_have_an_apostrophe(write, require):
    require("libhyphen")
    group = lint(write("any.dic", "UTF-8\nNEXTLEVEL\na1b\nl'abc1\n")).groups[0]
    assert "l'a-b" in group.witness.other and "l'ab" in group.witness.found


def test_tex_duplicates_are_merged(write, cli):
    path = write("hyph-xx.tex", "\\patterns{\na1bc x1y\nab1c\n}")
    assert "hyph-xx.tex:3: tex-duplicate" in cli("lint", path, status=1)
    cli("lint", "--fix", path)
    assert path.read_text().split() == ["\\patterns{", "a1b1c", "x1y", "}"]


def test_a_fault_has_its_own_exit_status(write, cli, tmp_path):
    assert "No such file" in cli("lint", tmp_path / "none.dic", status=2)
    assert "any.dic: not a text file" in cli("lint", write("any.dic", "UTF-8", "utf-16"), status=2)


def test_a_file_past_the_limits_is_refused(write, monkeypatch):
    with pytest.raises(InputError, match="limit of 5 MiB"):
        lint(write("large.dic", "UTF-8\n" + "a1\n" * (2 << 20)))
    monkeypatch.setattr(dic_text, "MAX_STATES", 4)
    assert lint(write("any.dic", "UTF-8\nab1c\nab1d\n")).groups == []
    with pytest.raises(InputError, match=r"any\.dic: .* limit of 4 ways"):
        lint(write("any.dic", "UTF-8\nab1c\nac1d\n"))


def test_random_files_give_findings_or_a_clean_error():
    rng, repaired = random.Random(0), 0
    parts = [*"aabs..1279/=,, \n\n\n%#őA\r", "NEXTLEVEL\n", "^^e9", ",1,1", "/z=,1,1\n", "x" * 60]
    for _ in range(3000):
        header = rng.choice(["UTF-8\n", "ISO8859-1\n", ""])
        data = (header + "".join(rng.choices(parts, k=rng.randint(0, 25)))).encode()
        try:
            after = DicLint(DicLint(data[: rng.randint(len(data) - 1, len(data))]).repaired())
        except InputError:
            continue
        repaired += 1
        assert [finding for finding in after.findings if finding.repairable] == [], data
    assert repaired > 2000
