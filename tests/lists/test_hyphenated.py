import bz2
import random
import unicodedata
from itertools import product

import pytest

from patgen_nn.core.breaks import pieces
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.language.settings import Language
from patgen_nn.lists.bulk import tidy_columns
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.word_list import read_words

CLEAN = "al-ma\nkő-mű-ves\nfa\nszil-va\n"
MARKED = CLEAN.split()
HUNGARIAN = Language("hu", "Hungarian", "aefiklmnosvyzőű", "aeioőű", changes={"s-sz": "sz-sz"})
GERMAN = Language("de", "German", "abcdefghijklmnopqrstuvwxyzö", changes={"c-k": "k-k"})
TRENNMUSTER = """\
# Wortliste
Abfallager;-2-;Ab<fa{ll/ll=l}a-ger;-4-
abgelöste;-2-;ab<ge<lö-ste;ab<ge<lös-te
Alphorntrio;Alp=horn==trio # a remark
Analphabet;An<al-...pha-bet
Erbrecht;Er[b=/<b]recht
freundlich;freund>lich
Strasse;-2-;-3-;-4-;-5-;Stra-sse;Stras-se;Stras-se
Abstoss;-2-;-3-;-4-;Ab·stoss
Zucker;-2-;Zu{ck/k-k}er;Zu-cker
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_hyphenated(tmp_path / name, **options)

    return read


def broken(listed):
    """Every word as it is spelt at all of its sure breaks."""
    return ["-".join(pieces(unmark(word), listed.language.breaks(word))) for word in listed.marked]


@pytest.mark.parametrize("language", [None, HUNGARIAN])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        *(CLEAN.replace("-", sign) for sign in "=·‧•\xad‐"),
        *(CLEAN.replace("-", sign).replace("\n", "\t1\n") for sign in "=·\xad"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "  \n\n"),
        CLEAN.upper(),
        unicodedata.normalize("NFD", CLEAN),
        "# a comment\n" + CLEAN,
        *("".join(f"{unmark(word)}{sep}{word}\n" for word in MARKED) for sep in "\t;,"),
        "".join(f"{word},{unmark(word)}\n" for word in MARKED),
    ],
)
def test_a_list_as_people_save_it(read, text, language):
    listed = read(text, language=language)
    assert (listed.marked, listed.weights, listed.notes()) == (MARKED, [1] * 4, [])


@pytest.mark.parametrize(
    "top", ["Hyphenation\n", "Hyphenated words of mine\n", "word;hyphenation\n"]
)
def test_a_title_or_header_is_skipped_and_shown(read, top):
    listed = read(top + CLEAN)
    assert listed.marked == MARKED
    assert listed.notes()[0] == "Skipped lines: 1"


@pytest.mark.parametrize(
    "text",
    [
        *(f"al-ma{s}1\nkő-mű-ves{s}7\nfa{s}7\nszil-va{s}2\n" for s in ["\t", ",", ";", " "]),
        "al-ma\n7kő-mű-ves\nfa\n2\nszil-va\n",  # as patgen has them
    ],
)
def test_weights(read, text):
    listed = read(text)
    assert (listed.marked, listed.weights) == (MARKED, [1, 7, 7, 2])
    corpus = listed.corpus()
    assert corpus.weights[corpus.labels > 0].tolist() == [1, 7, 7, 2]


def test_columns_in_either_order_under_a_header_of_two_rows(read):
    listed = read("Mine,checked,\nhyphenation,word,count\nal-ma,alma,3\nasz-szony,asszony,5\n")
    assert (listed.marked, listed.weights) == (["al-ma", "as^szony"], [3, 5])
    assert [one.cause for one in listed.skipped] == ["a header"] * 2


def test_a_second_column_of_kinds_is_no_spelling(read):
    listed = read("ne-ve\tname\nal-ma\tnoun\n")
    assert (listed.marked, listed.kinds) == (["ne-ve", "al-ma"], ["name", "noun"])


def test_a_word_with_a_digit_is_no_weight(read):
    listed = read("3d\n" + CLEAN)
    assert (listed.marked, listed.weights, len(listed.skipped)) == (MARKED, [1] * 4, 1)


def test_seams_doubts_and_real_hyphens(read):
    assert read("vas|u-tas\nba~u-xit\nfa=ház\n").marked == ["vas|u-tas", "ba~u-xit", "fa|ház"]
    listed = read("al·ma\ne-mai·lez\nkör·te\n")
    assert (listed.marked, listed.skipped[0].line) == (["al-ma", "kör-te"], 2)


def test_words_are_learnt_as_the_pieces_beside_an_apostrophe(read):
    listed = read("ac-cu's\t3\nd’au-to\t2\nau-to's\t1\n'kof-schip\t1\nzu{ck/k-k}er's\t1\nd\t5\n")
    assert listed.marked[:4] == ["ac-cu's", "d'au-to", "au-to's", "'kof-schip"]
    pieces = listed.corpus()
    assert pieces.marked() == ["d", "ac-cu", "s", "au-to", "kof-schip", "zuc^ker"]
    assert pieces.weights[pieces.starts[1:]].tolist() == [5, 3, 3, 2, 1, 1]
    assert pieces.alphabet == listed.language.alphabet
    assert "zuk-ker's" in broken(listed)


def test_an_apostrophe_is_a_letter_where_breaks_come_near_it(read):
    listed = read("обо-в'я-зок\nобо-в’я-зок\nкомп’ю-тер\n'\n")
    assert listed.corpus().marked() == listed.marked == ["обо-в'я-зок", "комп'ю-тер"]
    assert (listed.weights, len(listed.skipped)) == ([2, 1], 1)
    assert "'" in listed.language.alphabet


def test_repeats_add_up_and_conflicts_become_doubts(read):
    listed = read("al-ma\t2\nme-gint\t1\nal-ma\t3\nmeg-int\t1\n")
    assert (listed.marked, listed.weights) == (["al-ma", "me~g~int"], [5, 2])
    assert listed.notes() == [
        "Conflicting repeats: 1",
        "  line 4: 'meg-int': differs from 'me-gint'",
    ]


def test_unusable_lines_are_counted(read):
    bad = ["-alma", "al--ma", "al-ma2", "a" * 201, "kör-te", "kassa\tka-xyzwq-a", "ka{ll/l-ll}a"]
    listed = read("\n".join(["fa", *bad]), language=HUNGARIAN)
    assert listed.marked == ["fa"]
    assert [one.line for one in listed.skipped] == list(range(2, 9))


@pytest.mark.parametrize("entry", ["asszony\tasz-szony", "a{ssz/sz-sz}ony", "a{sz-sz}ony"])
@pytest.mark.parametrize("language", [None, HUNGARIAN])
def test_spelling_changes(read, entry, language):
    listed = read(entry, language=language)
    assert (listed.marked, broken(listed)) == (["as^szony"], ["asz-szony"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "list.txt: no words"),
        ("al--ma", "no words; line 1"),
        (CLEAN.encode("iso-8859-2"), "list.txt:2: not utf-8 text.*--encoding"),
        ("al-ma\t100000001", "list.txt:1: the weight 100,000,001 is above the limit"),
        ("fa\nas^szony", r"list.txt:2: \^ needs the language's changes"),
        ("fa\nzu{k-x}er", "list.txt:2: {k-x} is no known change"),
        ("fa\n" * 5000 + "a-" * 5001 + "\nfa", "list.txt:5001: longer than 10,000 characters"),
        ("\n".join(map(chr, range(0x4E00, 0x5000))), "list.txt:251: more than the limit of 250"),
    ],
)
def test_faults_name_file_line_and_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_trennmuster(read):
    listed = read(TRENNMUSTER)
    assert listed.marked == [
        *("ab|ge|lös-te", "alp|horn|trio", "an|alpha-bet", "er~b~recht", "freund|lich"),
        *("stras-se", "ab-stoss", "zu-cker"),
    ]
    assert [str(one) for one in listed.skipped] == [
        "line 2: 'abfallager': not in the reformed spelling"
    ]
    old = set(broken(read(TRENNMUSTER, spelling="traditional")))
    assert {"ab-fall-la-ger", "ab-ge-lö-ste", "stra-sse", "zuk-ker"} < old
    assert {"zuk-ker", "stras-se"} < set(broken(read(TRENNMUSTER, spelling="swiss")))


@pytest.mark.parametrize("first_column", [False, True])
def test_trennmusters_seams(read, first_column):
    words = ["Ur<in-stinkt", "Mehr=wert==steu-er", "Frei>heit", "Som-mer=a·bend", "An<al-.pha-bet"]
    lines = [f"{''.join(filter(str.isalpha, word))};" * first_column + word for word in words]
    listed = read("\n".join(lines))
    assert listed.marked == [
        *("ur|in-stinkt", "mehr|wert|steu-er", "frei|heit", "som-mer|abend", "an|alpha-bet")
    ]
    assert read("Mehr=wert==steuer\nHaus=tür\n").marked == ["mehr|wert|steuer", "haus|tür"]


@pytest.mark.parametrize(
    "slip",
    [
        "Radiotherapeutikum;Ra-dio-the-ra-peu-ti-kaum",
        "Radiotherapeutikum,Ra-dio-the-ra-peu-ti-kaum",
        "Kartoffel;Kr-tof-fel",
        "Kartoffel;Kaar-tof-fel",
        "Ur<zeit\nKartoffel;Kart-tof-fel",  # a change in any list but Trennmuster's
    ],
)
def test_a_typing_error_is_no_spelling_change(read, slip):
    separator = "," if "," in slip else ";"
    listed = read(f"Apfel;Ap-fel\nBirne;Bir-ne\n{slip}\n".replace(";", separator))
    assert [one.cause for one in listed.skipped] == ["the second column does not spell the first"]
    assert listed.language.changes == {}


def test_in_a_long_list_a_change_needs_a_second_word_or_braces(read):
    lines = [f"{a}{b}{c}a;{a}{b}-{c}a" for a, b, c in product("bdfghjmnps", repeat=3)]
    lines += ["omaatje;oma-tje", "opaatje;opa-tje", "tillåta;till-lå-ta", "Zucker;Zu{ck/k-k}er"]
    listed = read("\n".join([*lines, "Politiker;Po-li-tie-ker"]))
    assert broken(listed)[-4:] == ["oma-tje", "opa-tje", "till-lå-ta", "zuk-ker"]
    assert [one.text for one in listed.skipped] == ["politiker"]


def test_libhyphen_pairs(read, tmp_path):
    (tmp_path / "x.word").write_text("Schiffahrt\nomaatje\ne-mail\nfoo\n")
    listed = read("Schiff=fahrt\noma=tje\ne-mail\nfoo\n", "x.hyph")
    assert (broken(listed), len(listed.skipped)) == (["schiff-fahrt", "oma-tje", "foo"], 1)
    assert read_hyphenated(tmp_path / "x.word").marked == listed.marked
    with pytest.raises(InputError, match=r"1 words, but x\.word has 4"):
        read("foo\n", "x.hyph")


@pytest.mark.parametrize("name", ["base", "basealt", "unicode"])
def test_libhyphens_own_cases(shared_data, name):
    path = shared_data / "libhyphen-suite" / f"{name}.hyph"
    expected = {line.lower().replace("=", "-") for line in path.read_text("utf-8").split()}
    listed = read_hyphenated(path)
    assert set(broken(listed)) <= expected
    assert len(listed) >= len(expected) - len(listed.skipped) >= 0.9 * len(expected)


def dump(*pages, edition="de", prologue=""):
    body = "".join(
        f"<page><title>{title}</title><ns>{namespace}</ns>\n"
        f"<revision><text>{text}</text></revision></page>\n"
        for title, namespace, text in pages
    )
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'{prologue}<mediawiki xmlns="{namespace}" xml:lang="{edition}">{body}</mediawiki>'


def section(forms, language="Deutsch"):
    return f"== x ({{{{Sprache|{language}}}}}) ==\n{{{{Worttrennung}}}}\n:{forms}\n\n:Kein·Wort\n"


GERMAN_DUMP = dump(
    ("Abend", 0, section("Abend, {{Pl.}} Aben·de&lt;ref&gt;Du·den&lt;/ref&gt; ''sel·ten:''")),
    ("Hilfe", 12, section("Hil·fe")),
    ("Hallo", 0, section("Hal·lo oder Hal·los, —") + section("hul·lo", "Englisch")),
    ("ruft an", 0, section("ruft an, Hal·lo, E-Mail")),
)


@pytest.mark.parametrize("name", ["de.xml", "de.xml.bz2", "de1.xml-p1p9.bz2"])
def test_german_wiktionary(read, name):
    data = GERMAN_DUMP.encode()
    # A multistream dump is many bzip2 streams in a row.
    packed = bz2.compress(data[:300]) + bz2.compress(data[300:])
    listed = read(packed if name.endswith("bz2") else data, name)
    assert listed.marked == ["abend", "aben-de", "hal-lo", "hal-los", "ruft", "an"]
    assert set(listed.weights) == {1}
    assert [one[:2] for one in listed.skipped] == [(18, "oder"), (30, "e-mail")]


def test_english_wiktionary(read):
    pages = [
        ("asszony", 0, "{{hyph|hu|asz|szony|caption=x}}"),
        ("record", 0, "{{hyphenation|en|rec|ord||re|cord}} {{hyph|hu|re|kord}}"),
        ("table", 0, "{{hyph|en|tá|ble}}\n{{hyph|en|ta|ble}}"),
    ]
    assert read(dump(*pages, edition="en"), "en.xml").marked == ["re~c~ord", "ta-ble"]
    assert read(dump(*pages, edition="en"), "en.xml", language=HUNGARIAN).marked == ["as^szony"]


def test_a_real_dump(shared_data):
    listed = read_hyphenated(next((shared_data / "de-wiktionary-sample").glob("*.xml")))
    assert {"hal-los", "ja-nu-a-re", "durch-ge-führt", "ich"} < set(listed.marked)
    assert "ōr-do" not in listed.marked  # Latin


def test_a_dump_resolves_no_entity(read, tmp_path):
    (tmp_path / "other.txt").write_text(section("Ge·heim"))
    prologue = f'<!DOCTYPE mediawiki [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    text = dump(("a", 0, "&x;"), ("b", 0, section("Hal·lo")), prologue=prologue)
    assert read(text, "de.xml").marked == ["hal-lo"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("de.xml", lambda: GERMAN_DUMP[:-30], r"de\.xml:\d+: not a whole XML dump"),
        ("de.xml", lambda: "", "not a whole XML dump"),
        ("de.xml", lambda: "<html/>", "no words"),
        ("de.xml.bz2", lambda: GERMAN_DUMP, "Invalid data stream"),
        ("de.xml.bz2", lambda: bz2.compress(GERMAN_DUMP.encode())[:-9], "ended before"),
        (
            "de.xml.bz2",
            lambda: bz2.compress(b"<a>") + 40 * bz2.compress(b"<b/>" + b" " * (1 << 20)),
            "unpacks to more than 200 times its size",
        ),
    ],
)
def test_a_damaged_dump(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(content(), name)


@pytest.mark.parametrize("language", [None, GERMAN])
@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("list.txt", "al-ma\t3\nasszony\tasz-szony\nzu{ck/k-k}er\nvas|u~tas\nal·ma\n7\n"),
        ("list.txt", TRENNMUSTER),
        ("de.xml", GERMAN_DUMP),
    ],
    ids=["plain", "trennmuster", "dump"],
)
def test_damaged_lists_give_words_or_a_clean_error(read, name, sample, language):
    rng, read_some = random.Random(0), 0
    for _ in range(300):
        chars = list(sample)
        for _ in range(rng.randint(1, 6)):
            chars[rng.randrange(len(chars))] = rng.choice([*'\n\t;,"-=·|~^{}/[]<.# 0sİ\0', "", ""])
        try:
            listed = read("".join(chars), name, language=language, spelling="traditional")
        except InputError:
            continue
        read_some += 1
        assert len(listed.corpus()) == len(listed.weights) == len(set(map(unmark, listed.marked)))
        assert all(broken(listed))
    assert read_some > 20


@pytest.mark.parametrize("reader", [read_hyphenated, read_words])
def test_whole_text_and_row_by_row_read_alike(reader, write, monkeypatch):
    def outcome(path):
        try:
            found = reader(path)
        except InputError as error:
            return str(error)
        return found if reader is read_words else (found.marked, found.weights, found.skipped)

    rng, readable = random.Random(0), 0
    sign = "-" * (reader is read_hyphenated)
    odd = ["# no", "", "Word", "word,count", "total\t3", "7", "a b\t1", "a1\t1", "b\t1\t2", "c #"]
    odd += ["A title", "d\t", "\t4", "e\t1.5", "f\t" + "9" * 19, "g\t200000000", "1a\t2"]
    for _ in range(600):
        count = rng.choice(["", "", "\t1", "\t1", ";20", ", 3", " 3"])
        lines = [f"{a}{sign}ő{b}{count}" for a, b in rng.sample(list(product("Aak", "lmn")), 4)]
        for extra in rng.choices(odd, k=rng.randint(0, 2)):
            lines.insert(rng.choice([0, 0, 2, 3, 4]), extra)
        path = write("list.txt", "\n".join(lines))
        found = outcome(path)
        readable += not isinstance(found, str)
        with monkeypatch.context() as patch:
            patch.setattr(f"{reader.__module__}.tidy_columns", lambda *_: None)
            assert outcome(path) == found, lines
    assert readable > 100


def test_comments_counts_and_a_header_need_no_rows(tmp_path):
    words, counts, skipped = tidy_columns("# a\nword\tcount\nal-ma\t12  # b\n\nfa\t3\n", tmp_path)
    assert (words, counts.tolist(), [one.line for one in skipped]) == ("al-ma\nfa", [12, 3], [2])
