"""The files for LibreOffice: the dictionary under its drop-in name, and an extension."""

import io
import zipfile

from lxml import etree
from lxml.builder import ElementMaker

from patgen_nn import __version__
from patgen_nn.language.edition import Edition

_MANIFEST = "http://openoffice.org/2001/manifest"
_DESCRIPTION = "http://openoffice.org/extensions/description/2006"
_REGISTRY = "http://openoffice.org/2001/registry"
_CONFIGURATION = "dictionaries.xcu"


def extension_id(edition: Edition) -> str:
    return f"patgen-nn.hyphenation.{edition.locale}"


def libreoffice_files(dic: bytes, edition: Edition) -> dict[str, bytes]:
    """Each file by its name."""
    return {_dic_name(edition): dic, f"hyph-{edition.code}.oxt": render_oxt(dic, edition)}


def render_oxt(dic: bytes, edition: Edition) -> bytes:
    """An extension that replaces LibreOffice's own hyphenation of the locale."""
    documents = {
        "META-INF/manifest.xml": _manifest(),
        "description.xml": _description(edition),
        _CONFIGURATION: _configuration(edition),
    }
    members = {
        name: etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        for name, root in documents.items()
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {**members, _dic_name(edition): dic}.items():
            member = zipfile.ZipInfo(name)  # dated 1980, so that each run gives the same bytes
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _dic_name(edition: Edition) -> str:
    return f"hyph_{edition.locale.replace('-', '_')}.dic"


def _in(namespace: str, **attributes: str) -> dict[str, str]:
    return {f"{{{namespace}}}{k.replace('_', '-')}": value for k, value in attributes.items()}


def _manifest() -> etree._Element:
    make = ElementMaker(namespace=_MANIFEST, nsmap={"manifest": _MANIFEST})
    kind = "application/vnd.sun.star.configuration-data"
    entry = make("file-entry", _in(_MANIFEST, full_path=_CONFIGURATION, media_type=kind))
    return make("manifest", entry)


def _description(edition: Edition) -> etree._Element:
    make = ElementMaker(namespace=_DESCRIPTION, nsmap={None: _DESCRIPTION})
    name = "".join(filter(str.isprintable, edition.name))
    return make(
        "description",
        make("identifier", value=extension_id(edition)),
        make("version", value=__version__),
        make("display-name", make("name", f"Hyphenation: {name} (patgen-nn)", lang="en")),
    )


def _configuration(edition: Edition) -> etree._Element:
    make = ElementMaker()

    def prop(name: str, kind: str, value: str) -> etree._Element:
        return make("prop", _in(_REGISTRY, name=name, type=kind), make("value", value))

    # The bundled dictionaries use this node's name. Under any other, theirs would still win.
    node = make(
        "node",
        _in(_REGISTRY, name=f"HyphDic_{edition.locale}", op="fuse"),
        prop("Locations", "oor:string-list", f"%origin%/{_dic_name(edition)}"),
        prop("Format", "xs:string", "DICT_HYPH"),
        prop("Locales", "oor:string-list", edition.locale),
    )
    for name in ("Dictionaries", "ServiceManager"):
        node = make("node", _in(_REGISTRY, name=name), node)
    prefixes = {"oor": _REGISTRY, "xs": "http://www.w3.org/2001/XMLSchema"}
    names = _in(_REGISTRY, name="Linguistic", package="org.openoffice.Office")
    return ElementMaker(namespace=_REGISTRY, nsmap=prefixes)("component-data", names, node)
