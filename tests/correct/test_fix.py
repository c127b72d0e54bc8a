import os
import random
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.correct.impose import corrected, recorded_corrections
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.export.release import release_dic
from patgen_nn.language.folders import corrections_file, shipped_dictionary
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.fix import fix_file, fix_language
from patgen_nn.pipeline.hyphenate import Hyphenator
from patgen_nn.pipeline.languages import released_dictionary

MAIN = "from patgen_nn.commands import main; main()"


def broken(lang, *words):
    return list(map(Hyphenator(lang).word, words))


def test_a_fix_reaches_inflected_forms_and_leaves_the_package_alone(toy, cli, language, in_engines):
    before = {path: path.read_bytes() for path in Path(toy).iterdir()}
    output = cli("fix", "--lang", toy, "okos-ott-hon")
    assert "oko-sott-hon -> okos-ott-hon" in output
    assert "oko-sott-hon-ban -> okos-ott-hon-ban" in output
    expected = ["okos-ott-ho-nok", "okos-ott-ho-nai", "okos"]
    words = [word.replace("-", "") for word in expected]
    assert broken(toy, *words) == expected
    assert in_engines(released_dictionary(toy), words) == [expected] * 2
    assert recorded_corrections(language) == ["okos-ott-hon"]
    assert {path: path.read_bytes() for path in Path(toy).iterdir()} == before


def test_a_word_that_only_begins_alike_keeps_its_breaks(toy):
    fixed = fix_language(toy, ["mot-or"])
    assert {one.after for one in fixed.others} == {"mot-o-rok", "mot-or-ban", "mot-or-nak"}
    assert broken(toy, "motoreszt") == ["mo-to-re-szt"]


def test_a_form_can_be_corrected_against_its_base_in_either_order(toy):
    fix_language(toy, ["mo-tor-ok"])
    fix_language(toy, ["mot-or"])
    assert broken(toy, "motor", "motorok", "motornak") == ["mot-or", "mo-tor-ok", "mot-or-nak"]


def test_spelling_changes_come_and_go_over_a_nine_and_an_eight(release, in_engines):
    toy = release("is9sza", "os8sze", "a9l")
    fix_language(toy, ["kisz-sza", "kosz-sze", "as-szon", "bal-a-ton"])
    words = ["kissza", "kossze", "asszon", "balaton", "missza", "mossze", "lasszon", "kalap"]
    expected = ["kisz-sza", "kosz-sze", "as-szon", "bal-a-ton"]
    expected += ["mis-sza", "mossze", "lasz-szon", "ka-lap"]
    assert in_engines(released_dictionary(toy), words) == [expected] * 2


def test_a_build_makes_the_same_breaks_as_fix(toy, language):
    patterns = PatternSet.of(["1ko", "o9so", "t1h"], language.spelling_changes)
    shipped_dictionary(toy).write_bytes(release_dic(patterns, language))
    fixed = load_dictionary(fix_language(toy, ["okos-ott-hon"]).dictionary)
    words = Path(toy, "words.txt").read_text().split()
    built = corrected(patterns, language, recorded_corrections(language), words)
    assert list(map(fixed.breaks, words)) == list(map(built.breaks, words))
    assert built.breaks("okosotthon") != patterns.breaks("okosotthon")


def test_a_later_word_wins_and_a_repeat_is_not_recorded_twice(toy):
    for word in ("mot-or", "mot-or", "motor"):
        fix_language(toy, [word])
    assert corrections_file("xx").read_text().splitlines()[2:] == ["mot-or", "motor"]
    assert broken(toy, "motor") == ["motor"]


def test_a_stale_copy_is_not_used(release):
    toy = release()
    copy = fix_language(toy, ["okos-ott-hon"]).dictionary
    assert broken(toy, "balaton") == ["ba-la-ton"]
    release("a2la")
    assert broken(toy, "balaton", "okosotthon") == ["bala-ton", "okos-ott-hon"]
    corrections_file("xx").write_text("mot-or\n")
    assert broken(toy, "motor", "okosotthon") == ["mot-or", "oko-sott-hon"]
    assert Hyphenator(dic=released_dictionary(toy)).word("motor") == "mot-or"
    copy.write_bytes(b"\xff damaged")
    assert broken(toy, "motor") == ["mot-or"]


