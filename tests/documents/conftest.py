import zipfile

import pytest

from tests.hyphenate.conftest import dic, hu  # noqa: F401


@pytest.fixture
def pack(tmp_path):
    def archive(name, parts):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as file:
            for part, content in parts.items():
                file.writestr(part, content, zipfile.ZIP_STORED if part == "mimetype" else None)
        return tmp_path / name

    return archive
