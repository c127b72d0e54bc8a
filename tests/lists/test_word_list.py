import bz2
import gzip
import lzma
import random
import unicodedata

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.lists.word_list import read_words

WORDS = ["alma", "kőműves", "szilva"]
CLEAN = "alma\nkőműves\nszilva\n"


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        path = tmp_path / "words.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_words(path, encoding)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.rstrip(),
        CLEAN.upper(),
        unicodedata.normalize("NFD", CLEAN),
        "# fruit, mostly\n" + CLEAN,
        '"alma"\n"kőműves"\n"szilva"\n',
    ],
)
def test_a_file_as_people_save_it(read, text):
    found = read(text)
    assert (found.words, found.counts, found.skipped) == (WORDS, [1, 1, 1], [])


@pytest.mark.parametrize("top", ["Word\n", "My Hungarian words\n", "A title\n\nword\n"])
def test_a_title_or_header_is_skipped_and_shown(read, top):
    found = read(top + CLEAN)
    assert found.words == WORDS
    assert [one.text for one in found.skipped] == [t for t in top.lower().split("\n") if t]


@pytest.mark.parametrize("row", ["{}\t{}", "{},{}", "{}; {}", "{} {}", "{1:7} {0}", '"{}","{:,}"'])
@pytest.mark.parametrize("header", ["", "szó\tgyakoriság\n"])
def test_counts(read, row, header):
    found = read(header + "".join(map(f"{row}\n".format, WORDS, [12000, 3, 0])))
    assert (found.words, found.counts) == (WORDS, [12000, 3, 0])


@pytest.mark.parametrize("top", ["sep=,\n", "```\n", "group,details\n"])
def test_a_spreadsheets_trimmings_are_no_words(read, top):
    found = read(top + "word,count\nalma,2\nkőműves,3\nszilva,4\nTotal,9\n")
    assert (found.words, len(found.skipped)) == (WORDS, 3)
    assert read("alma,2\nszilva,4\ntotal,3\n").words[-1] == "total"


@pytest.mark.parametrize("row", ["{},{:.1E}", "{};{:,}.00"])
def test_counts_as_a_spreadsheet_shows_them(read, row):
    assert read("".join(map(f"{row}\n".format, WORDS, [12000, 3, 0]))).counts == [12000, 3, 0]


def test_other_encodings(read):
    assert read(CLEAN, "iso-8859-2").words == read(CLEAN, "utf-16").words == WORDS


@pytest.mark.parametrize(("ending", "module"), [("xz", lzma), ("gz", gzip), ("bz2", bz2)])
def test_a_packed_list_is_read_whole_or_not_at_all(tmp_path, ending, module):
    path, packed = tmp_path / f"words.{ending}", module.compress(CLEAN.encode())
    path.write_bytes(packed)
    assert read_words(path).words == WORDS
    for damaged in packed[:-9], packed[:20] + bytes(9) + packed[29:], CLEAN.encode():
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=f"words.{ending}: "):
            read_words(path)


def test_what_is_no_word_is_counted(read):
    found = read(f"alma\n3d\nkét szó\n{'a' * 201}\n42\nparal·lel\n")
    assert found.words == ["alma", "paral·lel"]
    assert [one.line for one in found.skipped] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "words.txt: no words"),
        ("\n \n", "words.txt: no words"),
        ("12\n", "no words; line 1: '12'"),
        (CLEAN.encode("iso-8859-2"), "words.txt:2: not utf-8 text.*--encoding"),
        (b"PK\3\4\x14\0\xff", "words.txt: a spreadsheet.*save it as text or CSV"),
        ("alma\t3\nkörte\t0.25\n", "words.txt:2: '0.25' is not a count"),
        ("alma\n" + "a" * 10_001, "words.txt:2: longer than 10,000 characters"),
    ],
)
def test_faults_name_file_line_and_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_random_text_gives_words_or_a_clean_error(read):
    rng, read_some = random.Random(0), 0
    pieces = ["alma", "Ő", "word", "12", "1e9", "²", "\u0301", *'\n\n\n\t;,."# -\0\x0c\ufeff']
    for _ in range(1500):
        try:
            found = read("".join(rng.choices(pieces, k=rng.randint(1, 12))))
        except InputError:
            continue
        read_some += 1
        assert len(found.words) == len(found.counts)
        assert all(word and word == word.lower().strip() for word in found.words)
    assert read_some > 100
