"""Soft hyphens in DOCX, ODT and EPUB. A bar in a sample is where one must go."""

import random
import re
import zipfile

import pytest

from patgen_nn import InputError
from patgen_nn.documents import archive
from patgen_nn.pipeline.documents import hyphenate_document, remove_soft_hyphens

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OASIS = "urn:oasis:names:tc:opendocument:xmlns"
ODF = " ".join(f'xmlns:{name}="{OASIS}:{name}:1.0"' for name in ("office", "text", "style"))
ODF += f' xmlns:fo="{OASIS}:xsl-fo-compatible:1.0"'
WORD_STYLES = f"""<w:styles {W}>
<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="en-US"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="N">
<w:rPr><w:lang w:val="hu-HU"/></w:rPr></w:style>
<w:style w:styleId="H"><w:name w:val="heading 1"/><w:basedOn w:val="N"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="De"><w:rPr><w:lang w:val="de-DE"/></w:rPr></w:style>
<w:style w:styleId="V"><w:name w:val="Verbatim Char"/></w:style>
</w:styles>"""
WRITER_STYLES = f"""<office:document-styles {ODF}><office:styles>
<style:default-style style:family="paragraph"><style:text-properties fo:language="hu"/>
</style:default-style>
<style:style style:name="En" style:family="paragraph"><style:text-properties fo:language="en"/>
</style:style>
<style:style style:name="Heading_20_1" style:family="paragraph"/>
<style:style style:name="Source_20_Text" style:family="text"/>
</office:styles></office:document-styles>"""
AUTOMATIC = """<office:automatic-styles>
<style:style style:name="P1" style:family="paragraph" style:parent-style-name="En"/>
<style:style style:name="T1" style:family="text">
<style:text-properties fo:language="hu"/></style:style>
<style:style style:name="T2" style:family="text">
<style:text-properties fo:language="zxx"/></style:style>
</office:automatic-styles><text:tracked-changes>
<text:changed-region text:id="i"><text:insertion/></text:changed-region>
<text:changed-region text:id="d"><text:deletion><text:p>sszonyba</text:p></text:deletion>
</text:changed-region></text:tracked-changes>"""


def parts(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name).decode() for name in file.namelist()}


def run(text, properties=""):
    space = ' xml:space="preserve"' * (text != text.strip())
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}<w:t{space}>{text}</w:t></w:r>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def deleted(text):
    return f"<w:del><w:r><w:delText>{text}</w:delText></w:r></w:del>"


@pytest.fixture
def docx(pack):
    def make(body):
        xml = f"{DECLARATION}<w:document {W}><!--alma--><w:p>{body}</w:p></w:document>"
        notes = f"{DECLARATION}<w:footnotes {W}><w:p>{run('levele')}</w:p></w:footnotes>"
        texts = {"word/document.xml": xml.replace("|", ""), "word/footnotes.xml": notes}
        return pack("a.docx", texts | {"word/styles.xml": WORD_STYLES}), xml

    return make


@pytest.fixture
def odt(pack):
    def make(body):
        xml = f"{DECLARATION}<office:a {ODF}>{AUTOMATIC}<text:p>{body}</text:p></office:a>"
        texts = {"content.xml": xml.replace("|", ""), "styles.xml": WRITER_STYLES}
        return pack("a.odt", {"mimetype": "application/vnd.oasis.opendocument.text"} | texts), xml

    return make


@pytest.fixture
def there_and_back(hu):
    """The parts with soft hyphens. Taking those out must give back every byte of every part."""

    def soften(source, **options):
        soft, back = source.with_stem("soft"), source.with_stem("back")
        hyphenate_document(source, soft, hu, **options)
        remove_soft_hyphens(soft, back)
        assert list(parts(back).items()) == list(parts(source).items())
        return parts(soft)

    return soften


def with_bars(xml):
    assert "\xad" not in xml  # Word would print it
    xml = re.sub('</w:t><w:softHyphen/><w:t( xml:space="preserve")?>', "|", xml)
    return xml.replace("</w:t><w:softHyphen/>", "|</w:t>")


