"""The dictionaries made from lists against stock on frequent words, through libhyphen.

    python benchmarks/running_text.py [--data DIR] [--builds out] [--show CODE]

No gold list has these words, so each row counts one kind of fault that a rule can tell. `--show`
prints the unlisted words that the two break differently, to be read. It takes half a minute.
"""

import re
from pathlib import Path

import click
from induction import data_option, header, row
from wordfreq import top_n_list

from patgen_nn.core.breaks import hyphenated
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine, stock_dictionary
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.dic_file import declared_encoding

FREQUENT_WORDS = 20_000
SUPERLATIVE = re.compile(r"nej\w+(ší(ho|mu|m|ch|mi)?|[eě]ji)")
NO_VOWEL = {"cs": "[^aáeéěiíoóuúůyýlr]+", "en": "[^aeiouy]+", "is": "[^aáeéiíoóuúyýæö]+"}


def frequent(code, count=FREQUENT_WORDS):
    letters = set(Folder.of(code).language.alphabet)
    return [word for word in top_n_list(code, 2 * count) if letters.issuperset(word)][:count]


def gaps(engine, word):
    return {spot.at for spot in engine.breaks(word)}


def plurals():
    """Frequent English words that are another frequent word with an s."""
    words = set(frequent("en", 25_000))
    return sorted(w for w in words if w[:-1] in words and w[-1] == "s" != w[-2] and len(w) > 4)


def wrong_plurals(path):
    """Through Pyphen, which gives both files margins of 2 and 2. libhyphen would keep stock's 3,
    and so count us-ers against it, as user has no room for that break."""
    engine = PyphenEngine(path)
    return [word for word in plurals() if gaps(engine, word) - gaps(engine, word[:-1])]


def superlatives():
    return list(filter(SUPERLATIVE.fullmatch, frequent("cs", 200_000)))


def wrong_superlatives(engine):
    """Right is a break after nej, and none before the j."""
    return [word for word in superlatives() if gaps(engine, word) & {2, 3} != {3}]


def engine_of(path):
    return Libhyphen(path, encoding=declared_encoding(path))


def faults(code, path, listed):
    """By kind: the words tried, and those with that fault."""
    words, language, engine = frequent(code), Folder.of(code).language, engine_of(path)
    right = {
        word: {s.at for s in language.breaks(listed[word])} for word in words if word in listed
    }
    bare = re.compile(NO_VOWEL[code]).fullmatch
    pieces = {word: hyphenated(word, engine.breaks(word)).split("-") for word in words}
    found = {
        "listed: a break that the list lacks": (
            right,
            [word for word in right if gaps(engine, word) - right[word]],
        ),
        "unlisted: a first or last piece with no vowel": (
            set(words) - set(right),
            [
                w
                for w, p in pieces.items()
                if w not in right and p[1:] and (bare(p[0]) or bare(p[-1]))
            ],
        ),
    }
    if code == "en":
        found["plurals with a break that their singular lacks"] = plurals(), wrong_plurals(path)
    if code == "cs":
        found["superlatives with no break after nej"] = superlatives(), wrong_superlatives(engine)
    return found


@click.command(help=__doc__)
@data_option
@click.option("--builds", type=Path, help="A folder of builds, in place of the released files.")
@click.option("--show", type=click.Choice(list(NO_VOWEL)))
def main(data, builds, show):
    header("Language", "Fault", "Words", "Stock", "patgen-nn")
    for code in [show] if show else NO_VOWEL:
        language = Folder.of(code).language
        ours = builds / code / f"hyph_{code}.dic" if builds else shipped_dictionary(code)
        files = stock_dictionary(language.locale), ours
        engines = list(map(engine_of, files))
        marked = read_hyphenated(data / code / "words.wlh", language)
        listed = dict(zip(marked.corpus().words(), marked.marked, strict=True))
        theirs, own = (faults(code, path, listed) for path in files)
        for kind, (words, wrong) in own.items():
            row(
                language.name, kind, *(f"{len(some):,}" for some in (words, theirs[kind][1], wrong))
            )
        for word in frequent(code) if show else ():
            both = [hyphenated(word, engine.breaks(word)) for engine in engines]
            if word not in listed and both[0] != both[1]:
                print(*both, sep="\t")


if __name__ == "__main__":
    main()
