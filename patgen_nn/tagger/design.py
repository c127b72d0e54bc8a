"""Which networks a tagger has, and how they decide together."""

from dataclasses import dataclass

from patgen_nn.core.errors import InputError

TAGS = ("bm", "bmes")
ENSEMBLES = ("mean", "vote", "cascade")
VIEW_GROUPS = ("letters", "classes", "lexicon")
MOST_NETWORKS = 9
NARROWEST, WIDEST = 0.1, 4.0


@dataclass(frozen=True)
class Design:
    """In a cascade, each network gets only the words of which those before it were unsure."""

    architectures: tuple[str, ...]
    ensemble: str = "mean"
    tags: str = "bm"  # bmes also tells whether a break follows the letter
    width: float = 1.0  # multiplies the units of every layer
    views: tuple[str, ...] = VIEW_GROUPS  # the published networks look at the letters alone

    def __post_init__(self) -> None:
        choices = [("tags", self.tags, TAGS), ("ensemble", self.ensemble, ENSEMBLES)]
        for what, given, known in [*choices, *(("view", v, VIEW_GROUPS) for v in self.views)]:
            if given not in known:
                raise InputError(f"unknown {what} {given!r}; use {', '.join(known)}")
        if not 1 <= len(self.architectures) <= MOST_NETWORKS:
            raise InputError(f"a tagger has 1 to {MOST_NETWORKS} networks")
        if not NARROWEST <= self.width <= WIDEST:
            raise InputError(f"the width must lie between {NARROWEST} and {WIDEST}")


DEFAULT_DESIGN = Design(("small-conv", "conv-lstm"), "cascade")