@pytest.mark.parametrize(
    "body",
    [
        run(" le|ve|le &amp; asszonynak al|ma ") + run("anna@levele.hu"),
        run("l", "<w:b/>") + "<w:bookmarkStart/><w:proofErr/>" + run("e|ve|") + run("le"),
        run("al|")
        + "<w:r><w:commentReference/></w:r>"
        + run("ma")
        + "<w:r><w:tab/></w:r>"
        + run("le"),
        run("as") + run("szonynak", "<w:i/>"),
        run("alma ", '<w:lang w:val="en-GB"/>') + run("al|ma", '<w:lang w:eastAsia="zh-CN"/>'),
        run("leve") + run("le", '<w:lang w:val="en-GB"/>'),
        run("alma ", '<w:rStyle w:val="De"/>') + run("alma", '<w:rStyle w:val="V"/>'),
        run("al|ma", '<w:rPrChange><w:rPr><w:lang w:val="en"/></w:rPr></w:rPrChange>'),
        '<w:pPr><w:pStyle w:val="Loop"/></w:pPr>'
        + run("alma ")
        + run("al|ma", '<w:lang w:val="hu"/>'),
        field("TOC levele", run("alma") + "</w:p><w:p>" + run("alma")) + run(" al|ma"),
        field(" HYPERLINK levele", run("al|ma ")) + f"<w:hyperlink>{run('al|ma')}</w:hyperlink>",
        f'<w:fldSimple w:instr="TITLE">{run("alma")}</w:fldSimple>',
        f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{run('alma')}</w:sdtContent></w:sdt>",
        run("al|ma ") + deleted("levele") + f"<w:ins>{run('le|ve|le')}</w:ins>" + run(" al|ma"),
        run("le|vel") + f"<w:ins>{run('e|ke')}</w:ins>",
        run("levele") + deleted("sszony"),
        f"<w:moveFrom>{run('alma')}</w:moveFrom><w:moveTo>{run('al|ma')}</w:moveTo>",
        run("le")
        + f"<w:r><w:pict><w:txbxContent><w:p>{run('al|ma')}</w:p></w:txbxContent></w:pict></w:r>",
    ],
)
def test_docx(body, docx, there_and_back):
    source, marked = docx(body)
    soft = there_and_back(source)
    assert with_bars(soft["word/document.xml"]) == marked
    assert "le|ve|le" in with_bars(soft["word/footnotes.xml"])


def test_docx_keeps_the_spaces_at_a_runs_ends(docx, there_and_back):
    xml = there_and_back(docx(run(" alma "))[0])["word/document.xml"]
    assert re.findall('preserve">([^<]*)', xml) == [" al", "ma "]


@pytest.mark.parametrize(
    "body",
    [
        "le|ve|le<text:s/>asszonynak<text:tab/>al|ma<text:line-break/>le",
        "<text:span>l</text:span>e|<text:bookmark/>v<text:alphabetical-index-mark/>e|le",
        "al|<office:annotation><text:p>levele</text:p></office:annotation>ma",
        "al|ma<text:note><text:note-citation>alma</text:note-citation>"
        "<text:p>al|ma</text:p></text:note>",
        "<text:title>levele</text:title> <text:a>al|ma</text:a>",
        "<text:reference-mark-start/>levele<text:reference-mark-end/> al|ma",
        'a</text:p><text:p text:style-name="P1">alma '
        '<text:span text:style-name="T1">al|ma</text:span>',
        '<text:span text:style-name="T2">alma <text:span>alma</text:span></text:span> al|ma',
        '<text:span text:style-name="Source_20_Text">alma</text:span>',
        'levele<text:change text:change-id="d"/> al|ma',
        'le|vel<text:change-start text:change-id="i"/>e al|ma<text:change-end text:change-id="i"/>',
        "<text:index-body><text:p>levele</text:p></text:index-body>",
    ],
)
def test_odt(body, odt, there_and_back):
    source, marked = odt(body)
    assert there_and_back(source)["content.xml"] == marked.replace("|", "\xad")
    with zipfile.ZipFile(source.with_stem("soft")) as file:
        first = file.infolist()[0]
        assert (first.filename, first.compress_type, first.extra) == ("mimetype", 0, b"")


def test_a_second_run_and_the_authors_soft_hyphens_change_nothing(docx, odt, hu):
    own = "<w:r><w:t>leve</w:t><w:softHyphen/><w:t>le</w:t></w:r>"
    for source, part in (docx(own)[0], "word/document.xml"), (odt("leve\xadle")[0], "content.xml"):
        once, twice = source.with_stem("once"), source.with_stem("twice")
        assert part not in hyphenate_document(source, once, hu).parts
        assert hyphenate_document(once, twice, hu).parts == []


