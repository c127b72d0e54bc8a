"""The drop-in against the real patgen."""

import io
import random
import re
import subprocess
import zlib

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.induction.levels import induce
from patgen_nn.induction.profile import PROFILES, Profile
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.pipeline.patgen import run_patgen

FILES = ("words", "start", "out", "translate")
SPELLINGS = {  # lower and upper case, out of alphabetical order
    "utf-8": [(c.encode(), c.upper().encode()) for c in "őaeǆks"],
    "8-bit": [(c.encode("latin2"), c.upper().encode("latin2")) for c in "őaežks"],
    "macros": [(b'"o', b'"O'), (b"a", b"A"), (b"e",), (rb"\ss ", rb"\SS "), (b"k",), (rb"\v{s}",)],
}
# Lines about patgen's own tables, which the drop-in does not have.
INTERNALS = re.compile(
    r"This is PATGEN.*\n|pattern trie has.*\n|\d+ patterns, \d+ nodes.*\n|\d+ nodes and.*\n"
    r"|(?m:^)(\d+K )+| and \d+ bad(?= patterns added)"
)


def prepare(folder, words, start=b"", translate=b""):
    folder.mkdir(exist_ok=True)
    for name, content in ("words", words), ("start", start), ("translate", translate):
        (folder / name).write_bytes(content)
    return folder


def ours(folder, answers):
    log = io.StringIO()
    run_patgen(*(folder / name for name in FILES), io.StringIO(answers), log, folder)
    return log.getvalue()


def real(folder, answers):
    options = {"cwd": folder, "capture_output": True, "text": True, "check": True, "timeout": 120}
    return subprocess.run(["patgen", *FILES], input=answers, **options).stdout


