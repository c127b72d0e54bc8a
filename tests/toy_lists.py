"""Two small languages that take the whole pipeline in seconds."""

import random
import re
import shutil

import pytest

from patgen_nn.language.folders import SETTINGS, language_folder

NOUNS = """
    asszony vas út szem üveg has izom szoba ház kert alma fal ablak ajtó erdő kulcs gyöngy
    iskola orvos tanár autó mérő óra adó ember állat virág város hegy olaj ipar anyag sztrájk
    kapu lakat gomb tenger sziget oszlop udvar határ
""".split()  # noqa: SIM905
VERBS = """
    ad áll ír olvas lát kap ugrat akaszt emel indít mutat tart vár zár oszt
""".split()  # noqa: SIM905
ENDINGS = ["ban", "ba", "hoz", "nak", "ok", "on", "ért", "ig", "ot", "ról"]
VERB_ENDINGS = ["om", "od", "ja", "unk", "tok", "nak", "ott", "ni"]


@pytest.fixture(scope="session")
def toy_list(tmp_path_factory):
    """500 words of open syllables, in which ``ck`` breaks as ``k-k`` and no break precedes x."""
    draw, words = random.Random(0), set()
    while len(words) < 500:
        syllables = [
            draw.choice("bdlmnrstx") + draw.choice("aeiou") for _ in range(draw.randint(2, 5))
        ]
        word = "-".join(syllables).replace("-x", "x")
        words.add(word + "{ck/k-k}er" * (draw.random() < 0.15))
    path = tmp_path_factory.mktemp("toy") / "toy.wlh"
    path.write_text("\n".join(sorted(words)) + "\n")
    return path


@pytest.fixture(scope="session")
def small_hungarian(tmp_path_factory):
    """A language's folder with the Hungarian rules, a few stems and a Hunspell dictionary."""
    folder = tmp_path_factory.mktemp("small")
    settings = (language_folder("hu") / SETTINGS).read_text()
    settings = re.sub("max_kb.*", "", settings[: settings.index("[sources]")])
    sources = '[sources]\nwords = { "words.txt" = 4 }\ngold = ["homographs.txt"]\n'
    (folder / SETTINGS).write_text(settings + sources + 'stems = { "names.txt" = "name" }\n')
    shutil.copy(language_folder("hu") / "homographs.txt", folder)
    (folder / "names.txt").write_text("Kos-suth\nSchmidt\nNyír|a-dony\n")
    affixes = ["SET UTF-8", "COMPOUNDFLAG C", "COMPOUNDMIN 2", "PFX P Y 2"]
    affixes += [f"PFX P 0 {prefix} . ip:PREF sp:{prefix}" for prefix in ("meg", "fel")]
    for flag, endings in ("N", ENDINGS), ("V", VERB_ENDINGS):
        affixes += [f"SFX {flag} Y {len(endings)}", *(f"SFX {flag} 0 {e} . is:X" for e in endings)]
    (folder / "hu_HU.aff").write_text("\n".join(affixes) + "\n")
    stems = [f"{noun}/NC\tpo:noun" for noun in NOUNS] + [f"{verb}/VP\tpo:vrb" for verb in VERBS]
    (folder / "hu_HU.dic").write_text("\n".join([str(len(stems)), *stems]) + "\n")
    words = [noun + ending for noun in NOUNS for ending in ["", *ENDINGS]]
    words += [p + verb + e for p in ("", "meg", "fel") for verb in VERBS for e in VERB_ENDINGS]
    words += [head + tail for head in NOUNS[:20] for tail in NOUNS if head != tail]
    (folder / "words.txt").write_text("\n".join(words) + "\n")
    return folder


@pytest.fixture(scope="session")
def small_tagger(small_hungarian, tmp_path_factory):
    from patgen_nn.pipeline.train import train  # late: most tests need no Numba

    path = tmp_path_factory.mktemp("tagger") / "small.npz"
    train(str(small_hungarian), path, hunspell=small_hungarian, epochs=5)
    return path
