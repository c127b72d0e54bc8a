"""Dictionaries, taggers and label sources on one corpus."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from pathlib import Path

from patgen_nn.core.comparison import SideBySide
from patgen_nn.core.errors import InputError
from patgen_nn.formats.comparison import comparison_page
from patgen_nn.formats.files import write_files
from patgen_nn.pipeline.systems import Opinions, open_system, sample
from patgen_nn.verify.distances import Pair, flat_map

MAX_SYSTEMS = 26  # each has a letter on the map


def compare(
    names: Sequence[str | Path],
    word_lists: Sequence[Path] = (),
    lang: str | None = None,
    most: int = 50_000,
    encoding: str = "utf-8",
    html: Path | None = None,
) -> SideBySide:
    """Compare systems (see `open_system`) on the `most` frequent words; `html` gets a page."""
    if not 2 <= len(names) <= MAX_SYSTEMS:
        raise InputError(f"compare takes 2 to {MAX_SYSTEMS} dictionaries, taggers or lists")
    systems = [open_system(str(name), lang, encoding) for name in names]
    chosen = sample(systems, word_lists, encoding, most)
    words = list(chosen.words)
    if not words:
        raise InputError("no words of this language are known; pass a list with --words")
    left = max(system.language.left_min for system in systems)
    right = max(system.language.right_min for system in systems)
    opinions: list[Opinions] = [
        [
            spots and [spot for spot in spots if left <= spot.at <= len(word) - right]
            for word, spots in zip(words, system.breaks(words), strict=True)
        ]
        for system in systems
    ]
    order, pairs = range(len(systems)), {}
    for a, b in combinations_with_replacement(order, 2):
        pairs[a, b] = pairs[b, a] = Pair.of(opinions[a], opinions[b])
    distance = [[pairs[a, b].distance * (a != b) for b in order] for a in order]
    short = [Path(system.name).name for system in systems]
    result = SideBySide(
        short if len(set(short)) == len(short) else [system.name for system in systems],
        len(words),
        chosen.source,
        (left, right),
        [pairs[a, a].words / len(words) for a in order],
        [[pairs[a, b].agreement for b in order] for a in order],
        distance,
        flat_map(distance),
    )
    if html:
        write_files({html: comparison_page(result)})
    return result
