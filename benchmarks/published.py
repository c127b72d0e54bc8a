"""The published neural hyphenators beside our default, and the studies of docs/networks.md.

    python benchmarks/published.py --data DIR [PART]...

DIR holds hu-nerkor, hu-sigmorphon, hu-hunspell, is, cs, en and de. Each part prints Markdown
tables, and a study also draws its plot. Taggers and their labels are kept in the cache under the
names of their settings: delete it after a change to the code or the data.
"""

from importlib import import_module
from pathlib import Path

import click
from networks.bench import Bench

from patgen_nn.commands.failures import plain_failures

ROOT = Path(__file__).parents[1]
MODULES = {
    "hungarian": "tables",
    "hyphenn": "tables",
    "speed": "speed",
    "size": "studies",
    "views": "studies",
    "domain": "studies",
    "errors": "errors",
    "multilingual": "multilingual",
}
# An epoch of the CNN takes a core 6 minutes, and one of the feed-forward network 3 seconds.
EPOCHS = {"ffnn": 16, "cnn": 2, "lstm": 8, "hyphenn": 24}
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(MODULES)))
@click.option("--data", type=FOLDER, envvar="PATGEN_NN_DATA", required=True)
@click.option(
    "--cache", type=FOLDER, default=ROOT / "out/published", help="[default: out/published]"
)
@click.option("--images", type=FOLDER, default=ROOT / "docs/images", help="[default: docs/images]")
@click.option(
    "--epochs",
    type=(click.Choice(list(EPOCHS)), click.IntRange(1)),
    multiple=True,
    metavar="NETWORK N",
    help=f"[default: {', '.join(f'{name} {count}' for name, count in EPOCHS.items())}]",
)
def main(
    parts: tuple[str, ...],
    data: Path,
    cache: Path,
    images: Path,
    epochs: tuple[tuple[str, int], ...],
) -> None:
    bench = Bench(data, cache, images, EPOCHS | dict(epochs))
    for part in parts or MODULES:
        print(f"## {part}\n")
        with plain_failures():
            getattr(import_module(f"networks.{MODULES[part]}"), part)(bench)


if __name__ == "__main__":
    main()
