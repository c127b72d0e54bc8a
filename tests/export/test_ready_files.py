"""The files in dicts/ that users download as they are."""

import io
import zipfile

import pytest

from patgen_nn.language.folders import bundled_languages
from scripts.ready_files import released_files


def unpacked(path, content):
    """Archives are compared by their members, since each build of zlib packs in its own way."""
    if path.suffix == ".dic":
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [(one.filename, one.date_time, archive.read(one)) for one in archive.infolist()]


@pytest.mark.parametrize("code", bundled_languages())
def test_they_match_the_dictionary_and_its_settings(code):
    files = released_files(code)
    outdated = [
        path.name
        for path, content in files.items()
        if not path.exists() or unpacked(path, path.read_bytes()) != unpacked(path, content)
    ]
    assert not outdated, "run scripts/ready_files.py"
    assert code != "hu" or {"hyph-hu.oxt", "hyph-hu-tex.zip"} < {path.name for path in files}
