"""A toy language with a released dictionary, and ways to run commands and real engines."""

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.breaks import pieces
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine
from patgen_nn.export.release import release_dic
from patgen_nn.language.settings_file import named_language
from patgen_nn.patterns.dic_file import declared_encoding, read_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

SETTINGS = """
code = "xx"
name = "Toy"
locale = "xx-XX"
alphabet = "aábehiklmnorstző"
vowels = "aáeioő"
changes = { "s-szV" = "sz-szV" }
morphology = { hunspell = "", stock = "", stem_endings = { a = "á" } }
sources = { words = { "words.txt" = 1 } }
"""
STEMS = ["okosotthon", "balaton", "kolomb", "asztal", "motor", "sátor"]
WORDS = [stem + ending for stem in STEMS for ending in ("", "ok", "ban", "nak")]
WORDS += ["motoreszt", "asszon", "okos"]
SYLLABLES = [f"1{consonant}{vowel}" for consonant in "bhklmnrst" for vowel in "aáeioő"]


@pytest.fixture
def release(tmp_path):
    """Writes the toy language's released dictionary with some more patterns; gives its folder.

    With `seams` there is a second dictionary, of two levels.
    """
    folder = tmp_path / "toy"
    folder.mkdir()
    (folder / "language.toml").write_text(SETTINGS)
    (folder / "words.txt").write_text("\n".join(WORDS))

    def write(*more, seams=()):
        language = named_language(str(folder))
        patterns = PatternSet.of([*SYLLABLES, "1sz", *more], language.spelling_changes)
        (folder / "hyph_xx.dic").write_bytes(release_dic(patterns, language))
        if seams:
            both = TwoLevels(PatternSet.of(seams, (), 1, 1), patterns)
            (folder / "libreoffice").mkdir(exist_ok=True)
            (folder / "libreoffice/hyph_xx_XX.dic").write_bytes(release_dic(both, language))
        return str(folder)

    return write


@pytest.fixture
def toy(release):
    return release()


@pytest.fixture
def language(toy):
    return named_language(toy)


@pytest.fixture
def cli():
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def write(tmp_path):
    def file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return file


@pytest.fixture
def in_engines(require):
    """The words as libhyphen breaks them, and as Pyphen does."""
    require("libhyphen")

    def broken(path, words):
        margins = read_dic(path).margins
        engines = Libhyphen(path, *margins, declared_encoding(path)), PyphenEngine(path, *margins)
        return [["-".join(pieces(word, one.breaks(word))) for word in words] for one in engines]

    return broken
