"""Names, headers and papers, as hyph-utf8 and LibreOffice's dictionaries want them."""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from lxml import etree

from patgen_nn.core.errors import InputError
from patgen_nn.export.libreoffice import nodes
from patgen_nn.export.release import publish
from patgen_nn.language.edition import Edition
from patgen_nn.language.folders import BUNDLED, bundled_languages
from patgen_nn.language.settings_file import named_language, read_language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.export import export

# What tools/yaml/validate-header.rb of hyph-utf8 asks for, and what else it allows.
REQUIRED = {"title", "copyright", "authors", "language", "notice", "licence", "hyphenmins"}
OPTIONAL = {"version", "changes", "texlive", "source", "known_bugs"}
FOREIGN = """\
% title: Hyphenation patterns for Ukrainian
% copyright: Copyright 2001 A. Author
% notice: This file is part of the hyph-utf8 package.
%     See the project's page.
% language:
%     name: Ukrainian
%     tag: uk
% authors:
%   -
%     name: A. Author
% licence:
%     - This file is available under any of these licences:
%     -
%         name: MIT
% hyphenmins:
%     typesetting:
%         left: 2
%         right: 2
% ==========================================
% Prose: that is: no YAML
"""


def valid_header(path):
    text = path.read_text().partition("\\patterns")[0].partition("=" * 42)[0]
    header = yaml.safe_load("\n".join(line[2:] for line in text.replace("\n%\n", "\n").split("\n")))
    assert REQUIRED <= set(header) <= REQUIRED | OPTIONAL
    assert set(header["language"]) == {"name", "tag"}
    assert all(set(pair) == {"left", "right"} for pair in header["hyphenmins"].values())
    return header


def member(oxt, name):
    with zipfile.ZipFile(oxt) as archive:
        return archive.read(name)


def squeezed(text):
    return "".join(text.replace("%", "").split())


@pytest.mark.parametrize("code", bundled_languages())
def test_every_file_with_a_header_names_all_sources_and_their_licences(code, tmp_path):
    language = named_language(code)
    publish(PatternSet.of(["a1b"]), language, tmp_path / "built", ["abab"])
    export(tmp_path / "built", tmp_path / "again")  # which knows only the header of the .dic file
    assert all(credit.endswith(")") for credit in language.credits)
    assert "CC BY-SA" in " ".join(language.credits)
    licence = (BUNDLED / f"licences/{language.licence}.txt").read_bytes()
    for out in (tmp_path / "built", tmp_path / "again"):
        headed = [
            path for kind in ("*.dic", "*.tex", "README*", "*.lic.txt") for path in out.rglob(kind)
        ]
        assert len(headed) == 10
        for path in headed:
            text = squeezed(path.read_text())
            assert all(squeezed(credit) in text for credit in language.credits), path
        for path in out.rglob("*.tex"):
            header = valid_header(path)
            assert path.name == f"hyph-{header['language']['tag']}.tex"
            assert header["language"]["name"] == language.name
            assert (header["version"], header["licence"]["name"]) == ("2027.1", language.licence)
            assert header["authors"] == [{"name": author} for author in language.authors]
            assert language.copyright in header["copyright"]
        assert [path.read_bytes() for path in out.rglob("LICENSE*")] == [licence] * 3
        oxt, stem = next(out.rglob("*.oxt")), f"hyph_{language.locale.replace('-', '_')}"
        assert member(oxt, f"LICENSE_{stem}.txt") == licence
        assert language.name in member(oxt, f"README_{stem}.txt").decode()
        assert language.name in member(oxt, "description.xml").decode()


def test_a_languages_export_has_the_header_of_todays_settings(toy, tmp_path):
    settings = Path(toy, "language.toml")
    settings.write_text(settings.read_text().replace("xx-XX", "xx-YY") + 'version = "3.1"')
    export(None, tmp_path / "out", lang=toy)
    assert valid_header(tmp_path / "out/tex/hyph-xx.tex")["version"] == "3.1"
    assert "% Version: 3.1\n" in (tmp_path / "out/libreoffice/hyph_xx_YY.dic").read_text()
    settings.write_text(settings.read_text().replace("3.1", "third"))
    with pytest.raises(InputError, match="numbers and dots"):
        read_language(settings)


