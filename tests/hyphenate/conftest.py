"""A dictionary that breaks before a consonant and a vowel, and respells ssz."""

import pytest

from patgen_nn.pipeline.hyphenate import Hyphenator

VOWELS = "aáeéiíoóöőuúüű"
PATTERNS = [f"1{consonant}{vowel}" for consonant in "bdfghjklmnprstv" for vowel in VOWELS]


@pytest.fixture(scope="module")
def dic(tmp_path_factory):
    path = tmp_path_factory.mktemp("dic") / "hyph_hu.dic"
    header = ["UTF-8", "LEFTHYPHENMIN 2", "RIGHTHYPHENMIN 2", "s7sz/sz=,1,1"]
    path.write_text("\n".join([*header, *PATTERNS]))
    return path


@pytest.fixture(scope="module")
def hu(dic):
    return Hyphenator(dic=dic)