def test_a_bad_word_records_nothing(toy, cli):
    assert "'1' is not a letter" in cli("fix", "--lang", toy, "mot-or", "a1-ma", status=1)
    assert "nothing is recorded" in cli("fix", "--lang", toy, status=1)
    assert not corrections_file("xx").exists()


def test_a_break_in_the_margin_is_explained(toy, cli):
    assert "margins" in cli("fix", "--lang", toy, "o-kos")


def test_runs_at_once_lose_no_correction(toy, language):
    words = ["okos-ott-hon", "mot-or", "sát-or", "bal-aton"]
    command = [sys.executable, "-c", MAIN, "fix", "--lang", toy]
    children = [subprocess.Popen([*command, word], stdout=subprocess.DEVNULL) for word in words]
    assert [child.wait() for child in children] == [0] * len(words)
    assert sorted(recorded_corrections(language)) == sorted(words)
    assert broken(toy, *(word.replace("-", "") for word in words)) == words


@pytest.mark.parametrize("files_replaced", [0, 1])
def test_a_kill_while_writing_loses_no_correction(files_replaced, toy):
    fix_language(toy, ["okos-ott-hon"])
    script = f"""
import os, pathlib, signal
replace, done = pathlib.Path.replace, []
def dying(*paths):
    if len(done) == {files_replaced}:
        os.kill(os.getpid(), signal.SIGKILL)
    done.append(replace(*paths))
pathlib.Path.replace = dying
{MAIN}"""
    child = subprocess.run([sys.executable, "-c", script, "fix", "--lang", toy, "mot-or"])
    assert child.returncode == -signal.SIGKILL
    fix_language(toy, ["sát-or"])
    motor = "mot-or" if files_replaced else "mo-tor"
    assert broken(toy, "okosotthon", "motor", "sátor") == ["okos-ott-hon", motor, "sát-or"]


def test_a_full_disk_leaves_both_files_whole(toy, monkeypatch):
    fixed = fix_language(toy, ["okos-ott-hon"])
    before = fixed.corrections.read_bytes(), fixed.dictionary.read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        fix_language(toy, ["mot-or"])
    assert (fixed.corrections.read_bytes(), fixed.dictionary.read_bytes()) == before


def test_a_foreign_file_keeps_its_encoding_comments_and_line_ends(write, in_engines):
    original = "ISO8859-2\r\n% Szerző: valaki\r\n1rő\r\n1mű\r\n1ve\r\n".encode("iso8859-2")
    path = write("any.dic", original)
    fixed = fix_file(path, ["er-ő-mű"])
    fix_file(path, ["műv-ek"])
    assert path.read_bytes().startswith(original)
    assert fixed.backup.read_bytes() == original
    assert fixed.corrections.read_text().splitlines()[2:] == ["er-ő-mű", "műv-ek"]
    assert in_engines(path, ["erőmű", "művek", "merőn"]) == [["er-ő-mű", "műv-ek", "me-rőn"]] * 2
    with pytest.raises(InputError, match="has no letters"):
        fix_file(path, ["во-да"])


def test_applying_the_record_again_changes_nothing(write):
    path = write("hyph_hu.dic", "UTF-8\n1to\n1ro\n")
    once = fix_file(path, ["mot-or", "mo-tor-ok", "mo-to-ros"]).dictionary.read_bytes()
    assert fix_file(path).dictionary.read_bytes() == once


def test_a_line_added_to_the_record_by_hand_is_applied_with_the_next_word(write):
    path = write("any.dic", "UTF-8\n1to\n1lo\n")
    record = fix_file(path, ["mot-or"]).corrections
    record.write_text(record.read_text() + "kol-omb\n")
    fix_file(path, ["sat-or"])
    assert Hyphenator(dic=path).words(["kolomb", "sator"]) == ["kol-omb", "sat-or"]


