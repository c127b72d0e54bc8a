from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--out", type=PATH, help="Write the list here.  [default: standard output]")
@click.option("--lang", default="hu", show_default=True, help="Whose spelling changes to undo.")
@click.option("--min-count", type=click.IntRange(1), default=1, help="Leave out rarer words.")
@encoding_option
def words(files: list[Path], out: Path | None, lang: str, min_count: int, encoding: str) -> None:
    """Count the words of FILES: plain text, Markdown, LaTeX, HTML, XML, ODT, DOCX, EPUB or PDF.

    Words split at the end of a line are joined again. `build --words` takes the list.
    """
    from patgen_nn.core.files import write_files
    from patgen_nn.core.ownership import refuse_to_lose
    from patgen_nn.pipeline.words import count_words

    refuse_to_lose([out] if out else [], files)
    counted = count_words(files, lang, encoding, min_count)
    if out:
        write_files({out: counted.lines().encode()})
    else:
        click.echo(counted.lines().encode(), nl=False)
    for path in counted.empty:
        click.echo(f"{path}: no words; a scanned page needs OCR first", err=True)
    total = sum(count for _, count in counted.counts)
    summary = f"{total:,} words, {len(counted.counts):,} different"
    click.echo(f"{summary}; {counted.splits:,} were split at a line's end", err=True)
