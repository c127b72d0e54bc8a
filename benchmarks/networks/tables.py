"""The published experiments, beside our default."""

from dataclasses import replace

from networks.bench import Bench, System, Trained, letters_only
from networks.crf import crf
from networks.lists import NAMES
from networks.scores import print_table
from patgen_nn.tagger.design import DEFAULT_DESIGN, Design
from patgen_nn.tagger.stored import TaggerData

THESIS = {"ffnn": "Feed-forward", "cnn": "CNN", "lstm": "BiLSTM"}
DEFAULT = "Our default"
_PUBLISHED = {
    "Feed-forward": (98.64, 93.57),
    "CNN": (98.81, 94.45),
    "BiLSTM": (98.42, 93.13),
    "Vote of the three": ("", "94.3"),
}


def thesis_networks(bench: Bench, tags: str = "bm") -> dict[str, Trained]:
    return {
        title: bench.trained(bench.split("hu"), letters_only(name, tags), bench.epochs[name])
        for name, title in THESIS.items()
    }


def _ensemble(members: list[Trained], how: str) -> Trained:
    def load() -> TaggerData:
        loaded = [member.load() for member in members]
        weights = [array for data in loaded for array in data.weights]
        return replace(loaded[0], design=Design(tuple(THESIS), how), weights=weights)

    return Trained("+".join([how, *(member.name for member in members)]), load)


def hungarian_systems(bench: Bench) -> dict[str, System | Trained]:
    split, networks = bench.split("hu"), thesis_networks(bench)
    return {
        **networks,
        "Vote of the three": _ensemble(list(networks.values()), "vote"),
        "Mean of the three": _ensemble(list(networks.values()), "mean"),
        "Feed-forward, BMES": thesis_networks(bench, "bmes")["Feed-forward"],
        "CRF": crf(bench, split),
        DEFAULT: bench.trained(split, DEFAULT_DESIGN),
    }


def hungarian(bench: Bench) -> None:
    """The thesis's table: agreement with stock on the test words."""
    split, rows = bench.split("hu"), []
    for title, system in hungarian_systems(bench).items():
        f1, words = _PUBLISHED.get(title, ("", ""))
        found = bench.agreement(system, split)
        rows.append([title, f1, found.f1, words, found.words_right, found.wrong_words])
    parts = split.training, split.validation, split.test
    print("Training, validation and test words:", *(f"{len(part):,}" for part in parts), end="\n\n")
    header = ["System", "F1, published", "F1, here", "Words, published", "Words, here"]
    print_table([*header, "Words that differ"], rows)


def hyphenn(bench: Bench) -> None:
    """HypheNN's network against our default, on the held-out words of two lists."""
    rows = []
    for code in "is", "de":
        split = bench.split(code)
        ours = bench.trained(split, DEFAULT_DESIGN)
        theirs = bench.trained(split, letters_only("hyphenn"), bench.epochs["hyphenn"])
        for title, system in ("HypheNN", theirs), (DEFAULT, ours):
            found = bench.agreement(system, split)
            title = f"{NAMES[code]}, {len(split.training):,} / {len(split.test):,}: {title}"
            rows.append([title, found.positions_right, found.wrong_positions, found.words_right])
    print_table(
        ["Training / held-out words", "Positions right", "Wrong positions", "Words right"], rows
    )