def results(run, folder, answers):
    log = INTERNALS.sub("", run(folder, answers))
    return log.split("\n"), {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def random_files(rng, highest):
    """Weights of words and gaps, all three hyphens, both cases, comments and empty lines."""
    letters = SPELLINGS[rng.choice(list(SPELLINGS))]
    wrong, missed, found = (bytes([c]) for c in rng.choice([b".-*", b"#=+"]))
    translate = b"%2d%2d%s\n%%%% a comment\n\n" % (
        rng.randint(1, 3),
        rng.randint(1, 3),
        wrong + missed + found,
    )
    translate += b"".join(b"/%s//\n" % b"/".join(letter) for letter in letters)
    lines = []
    for _ in range(rng.choice([5, 300, 1500])):
        codes = rng.choices(range(6), [3, 5, 4, 1, 4, 3], k=rng.randint(0, 10))
        line = b"%d" % rng.randint(0, 9) if rng.random() < 0.05 else b""
        for code, following in zip(codes, [*codes[2:], 5, 5], strict=False):
            line += rng.choice(letters[code])
            if (following < 3) != (rng.random() < 0.1):
                line += rng.choice([missed, missed, found])
            line += rng.choice([b""] * 20 + [wrong, b"%d" % rng.randint(0, 9)])
        lines.append(line + rng.choice([b""] * 9 + [b" a remark"]))
    start = []
    for _ in range(30 if highest else 0):
        symbols = [rng.choice(letter) for letter in rng.choices(letters, k=rng.randint(2, 4))]
        for _ in range(2):
            symbols.insert(rng.randint(0, len(symbols)), b"%d" % rng.randint(0, highest))
        start.append(rng.choice([b"%s", b"%s", b".%s", b"%s."]) % b"".join(symbols) + b"\n")
    return b"\n".join(lines) + b"\n", b"".join(start), translate


def random_answers(rng, first):
    last = min(first + rng.randint(0, 4), 9)
    answers = f"{first} {last}\n"
    for _ in range(first, last + 1):
        shortest = rng.randint(1, 4)
        answers += f"{shortest} {shortest + rng.randint(0, 5)}\n"
        answers += f"{rng.randint(1, 3)} {rng.randint(1, 6)} {rng.choice([1, 1, 4, 20])}\n"
    return answers + "y\n"


def both(tmp_path, files, answers):
    return [results(run, prepare(tmp_path / run.__name__, *files), answers) for run in (ours, real)]


@pytest.mark.parametrize("seed", range(30))
def test_same_files_and_statistics_as_patgen(seed, tmp_path, require):
    require("patgen")
    rng, highest = random.Random(seed), seed % 3
    mine, theirs = both(tmp_path, random_files(rng, highest), random_answers(rng, highest + 1))
    assert mine == theirs


@pytest.mark.parametrize("seed", range(12))
def test_same_files_when_starting_patterns_outrank_the_level(seed, tmp_path, require):
    require("patgen")
    rng = random.Random(seed)
    mine, theirs = both(tmp_path, random_files(rng, 7), random_answers(rng, rng.randint(1, 4)))
    assert mine[1] == theirs[1]
    lasting = re.compile("total of|Largest")
    assert list(filter(lasting.search, mine[0])) == list(filter(lasting.search, theirs[0]))
    assert mine[0][-3:] == theirs[0][-3:]


@pytest.mark.parametrize(
    ("translate", "answers"),
    [
        (b"", "1 1\n1 3\n1 1 1\nn\n"),
        (b"", "0 1\n1 10\n1\n2 ignored\n3 2\n1 16\n1 3\n0 1 1\n1 1 1\n2 3\n1 1 1\nYes\n"),
        (b"", "1 1\n1 3\n1 1 1\n y\n"),  # only the first column counts
        (b"", "2 1\ny\n"),  # no level: only applies the starting patterns
        (b"\n a A\n b\n l\n", "0 2\n1 1\n2 2\n1 3\n1 1 1\ny\n"),  # asks for the margins
    ],
)
def test_same_dialogue_as_patgen(translate, answers, tmp_path, require):
    require("patgen")
    files = b"Al-la-bal\nba-lab-bal\nab-ba-lla\n", b"l1l\n\nb1b\nb1b\n", translate
    mine, theirs = both(tmp_path, files, answers)
    assert mine == theirs


@pytest.mark.parametrize("name", PROFILES)
def test_induce_gives_patgens_patterns_on_real_words(name, tmp_path, shared_data, require):
    require("patgen")
    lines = (shared_data / "cs/words.wlh").read_text("utf-8").split()
    text = "".join(f"{line}\n" for line in lines if zlib.crc32(line.encode()) % 25 == 0)
    translate = " 2 2\n" + "".join(f" {c}\n" for c in sorted(set(text) - set("-\n")))
    profile = Profile.parse(name)
    answers = f"1 {len(profile.levels)}\n"
    answers += "".join("{1} {2}\n{3} {4} {5}\n".format(*level) for level in profile.levels)
    mine, theirs = both(tmp_path, (text.encode(), b"", translate.encode()), answers + "y\n")
    assert mine == theirs
    listed = read_hyphenated(tmp_path / "ours/words")
    patterns = induce(listed.corpus(), listed.language, profile)
    assert list(patterns) == theirs[1]["out"].decode().split()


def test_has_none_of_patgens_limits(tmp_path):
    letters = [chr(0x4E00 + n) for n in range(300)]
    translate = " 1 1\n" + "".join(f" {letter}\n" for letter in letters)
    long_word = "-".join(2 * letter for letter in letters[50:] * 4)
    start = "".join(letters[:20]) + "1"
    prepare(tmp_path, long_word.encode(), start.encode(), translate.encode())
    assert "\n999 good, 0 bad, 0 missed\n" in ours(tmp_path, "3 3\n1 2\n1 9 1\ny\n")
    assert (tmp_path / "pattmp.3").read_text("utf-8") == long_word.replace("-", "*") + "\n"
    assert start in (tmp_path / "out").read_text("utf-8").split()


def test_windows_files_give_the_same_result(tmp_path):
    files, answers = random_files(random.Random(5), 1), "2 2\n1 4\n1 1 1\ny\n"
    saved = [b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") for content in files]
    clean, windows = prepare(tmp_path / "a", *files), prepare(tmp_path / "b", *saved)
    assert ours(clean, answers) == ours(windows, answers.replace("\n", "\r\n"))
    assert (clean / "out").read_bytes() == (windows / "out").read_bytes()


def test_output_goes_through_a_link(tmp_path):
    prepare(tmp_path, b"al-mafa\n")
    (tmp_path / "out").symlink_to("target")
    ours(tmp_path, "1 1\n2 2\n1 1 1\n")
    assert (tmp_path / "target").read_text() == "l1m\n"


@pytest.mark.parametrize(
    ("files", "answers", "message"),
    [
        ([b"al-ma\nk\xc3\xb6r-te\n"], "", "words:2: Bad character in 'kör-te'"),
        ([b"a", b"a1b\na.1b"], "", "start:2: Bad edge_of_word"),
        ([b"a", b"a-b"], "", "start:1: Bad character"),
        ([b"a", b"", b" 2 2--"], "", "translate:1: Bad hyphenation data"),
        ([b"a", b"", b" 2 2\n a\n ab"], "", "translate:3: Bad representation: 'ab' repeats"),
        ([b"a", b"", b" 2 2\n 1a"], "", "translate:2: Bad representation: '1a' starts"),
        ([b"a"], "1 1\n2 3\n", "the answers end before good weight"),
        ([b"a"], "1 one\n", "must be whole numbers up to 2,147,483,647, not 'one'"),
    ],
)
def test_a_fault_is_one_line_and_leaves_the_output(files, answers, message, tmp_path):
    prepare(tmp_path, *files)
    write_files({tmp_path / "out": b"earlier"})
    paths = [str(tmp_path / name) for name in FILES]
    result = CliRunner().invoke(main, ["patgen", *paths], input=answers)
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert (tmp_path / "out").read_text() == "earlier"


def test_damaged_files_give_only_clean_errors(tmp_path):
    rng, outcomes = random.Random(0), set()
    for _ in range(150):
        files = [bytearray(content[:400]) for content in random_files(rng, 2)]
        for damaged in rng.choices(files, k=2):
            damaged[rng.randrange(len(damaged))] = rng.choice(b"\0\n\r .-/019\\a\xff")
        prepare(tmp_path, *files)
        try:
            outcomes.add("good" in ours(tmp_path, "1 1\n1 2\n1 3 1\n1 1 1\ny\n"))
        except InputError:
            outcomes.add("refused")
    assert {True, "refused"} <= outcomes