def test_an_extensions_version_tells_corrections_apart(toy, tmp_path, write):
    def version(*corrections):
        export(None, tmp_path / "out", ["libreoffice"], lang=toy, corrections=corrections)
        description = member(tmp_path / "out/libreoffice/hyph-xx.oxt", "description.xml")
        return etree.fromstring(description).find("{*}version").get("value")

    one, other = write("one.txt", "mot-or"), write("other.txt", "sát-or")
    assert len({version(), version(one), version(other), version(one)}) == 3


def test_a_header_of_hyph_utf8_survives(tmp_path, write):
    export(write("hyph-uk.tex", FOREIGN + "\\patterns{а1б}"), out := tmp_path / "out")
    for folder in ("tex", "web"):
        assert (out / folder / "hyph-uk.tex").read_text() == FOREIGN + "\\patterns{\nа1б\n}\n"
    assert valid_header(out / "tex/hyph-uk.tex")["authors"] == [{"name": "A. Author"}]
    assert b"Ukrainian" in member(out / "libreoffice/hyph-uk.oxt", "description.xml")
    assert "A. Author" in (out / "libreoffice/README_hyph_uk_UA.txt").read_text()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("hyph_de.dic", "UTF-8\n% By: me: alone\n% {GPL\na1b\n"),
        ("hyph-de.tex", "% By: me: alone\n% {GPL\n\\patterns{a1b}"),
    ],
)
def test_other_comments_follow_a_valid_header(name, content, tmp_path, write):
    path = export(write(name, content), tmp_path / "out", ["tex"]).paths[0]
    assert valid_header(path)["licence"] == {"name": "See the original comments below"}
    assert "=\n% By: me: alone\n% {GPL\n\\patterns" in path.read_text()


@pytest.mark.parametrize(
    ("name", "option", "tag", "locales"),
    [
        ("mine.dic", "nl-NL,nl-BE", "nl", "nl-NL nl-BE nl-AW nl-SR"),
        ("mine.dic", "de-1996", "de-1996", "de-DE de"),
        ("mine.dic", "DE_ch_1901", "de-ch-1901", "de-CH"),
        ("hyph-de-1901.dic", "de-AT; de-CH", "de-1901", "de-AT de-CH"),
        ("hyph_de_AT.dic", None, "de-1996", "de-AT"),
        ("hyph_en_US.dic", None, "en-us", "en-US en-IL en-PH"),
        ("hyph_el_GR.dic", None, "el-monoton", "el-GR"),
        ("hyph_sr_Latn.dic", None, "sh-latn", "sr-Latn-RS"),
        ("hyph_mn_MN.dic", None, "mn-cyrl", "mn-MN mn-Cyrl-MN"),
        ("hyph_eo.dic", None, "eo", "eo"),
    ],
)
def test_tags_and_locales(name, option, tag, locales, tmp_path, write):
    paths = export(write(name, "UTF-8\na1b\n"), tmp_path / "out", locale=option).paths
    assert valid_header(tmp_path / f"out/tex/hyph-{tag}.tex")["language"]["tag"] == tag
    settings = member(next(path for path in paths if path.suffix == ".oxt"), "dictionaries.xcu")
    ours = "//node[prop/@*='Locations']/prop[@*='Locales']/value/text()"
    assert " ".join(etree.fromstring(settings).xpath(ours)) == locales


def test_no_bundled_node_loses_a_locale(shared_data):
    rows = (shared_data / "libreoffice-nodes/nodes.tsv").read_text().splitlines()[1:]
    for name, listed in (row.split("\t") for row in rows):
        for tag in listed.split():
            found = nodes(replace(Edition("xx", "xx", ""), locale=tag))
            assert found[0].name == name
            assert sorted(tag for node in found for tag in node.locales) == sorted(listed.split())
