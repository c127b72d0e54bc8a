"""What goes with a dictionary when it is passed on: a README and the licence."""

import io
import zipfile
from collections.abc import Mapping
from textwrap import TextWrapper

from patgen_nn.core.files import as_lines
from patgen_nn.language.edition import Edition
from patgen_nn.language.folders import BUNDLED

_WIDTH = 80


def papers(edition: Edition, stem: str, usage: str = "") -> dict[str, bytes]:
    """``README_<stem>.txt`` and, if we have the licence's text, ``LICENSE_<stem>.txt``."""
    texts = {path.stem: path for path in BUNDLED.glob("licences/*.txt")}
    files = {f"README_{stem}.txt": credit_lines(edition) + f"\n{usage}".encode() * bool(usage)}
    if edition.licence in texts:
        files[f"LICENSE_{stem}.txt"] = texts[edition.licence].read_bytes()
    return files


def credit_lines(edition: Edition) -> bytes:
    """The dictionary's header as plain text."""
    if not edition.is_ours:
        return as_lines(edition.notes or [f"Hyphenation patterns for {edition.name}"])
    wrapper = TextWrapper(_WIDTH, "", "    ", break_long_words=False, break_on_hyphens=False)
    return as_lines(map(wrapper.fill, edition.notes))


def archive(members: Mapping[str, bytes]) -> bytes:
    """A ZIP file that is the same on each run."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o644 << 16
            packed.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
