"""Brings the released files in dicts/ in line with their language.toml and with each other.

Run it after a dictionary, a language.toml or the LuaLaTeX package has changed. It renews the header
of each .dic file, and writes the extension and the TeX archive of the READY languages.
"""

from pathlib import Path

from patgen_nn.core.files import write_files
from patgen_nn.export.libreoffice import oxt_name, render_oxt
from patgen_nn.export.papers import archive
from patgen_nn.export.tex import tex_files
from patgen_nn.language.folders import bundled_languages, shipped_dictionary, with_two_levels
from patgen_nn.language.settings_file import named_language
from patgen_nn.pipeline.convert import open_choice
from patgen_nn.pipeline.languages import Choice

READY = ("hu",)  # each new copy of these files adds 3 MB to the repository's history


def released_files(code: str) -> dict[Path, bytes]:
    """What the language's files should hold. The corrections of whoever runs this stay out."""
    paths = with_two_levels(shipped_dictionary(code))
    source = open_choice(Choice(paths, code, applied=(), pending=()))
    files = dict(zip(paths, (source.dic, source.for_libreoffice), strict=False))
    limit = named_language(code).max_kb
    if limit and max(map(len, files.values())) > 1000 * limit:
        raise SystemExit(f"{code}: the new header takes a file past max_kb; build it again")
    if code in READY:
        edition, folder = source.edition, paths[0].parent
        tex = tex_files(source.rules, edition, source.two_levels)
        files[folder / oxt_name(edition)] = render_oxt(source.for_libreoffice, edition)
        files[folder / f"hyph-{edition.tex_name}-tex.zip"] = archive(tex)
    return files


if __name__ == "__main__":
    for code in bundled_languages():
        files = released_files(code)
        write_files(files, edits=list(files))
        print(*files, sep="\n")