def test_a_foreign_file_can_gain_a_spelling_change(write, in_engines):
    path = write("any.dic", "UTF-8\n1ck\n1do\n")
    fix_file(path, ["zu{ck/k-k}er-do-se"])
    fix_file(path, ["ba-ckel"])
    assert in_engines(path, ["zuckerdose", "acker"]) == [["zuk-ker-do-se", "acker"]] * 2


def test_with_a_language_named_its_builds_get_the_correction(toy, language, write):
    path = write("out.dic", shipped_dictionary(toy).read_bytes())
    fix_file(path, ["mot-or"])
    assert recorded_corrections(language) == []
    fix_file(path, ["sát-or"], lang=toy)
    assert recorded_corrections(language) == ["sát-or"]


@pytest.mark.parametrize("two_levels", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_an_unclosed_file_changes_in_the_corrected_words_only(seed, two_levels, write, in_engines):
    rng = random.Random(seed)

    def lines(count, size, digits):
        texts = dict.fromkeys("".join(rng.choices("abco", k=size())) for _ in range(count))
        return [f"{text[:1]}{rng.choice(digits)}{text[1:]}" for text in texts]

    upper = [*lines(20, lambda: 5, "1"), "NEXTLEVEL"] * two_levels
    lower = lines(40, lambda: rng.randint(2, 4), "12345678")
    path = write("any.dic", "\n".join(["UTF-8", *upper, *lower]))
    words = list(map("".join, product("abco", repeat=6)))
    chosen = rng.sample(words, 15)
    wanted = [
        word[:2] + "".join(rng.choice(["", "-"]) + c for c in word[2:-1]) + word[-1]
        for word in chosen
    ]
    others = sorted(set(words) - set(chosen))
    before = in_engines(path, others)
    fix_file(path, wanted)
    assert in_engines(path, chosen) == [wanted] * 2
    assert in_engines(path, others) == before


def test_a_nine_in_a_foreign_file_is_undone_in_one_word(write, in_engines):
    path = write("any.dic", "UTF-8\na9l\ns9sz/sz=,1,1\nb1m\nk1o\n")
    fix_file(path, ["kal-om", "kas-szo"])
    words = ["kalom", "kasszo", "balom", "kalob", "kalomb", "basszo", "kasszok"]
    expected = ["kal-om", "kas-szo", "ba-lom", "ka-lob", "ka-lomb", "basz-szo", "kasz-szok"]
    assert in_engines(path, words) == [expected] * 2


def test_the_stock_hungarian_file_is_patched(write, in_engines):
    path = write("copy.dic", stock_dictionary("hu").read_bytes())
    fix_file(path, ["okos-ott-hon", "asz-szem", "mes-sze", "ész|sze-rű"])
    expected = ["okos-ott-ho-nok-ban", "asz-szem", "mes-sze", "ész-sze-rű", "asz-szony"]
    words = ["okosotthonokban", "asszem", "messze", "észszerű", "asszony"]
    assert in_engines(path, words) == [expected] * 2


def test_tex_patterns_are_patched_in_their_own_layout(write):
    text = "% Title\n\\patterns{ % list\n1lo a9l 1ma}\n\\hyphenation{ma-lom}\n"
    path = write("hyph-xx.tex", text)
    fix_file(path, ["mal-oma"])
    assert path.read_text().startswith("% Title\n\\patterns{ % list\n1lo ")
    assert path.read_text().endswith("}\n\\hyphenation{ma-lom}\n")
    found = [[s.at for s in load_dictionary(path).breaks(w)] for w in ("maloma", "laloma")]
    assert found == [[3], [2, 4]]
    with pytest.raises(InputError, match="exception"):
        fix_file(path, ["mal-om"])


def test_a_file_that_engines_misread_is_left_as_it_was(write, require):
    require("libhyphen")
    path = write("any.dic", "utf-8\n1la\n")
    with pytest.raises(InputError, match=r"nothing was changed: .* \(libhyphen\); `lint`"):
        fix_file(path, ["kő-la-mon"])
    assert path.read_text() == "utf-8\n1la\n"
