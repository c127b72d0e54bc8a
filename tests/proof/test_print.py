"""`check` on a PDF: the breaks that it really prints."""

import pytest

from patgen_nn import check
from patgen_nn.documents.printed_breaks import read_print


@pytest.fixture
def pdf(write):
    """A PDF of these pages. A line is a text, or a text with its height and its type size.

    What follows a ^ is small, as a footnote's mark is.
    """

    def file(*pages):
        kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 400 600]>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            lines = [(x, 500 - 12 * n, 10) if isinstance(x, str) else x for n, x in enumerate(page)]
            shown = "".join(f"BT /F 1 Tf {s} 0 0 {s} 50 {y} Tm ({t}) Tj ET\n" for t, y, s in lines)
            shown = shown.replace("^", ") Tj /F 0.6 Tf (")
            objects.append(
                "<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>"
                f"/Contents {len(objects) + 2} 0 R>>"
            )
            objects.append(f"<</Length {len(shown)}>>stream\n{shown}endstream")
        body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
        return write("book.pdf", f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>", "cp1252")

    return file


def test_a_word_goes_on_past_footnotes_page_numbers_and_running_heads(pdf):
    head = ("a regény címe", 560, 10)
    path = pdf(
        [head, "ez itt egy", "nagy ka-", ("egy láb-", 100, 8), ("1", 50, 10)],
        [head, "lap, az meg asz-", "szony-", "nyal jön^3", ("jegyzet vége", 100, 8), ("2", 50, 10)],
    )
    text, splits = read_print(path)
    assert [(split.pieces, split.pages) for split in splits] == [
        (["ka", "lap"], [1]),
        (["láb", "jegyzet"], [1]),
        (["asz", "szony", "nyal"], [2, 2]),
    ]
    assert (splits[0].before, splits[2].after) == ("nagy ", " jön3")
    assert "szony" not in text and "vége" in text


def test_printed_breaks_are_judged_with_their_spelling_and_pages(pdf):
    right = ["asz-", "szonnyal, kulcs-", "csomó, ka-", "lap, kis-", "szoba, ÖSZ-", "SZE"]
    written = ["Kelet-", "Európa, MÁV-", "val, tudja-", "e, egy-", "egy, ajtó-", "ablak"]
    wrong = ["egy as-", "szony, a ka-", "lapja, kisz-", "szobában, azs-", "szonynak, va-", "sút"]
    checked = check(pdf(right, written, wrong, ["Megint a Va-", "sút."]))
    found = {doubt.word: (doubt.printed, doubt.suggested, doubt.pages) for doubt in checked.words}
    assert found == {
        "vasút": (["va-sút"], "vas-út", [3, 4]),
        "asszony": (["as-szony"], "asz-szony", [3]),
        "kisszobában": (["kisz-szobában"], "kis-szo-bá-ban", [3]),
        "asszonynak": (["azs-szonynak"], "asz-szony-nak", [3]),
    }
    assert (checked.words[0].word, str(checked.words[0].context)) == ("vasút", "szonynak, va-sút")
    assert {doubt.level for doubt in checked.words} == {"wrong"}


def test_only_what_is_printed_counts(cli, listed, pdf):
    assert "1 printed breaks: no" in cli(
        "check", pdf(["okosotthon okosott-", "hon"]), "--lang", listed
    )
    said = cli("check", pdf(["motor"], ["oko-", "sotthon"]), "--lang", listed, status=1)
    assert "oko-sotthon → okos-ott-hon" in said and "page 2" in said


def test_a_print_from_before_a_correction_is_found_out(toy, pdf, write):
    path, record = pdf(["az ko-", "lomb"]), write("record.txt", "kol-omb\n")
    assert not check(path, toy).words
    (doubt,) = check(path, toy, corrections=record).words
    assert (doubt.suggested, doubt.reason) == ("kol-omb", "suggested by your corrections")
