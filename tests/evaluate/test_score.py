import json

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.marks import unmark
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.evaluate.score import score
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.pipeline.evaluate import evaluate

HUNGARIAN = Folder.of("hu").language


class Says:
    def __init__(self, marked):
        self.marked = marked

    def breaks(self, word):
        assert word == unmark(self.marked)
        return HUNGARIAN.breaks(self.marked)


@pytest.mark.parametrize(
    ("gold", "found", "wrong", "missed"),
    [
        ("al-ma", "al-ma", 0, 0),
        ("al-ma", "alma", 0, 1),
        ("a-la-pi", "ala-pi", 0, 0),  # outside the margins
        ("ba~u-xit", "ba-u-xit", 0, 0),
        ("ba~u-xit", "bau-xit", 0, 0),
        ("fel|a-dat", "fel-adat", 0, 0),
        ("fel|a-dat", "fel-a-dat", 0, 0),
        ("as^szo-nyok", "as-szo-nyok", 1, 1),
    ],
)
def test_breaks(gold, found, wrong, missed):
    result = score(Says(found), HUNGARIAN, [gold])
    assert (result.wrong_breaks, result.missed_breaks) == (wrong, missed)
    assert result.wrong_words == bool(wrong or missed)


@pytest.mark.parametrize(
    ("found", "wrong", "missed"),
    [("kis-szo-ba", 0, 0), ("kisszo-ba", 0, 1), ("kis^szoba", 1, 0), ("ki-s-szoba", 1, 0)],
)
def test_seams(found, wrong, missed):
    result = score(Says(found), HUNGARIAN, ["kis|szoba"])
    assert (result.seams, result.wrong_seams, result.missed_seams) == (1, wrong, missed)


def test_evaluate_puts_stock_beside_the_file(tmp_path):
    (tmp_path / "hyph_hu.dic").write_text("UTF-8\nl1m\n")
    (tmp_path / "gold.txt").write_text("al-ma\na{sz-sz}ony\n")
    files = [str(tmp_path / name) for name in ("hyph_hu.dic", "gold.txt")]
    result = json.loads(CliRunner().invoke(main, ["evaluate", "--json", *files]).stdout)
    assert (result["wrong_words"], result["stock"]["wrong_words"]) == (1, 0)
    assert "stock" in CliRunner().invoke(main, ["evaluate", *files]).stdout


@pytest.mark.parametrize(
    ("name", "lang", "stock"),
    [
        ("hyph_en.dic", None, "en_US"),
        ("any.dic", "en", "en_US"),
        ("hyph_en_GB.dic", None, "en_GB"),
        ("hyph_de.dic", None, "de_DE"),
        ("hyph_de-1996.dic", None, "de_DE"),
        ("hyph_de_CH.dic", None, "de_CH"),
        ("any.dic", None, None),
    ],
)
def test_stock_is_the_languages_own_locale(name, lang, stock, write):
    result = evaluate(write(name, "UTF-8\nl1m\n"), write("gold.txt", "al-ma\n"), lang)
    assert result.stock_name == stock


def test_each_file_is_scored_within_its_own_margins(write, cli):
    dic = write("hyph_en.dic", "UTF-8\nl1l\n")
    gold = write("gold.txt", "hal-lo\n")
    result = evaluate(dic, gold)
    assert (result.margins, result.stock_margins) == ((2, 2), (2, 3))
    assert (result.score.right_breaks, result.stock.missed_breaks) == (1, 0)
    heading, margins, *_ = cli("evaluate", dic, gold).splitlines()
    assert heading.endswith("stock en_US")
    assert margins.split() == ["margins", "2", "and", "2", "2", "and", "3"]
    narrow = evaluate(write("x.dic", "UTF-8\nLEFTHYPHENMIN 1\na1l\n"), write("x.txt", "a-lom\n"))
    assert (narrow.margins, narrow.score.right_breaks) == ((1, 2), 1)


def test_the_known_figures_of_stock(shared_data, require):
    require("libhyphen")
    stock = stock_dictionary("hu")
    prefixes = evaluate(stock, shared_data / "hu-prefixes" / "seams.txt").score
    assert (prefixes.wrong_seams, prefixes.missed_seams) == (21, 25)
    assert evaluate(stock, shared_data / "hu-dev" / "words.tsv").score.wrong_words == 21
