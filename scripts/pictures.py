"""Draw docs/images/: one narrow column in each real program, with stock patterns and with ours.

    python scripts/pictures.py [--dic FILE]

It needs LibreOffice, LuaLaTeX, Chromium, WeasyPrint, poppler and the DejaVu fonts, and installs
nothing outside a temporary folder. A line's end is marked where the other side has no such break.
"""

import argparse
import os
import re
import subprocess
from collections.abc import Callable
from contextlib import chdir
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyphen
from jinja2 import Template
from lxml import etree
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from weasyprint import HTML

from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.pipeline import install_libreoffice
from patgen_nn.pipeline.convert import open_source
from patgen_nn.pipeline.export import export
from patgen_nn.pipeline.hyphenate import Hyphenator

# Written to hold words on which the dictionaries differ; in ordinary text they seldom do.
TEXT = (
    "Az idős asszony új okosotthonában George és Arthur valamennyi este Shakespeare drámáit "
    "nézte a Netflixen, és messze elkerülte Cambridge utcáit."
)
WIDTHS = {"libreoffice": 27, "tex": 27, "web": 44, "weasyprint": 27}  # millimetres
DPI = 200
ROOT = Path(__file__).parents[1]
STOCK = Path(str(pyphen.LANGUAGES["hu_HU"]))


class Side(NamedTuple):
    dic: Path
    ours: bool


def run(*command: str | Path) -> str:
    return subprocess.run(command, input="", capture_output=True, text=True, check=True).stdout


def page(width: int, hyphens: str) -> str:
    style = f"width: {width}mm; font: 10pt DejaVu Serif; text-align: justify; hyphens: {hyphens}"
    return f"<!doctype html><html lang=hu><meta charset=utf-8><p style='{style}'>{TEXT}"


def libreoffice(side: Side, width: int) -> Path:
    for name in ("UserInstallation", "UNO_SHARED_PACKAGES_CACHE"):
        os.environ[name] = Path(name).absolute().as_uri()
    install_libreoffice.install(open_source(side.dic, "hu-HU"), shared=os.geteuid() == 0)
    template = Template((ROOT / "scripts/column.fodt.j2").read_text(), autoescape=True)
    Path("column.fodt").write_text(template.render(width=width, text=TEXT))
    run("soffice", "--headless", "--convert-to", "pdf", "column.fodt")
    return side.dic


def tex(side: Side, width: int) -> Path:
    patterns = side.dic if side.ours else Path(run("kpsewhich", "hyph-hu.tex").strip())
    if side.ours:
        for path in export(side.dic, Path(), ["tex"], "hu-HU").paths:
            path.rename(path.name)
    Path("column.tex").write_text(
        r"\documentclass{article}\usepackage[magyar]{babel}\usepackage{fontspec}"
        + r"\usepackage{patgen-nn-hu}" * side.ours
        + r"\setmainfont{DejaVu Serif}\pagestyle{empty}\begin{document}"
        + r"\hyphenpenalty=0 \doublehyphendemerits=0 "
        + rf"\parbox{{{width}mm}}{{{TEXT}}}\end{{document}}"
    )
    run("lualatex", "column.tex")
    return patterns


def web(side: Side, width: int) -> Path:
    Path("column.html").write_text(Hyphenator(dic=side.dic).html(page(width, "manual")))
    options = "--headless --no-sandbox --disable-background-networking --no-pdf-header-footer"
    run(
        "chromium",
        *options.split(),
        "--user-data-dir=.",
        "--print-to-pdf=column.pdf",
        "column.html",
    )
    return side.dic


def weasyprint(side: Side, width: int) -> Path:
    dic = export(side.dic, Path(), ["web"], "hu-HU").paths[0] if side.ours else side.dic
    Path("column.html").write_text(page(width, "auto"))
    pyphen.LANGUAGES["hu"] = dic.absolute()
    HTML("column.html").write_pdf("column.pdf")
    return side.dic


PROGRAMS: dict[str, Callable[[Side, int], Path]] = {
    program.__name__: program for program in (libreoffice, tex, web, weasyprint)
}


def column(pdf: Path, other: Hyphenator) -> Image.Image:
    """The PDF's text, with a mark on each break that `other` does not have."""
    allowed = {spot.split(word) for word in re.findall(r"\w+", TEXT) for spot in other.breaks(word)}
    run("pdftoppm", "-r", str(DPI), "-png", "-singlefile", pdf, pdf.with_suffix(""))
    picture = Image.open(pdf.with_suffix(".png")).convert("RGB")
    marks = Image.new("RGB", picture.size, "white")
    words = etree.fromstring(run("pdftotext", "-bbox", pdf, "-")).iter("{*}word")
    for first, second in pairwise(word for word in words if re.search(r"\w", word.text)):
        halves = tuple(re.sub(r"\W", "", word.text) for word in (first, second))
        if first.text.endswith(("-", "‐")) and halves not in allowed:
            for word in (first, second):
                box = [
                    float(word.get(side)) * DPI / 72 for side in ("xMin", "yMin", "xMax", "yMax")
                ]
                ImageDraw.Draw(marks).rectangle(box, "#ffe9a8")
    picture = ImageChops.multiply(picture, marks)
    return picture.crop(ImageOps.invert(picture).getbbox())


def side_by_side(columns: dict[str, Image.Image]) -> Image.Image:
    margin, top = 40, 90
    width, height = map(max, zip(*(image.size for image in columns.values()), strict=True))
    sheet = Image.new("RGB", (2 * width + 4 * margin, top + height + margin), "white")
    font = ImageFont.truetype("DejaVuSans-Bold.ttf", 26)
    for index, (title, image) in enumerate(columns.items()):
        left = margin + index * (width + 2 * margin)
        ImageDraw.Draw(sheet).text((left, 30), title, "#555555", font)
        sheet.paste(image, (left, top))
    return sheet.quantize(64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dic", type=Path, help="default: the released Hungarian dictionary")
    dic = (parser.parse_args().dic or shipped_dictionary("hu")).absolute()
    images = ROOT.absolute() / "docs" / "images"
    images.mkdir(exist_ok=True)
    for name, typeset in PROGRAMS.items():
        with TemporaryDirectory() as left, TemporaryDirectory() as right:
            used = []
            for folder, side in ((left, Side(STOCK, False)), (right, Side(dic, True))):
                with chdir(folder):
                    os.environ["TEXMFHOME"] = folder  # or stock would be an installed copy of ours
                    used.append(Hyphenator(dic=typeset(side, WIDTHS[name])))
            columns = {
                "stock": column(Path(left, "column.pdf"), used[1]),
                "patgen-nn": column(Path(right, "column.pdf"), used[0]),
            }
        side_by_side(columns).save(images / f"{name}.png", optimize=True)
        print(images / f"{name}.png")


if __name__ == "__main__":
    main()
