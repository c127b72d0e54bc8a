import json
import subprocess
from dataclasses import replace

from lxml import html

from patgen_nn.correct.impose import read_corrections
from patgen_nn.distil.report import BuildReport, Comparison, Doubt, Epoch, Faults, SizePoint
from patgen_nn.distil.report_files import report_files
from patgen_nn.pipeline.hyphenate import Hyphenator

ODD = "<script>document.title='ran'</script>"
BARE = BuildReport("Toy", "1.0", 2000, 30, {})
FULL = replace(
    BARE,
    labels={ODD: 3},
    scores=[Comparison("Seams", "gold", 400, {"patgen-nn": 8, "stock": 20})],
    sizes=[SizePoint(1000, 0.9), SizePoint(2000, 0.95)],
    training=[Epoch(0.2, 0.9), Epoch(0.1, 0.95), Epoch(float("nan"), 0.95)],
    faults=[Faults("wrong break", 2, [(ODD, "=1+1")])],
    review=[
        Doubt("oko-sott-hon", "the sources disagree, twice", {"tagger": "okos-ott-hon"}),
        Doubt("asz-szon", "unsure\nmo-tor", {}),
        Doubt("=1+1", ODD, {"stock": ODD}),
    ],
)


def test_chromium_shows_every_part_and_runs_nothing(write, tmp_path, require):
    require("chromium")
    page, picture = write("report.html", report_files(FULL)["report.html"]), tmp_path / "page.png"
    command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    command += ["--disable-background-networking", "--dump-dom", f"--screenshot={picture}"]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, check=True, timeout=300)
    tree = html.fromstring(done.stdout.decode())
    assert tree.findtext(".//title") == "Toy hyphenation patterns"
    assert tree.xpath("//script | //@src | //@href") == []
    assert [len(chart.xpath(".//*[@id='data']//use")) for chart in tree.xpath("//svg")] == [2, 2, 3]
    assert tree.xpath("//td[contains(@class, 'best')]")[0].text_content().split() == ["8", "2.00%"]
    assert f"{ODD} → =1+1" in tree.get_element_by_id("faults").text_content()
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_empty_parts_are_left_out_and_one_point_is_drawn():
    assert html.fromstring(report_files(BARE)["report.html"]).xpath("//h2") == []
    page = report_files(replace(BARE, sizes=[SizePoint(2000, 1.0)]))["report.html"]
    assert len(html.fromstring(page).xpath("//*[@id='data']//use")) == 1


def test_the_json_is_strict_and_names_its_fields():
    data = json.loads(report_files(FULL)["report.json"], parse_constant=int)
    assert data["format"] == 1
    assert data["sizes"][0] == {"size": 1000, "agreement": 0.9}
    assert data["faults"][0]["examples"] == [[ODD, "=1+1"]]


def test_the_edited_review_list_is_a_corrections_file(write, toy, language, cli):
    text = report_files(FULL)["review.txt"].decode()
    assert not any(line.startswith("=") for line in text.splitlines())
    path = write("review.txt", text.replace("\noko-sott-hon", "\nokos-ott-hon"))
    assert read_corrections(path, language) == ["okos-ott-hon", "as^szon", "asz-szon"]
    cli("fix", "--lang", toy, "--file", path)
    assert Hyphenator(toy).word("okosotthon") == "okos-ott-hon"
