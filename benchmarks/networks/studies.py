"""What training size, the views and the domain do, on the Hungarian words."""

from dataclasses import replace

import numpy as np

from networks.bench import Bench, letters_only
from networks.crf import crf
from networks.lists import frequent_words, labelled_by_stock
from networks.plots import bars, panels
from networks.scores import print_table
from networks.tables import DEFAULT, hungarian_systems
from patgen_nn.core.marks import unmark
from patgen_nn.language.folders import language_folder
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.tagger.design import VIEW_GROUPS, Design

_SIZES = (1_000, 4_000, 16_000)
_EPOCHS = 8
DIFFERING = "Words that differ from stock, %"


def size(bench: Bench) -> None:
    """Agreement against the number of training words."""
    whole = bench.split("hu")
    splits = [*map(whole.with_training, _SIZES), whole]
    systems = {
        "Feed-forward": lambda s: bench.trained(s, letters_only("ffnn"), _EPOCHS),
        "CRF": lambda s: crf(bench, s),
        "small-conv": lambda s: bench.trained(s, Design(("small-conv",)), _EPOCHS),
    }
    sizes = [len(split.training) for split in splits]
    series = {
        title: [bench.agreement(system(split), split).words_right for split in splits]
        for title, system in systems.items()
    }
    print_table(["Training words", *sizes], ([title, *row] for title, row in series.items()))
    with panels(bench.images / "networks-size.png") as (axes,):
        for title, row in series.items():
            axes.semilogx(sizes, row, "o-", label=title)
        axes.set_xticks(sizes, [f"{count:,}" for count in sizes])
        axes.minorticks_off()
        axes.set(xlabel="Training words", ylabel="Words as stock has them, %")
        axes.legend(frameon=False)


def views(bench: Bench) -> None:
    """small-conv with each view on and off."""
    choices = {"All three": VIEW_GROUPS}
    choices |= {f"No {off}": tuple(v for v in VIEW_GROUPS if v != off) for off in VIEW_GROUPS}
    split, found = bench.split("hu"), {}
    for title, chosen in choices.items():
        system = bench.trained(split, Design(("small-conv",), views=chosen), _EPOCHS)
        found[title] = bench.agreement(system, split)
    print_table(["Views", "F1", "Words"], ([t, a.f1, a.words_right] for t, a in found.items()))
    with panels(bench.images / "networks-views.png") as (axes,):
        bars(axes, list(found), {"": [100 - a.words_right for a in found.values()]}, DIFFERING)


def domain(bench: Bench) -> None:
    """Precision, recall and F1 on frequent words, and on names and compounds outside the list."""
    split, listed = bench.split("hu"), set(frequent_words(bench.data))
    names = read_hyphenated(language_folder("hu") / "names.txt", split.language).marked
    seamed = read_hyphenated(bench.data / "hu-sigmorphon/seams.txt", split.language).marked
    others = {"Names": names, "New compounds": [word for word in seamed if "|" in word]}
    domains = {"Frequent words": split.test} | {
        title: labelled_by_stock(word for word in map(unmark, words) if word not in listed)
        for title, words in others.items()
    }
    systems = hungarian_systems(bench)
    found = {
        title: [bench.agreement(systems[title], replace(split, test=w)) for w in domains.values()]
        for title in ("Feed-forward", "BiLSTM", "CRF", DEFAULT)
    }
    print_table(
        ["Precision / recall / F1", *(f"{t} ({len(words):,})" for t, words in domains.items())],
        (
            [title, *(f"{a.precision:.2f} / {a.recall:.2f} / {a.f1:.2f}" for a in row)]
            for title, row in found.items()
        ),
    )
    with panels(bench.images / "networks-domain.png", 3) as row:
        for axes, measure in zip(row, ("precision", "recall", "f1"), strict=True):
            for at, (title, scores) in enumerate(found.items()):
                places = np.arange(len(domains)) + 0.14 * (at - (len(found) - 1) / 2)
                axes.plot(places, [getattr(a, measure) for a in scores], "o", label=title)
            axes.set_xticks(range(len(domains)), [title.replace(" ", "\n") for title in domains])
            axes.set(title=f"{measure.capitalize()} against stock, %", xmargin=0.1)
            axes.sharey(row[0])
        handles = row[0].get_lines()
        row[0].figure.legend(handles=handles, loc="outside right center", frameon=False)
