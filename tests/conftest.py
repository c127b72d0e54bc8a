"""Fixtures for tests that need data or programs from outside the repository."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

from patgen_nn.evaluate.engines import libhyphen_installed


@pytest.fixture(scope="session")
def shared_data() -> Path:
    """The folder of evaluation data that PATGEN_NN_DATA names."""
    folder = os.environ.get("PATGEN_NN_DATA")
    if not folder:
        pytest.skip("PATGEN_NN_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def require() -> Callable[..., None]:
    """`require("libhyphen", "lualatex")` skips the test if one is missing, or fails it in CI.

    A name is "libhyphen", a program, or anything else together with `found=`.
    """

    def check(*names: str, found: bool | None = None) -> None:
        for name in names:
            present = libhyphen_installed() if name == "libhyphen" else shutil.which(name)
            if not (present if found is None else found):
                (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return check


@pytest.fixture(scope="session")
def doc_blocks() -> Callable[[str, str], dict[str, str]]:
    """`doc_blocks("tex.md", "Install")` gives that section's first code block of each language."""

    def blocks(page: str, heading: str) -> dict[str, str]:
        text = (Path(__file__).parents[1] / "docs" / page).read_text()
        section = text.split(f"\n## {heading}\n")[1].partition("\n## ")[0]
        return dict(reversed(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)))

    return blocks
