"""The .dic and TeX readers: files as people save them, limits, and seeded fuzzing."""

import random
import unicodedata

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.patterns import dic_file as dic
from patgen_nn.patterns import tex_file as tex
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.pipeline.export import export
from patgen_nn.pipeline.hyphenate import Hyphenator

CLEAN = {
    "hyph_hu.dic": "UTF-8\nLEFTHYPHENMIN 2\nRIGHTHYPHENMIN 3\n% szabály\nő1m\nű1v\nl1m\n",
    "hyph-hu.tex": "% szabály\n\\righthyphenmin=3\n\\patterns{\nő1m ű1v\nl1m\n}\n",
    "hyph-hu.pat.txt": "ő1m\nű1v\n2l2m\n",
}
SAVED = {
    "as it is": str,
    "byte order mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: " " + text.replace("\n", "\n  "),
    "no last line feed": str.rstrip,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "capitals": lambda text: "\n".join(x if "\\" in x else x.upper() for x in text.split("\n")),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_a_file_as_people_save_it(name, way, tmp_path):
    (tmp_path / name).write_bytes(SAVED[way](CLEAN[name]).encode())
    hyphenator = Hyphenator(dic=tmp_path / name)
    assert [hyphenator.word(word) for word in ("kőműves", "alma")] == ["kő-mű-ves", "alma"]


def test_a_dic_is_read_in_the_encoding_that_it_declares(tmp_path):
    (tmp_path / "a.dic").write_bytes("ISO8859-2\nő1m\n".encode("iso8859-2"))
    assert Hyphenator(dic=tmp_path / "a.dic").word("kőmű") == "kő-mű"


def test_tex_in_another_encoding_needs_it_named(tmp_path):
    (tmp_path / "a.tex").write_bytes("\\patterns{\nő1m}".encode("iso8859-2"))
    with pytest.raises(InputError, match=r"a\.tex:2: .*--encoding"):
        tex.read_tex(tmp_path / "a.tex")
    assert list(tex.read_tex(tmp_path / "a.tex", "iso8859-2").patterns) == ["ő1m"]


def test_tex_header_input_carets_and_exceptions(tmp_path):
    (tmp_path / "hyph-no.tex").write_text("\\patterns{^^e51b % c1d\n a1b 2a2b}")
    header = (
        "% hyphenmins:\n%  generation:\n%   left: 4\n%  typesetting:\n%   left: 1\n%   right: 3"
    )
    (tmp_path / "a.tex").write_text(header + "\n\\input hyph-no.tex\n\\hyphenation{Ka-bát}")
    found = tex.read_tex(tmp_path / "a.tex")
    assert (list(found.patterns), found.exceptions) == (["2a2b", "å1b"], ("ka-bát",))
    assert (found.patterns.left_min, found.patterns.right_min) == (1, 3)
    assert Hyphenator(dic=tmp_path / "a.tex").word("kabát") == "ka-bát"


def test_a_pattern_list_brings_its_exceptions(tmp_path):
    (tmp_path / "a.pat.txt").write_text("1b\n")
    (tmp_path / "a.hyp.txt").write_text("bab-ab\n")
    hyphenator = Hyphenator(dic=tmp_path / "a.pat.txt")
    assert [hyphenator.word("babab"), hyphenator.word("babak")] == ["bab-ab", "ba-bak"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.dic", b"", r"a\.dic:1: .*starts with its encoding"),
        ("a.dic", b"My patterns\nUTF-8\na1b\n", r"a\.dic:1: .*not 'My patterns'"),
        ("a.dic", b"3\nalma/A\nkorte\n", r"a\.dic:1: .*not '3'"),
        ("a.dic", "UTF-8\na1b\n".encode("utf-16"), r"a\.dic:1: "),
        ("a.dic", b"unicode_escape\n\\ud8001\n", r"a\.dic:1: "),
        ("a.dic", b"UTF-8\na1b\n\xf51m\n", r"a\.dic:3: not utf-8"),
        ("a.dic", b"UTF-8\nLEFTHYPHENMIN 2\nalma\n", "holds no patterns"),
        ("a.dic", b"UTF-8\na1b\n" + b"a1b " * 300, r"a\.dic:3: longer than 1,000"),
        ("a.tex", b"alma\nkorte\n", "holds no patterns"),
        ("a.tex", b"%\n\\patterns{a1b\n", r"a\.tex:2: .*never closed"),
        ("a.tex", b'\\patterns{a1b\n\\"a1b}', r"a\.tex:2: .*macros are not expanded"),
        ("a.tex", b"Patterns of 2024\na1b", r"a\.tex:1: '2024' is not a pattern"),
        ("a.tex", b"a1b\n\n" + b"a1" * 201, r"a\.tex:3: .* is not a pattern"),
        ("a.tex", b"\\input hyph-xx \\hyphenation{a-b}", r"hyph-xx\.tex: No such file"),
    ],
)
def test_errors_name_file_line_and_cause(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_dictionary(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "line", "count"),
    [
        ("a.dic", b"%" * 63 + b"\n", dic.MAX_DIC_BYTES // 64),
        ("a.dic", b"a1\n", dic.MAX_LINES),
        ("a.tex", b"%" * 63 + b"\n", tex.MAX_TEX_BYTES // 64),
        ("a.tex", b"a1 ", tex.MAX_PATTERNS + 1),
    ],
)
def test_files_past_the_limits_are_refused(name, line, count, tmp_path):
    (tmp_path / name).write_bytes(b"UTF-8\n" * (name == "a.dic") + line * count + b"\n")
    with pytest.raises(InputError, match="the limit of"):
        load_dictionary(tmp_path / name)


def test_patterns_too_many_to_convert_are_refused(tmp_path, monkeypatch):
    (tmp_path / "hyph_hu.dic").write_text("UTF-8\nabc1d\nb1c\n")
    for limit in ("closure.MAX_STATES", "exportable.MAX_PATTERNS"):
        with monkeypatch.context() as patch, pytest.raises(InputError, match="the limit of 1 "):
            patch.setattr(f"patgen_nn.patterns.{limit}", 1)
            export(tmp_path / "hyph_hu.dic", tmp_path / "out")
    assert not (tmp_path / "out").exists()


SEEDS = {
    "hyph_hu.dic": "UTF-8\nLEFTHYPHENMIN 1\nNOHYPHEN -,'\n1-1\nf1f/ff=f,1,2\nNEXTLEVEL\n"
    "% ő\n.a1s\ns7sz/sz=,1,1\nc1k/k=k\n1ny.\nő1\n",
    "hyph-hu.tex": "% left: 2\n\\patterns{.a1s ^^e11 s2sz\n1ny. ő1}\\hyphenation{asz-szony}\n",
}
SCRAPS = [*"0179./=,-'%#{}\\^ \t\n\r\0\x85aszőİ²٣\u0301\ufeff\U0001d11e", "999", "NEXTLEVEL\n"]
SCRAPS += ["\\patterns{", "^^^^d800", "^^^^0020", "/=,0,0", "/=,99,99", "RIGHTHYPHENMIN 99"]


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files_give_a_result_or_a_clean_error(name, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    rng, path, outcomes = random.Random(0), tmp_path / name, []
    for _ in range(300):
        data = bytearray(SEEDS[name].encode())
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(data))
            data[start : start + rng.randint(0, 3)] = rng.choice(SCRAPS).encode()
        path.write_bytes(data)
        try:
            hyphenator = Hyphenator(dic=path)
            for word in ("asszony", "schiffahrt", "zucker-ő'1ny", "a"):
                assert hyphenator.text(word).replace("\xad", "") == word
                hyphenator.word(word)
            export(path, tmp_path / "out")
            outcomes.append("read")
        except InputError as error:
            assert "\n" not in str(error)
            outcomes.append("refused")
    assert min(outcomes.count("read"), outcomes.count("refused")) > 15