def test_skipping_by_style(docx, odt, there_and_back):
    word = docx(run("al|ma") + '</w:p><w:p><w:pPr><w:pStyle w:val="H"/></w:pPr>' + run("alma"))
    assert with_bars(there_and_back(word[0], skip=["Heading 1"])["word/document.xml"]) == word[1]
    writer = odt('alma</text:p><text:p text:style-name="Heading_20_1">alma')[0]
    assert there_and_back(writer, skip=["Heading 1"])["content.xml"].count("\xad") == 1
    with pytest.raises(
        InputError, match=r"a.odt: has no style named 'Heading1'; is it 'heading 1'"
    ):
        there_and_back(writer, skip=["Heading1"])


def book(pack, pages, language="hu", more=""):
    items = '<item href="t/nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
    items += '<item href="t/k%C5%91.xml" media-type="application/xhtml+xml"/>'
    package = f"<package><language>{language}</language>{more}{items}</package>"
    texts = {f"O/t/{name}": text.replace("|", "") for name, text in pages.items()}
    return pack("a.epub", {"mimetype": "application/epub+zip", "O/a.opf": package} | texts)


def test_epub(pack, there_and_back):
    pages = {
        "nav.xhtml": "<a>levele</a>",
        "kő.xml": "<?xml version='1.0'?>\r\n<html><title/><p class='a'>alma</p>al<b>|ma</b></html>",
        "b.xhtml": "<html xml:lang='en'>alma <q lang='hu'>al|ma</q></html>",
        "c.svg": "<text>levele</text>",
    }
    soft = there_and_back(book(pack, pages), skip=[".a"])
    assert {name: soft[f"O/t/{name}"].replace("\xad", "|") for name in pages} == pages
    source = book(pack, {"b.xhtml": "<head></head>asszony"})
    assert (
        '</style></head><span class="respell">as<span'
        in there_and_back(source, respell=True)["O/t/b.xhtml"]
    )


@pytest.mark.parametrize(
    ("text", "maker", "said"),
    [
        ("Az asszony levele megjött", "", "left 4 words whole in text marked as 'en'"),
        ("Az asszony levele megjött", "libepubgen/0.1.1", "taken for 'hu' by its words"),
        ("The letter has arrived", "libepubgen/0.1.1", "left 4 words whole"),
    ],
)
def test_a_books_language(text, maker, said, pack, cli, dic, tmp_path):
    source = book(pack, {"b.xhtml": text}, "en", f'<meta name="generator" content="{maker}"/>')
    out = tmp_path / "out.epub"
    assert said in cli("hyphenate", "--dic", dic, "--document", source, "--out", out)
    assert ("\xad" in parts(out)["O/t/b.xhtml"]) == ("taken" in said)


def test_no_file_of_the_users_is_replaced(docx, hu, write):
    source, theirs = docx(run("alma"))[0], write("theirs.docx", "theirs")
    for out, cause in (source, "is an input"), (theirs, "no record of writing this"):
        with pytest.raises(InputError, match=cause):
            hyphenate_document(source, out, hu)
    assert theirs.read_text() == "theirs"


LOCKED = '<e><CipherReference URI="a.xhtml"/></e>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.odt", {"content.xml": "<a/>", "META-INF/documentsignatures.xml": "<a/>"}, "is signed"),
        ("a.odt", {"content.xml": b"\x93\x01"}, "content.xml is encrypted or damaged"),
        ("a.epub", {"a.xhtml": "", "META-INF/encryption.xml": LOCKED}, "without DRM"),
        ("a.docx", {"xl/workbook.xml": "<a/>"}, "holds no text"),
        ("a.odt", {"content.xml": " " * (1 << 21)}, "larger than the limit of 1 MiB"),
        ("a.odt", {"a.png": " " * (1 << 23)}, "more than the limit of 4 MiB"),
    ],
)
def test_refusals(name, content, cause, pack, hu, monkeypatch):
    monkeypatch.setattr(archive, "MAX_PART_BYTES", 1 << 20)
    monkeypatch.setattr(archive, "MAX_ARCHIVE_BYTES", 1 << 22)
    source = pack(name, content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        hyphenate_document(source, source.with_stem("out"), hu)
    assert not source.with_stem("out").exists()


def test_damaged_files_give_a_result_or_a_clean_error(docx, odt, pack, hu, write):
    rng, refused = random.Random(0), 0
    for source in docx(run("alma"))[0], odt("alma")[0], book(pack, {"b.xhtml": "alma"}):
        for _ in range(100):
            data = bytearray(source.read_bytes())
            data[-1 - rng.randrange(rng.choice([200, len(data)]))] = rng.randrange(256)
            damaged = write(f"b{source.suffix}", bytes(data))
            try:
                hyphenate_document(damaged, source.with_stem("out"), hu)
            except InputError as error:
                assert error.path == damaged
                refused += 1
    assert 50 < refused < 300
