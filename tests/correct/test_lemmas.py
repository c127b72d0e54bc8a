"""Which words are forms of which."""

from pathlib import Path

import pytest

from patgen_nn import Hyphenator, InputError, fix
from patgen_nn.correct.lemmas import lemmas_of
from patgen_nn.language.settings_file import named_language


@pytest.fixture(scope="module")
def families():
    lemmas = {code: lemmas_of(named_language(code)) for code in ("hu", "en")}
    return lambda code, word: {
        form for lemma in lemmas[code].of(word) for form in lemmas[code].forms(lemma)
    }


@pytest.mark.parametrize(
    ("code", "word", "forms", "others"),
    [
        ("hu", "pénzét", "pénz pénze pénzünkből pénzzel", "pénzes pénztár pénzügy"),
        ("hu", "bokor", "bokrok bokrot bokorban", "bokros"),
        ("hu", "levelek", "levél levelét levélben", "levelez levelező"),
        ("hu", "mutatják", "mutat mutassa mutathatja mutatni", "mutató mutatós mutatvány"),
        ("hu", "szeretünk", "szeret szeresse", "szeretet szeretetet szerető"),
        ("hu", "adatokra", "adat adatait", "ad adok"),
        ("hu", "budapesten", "budapest budapestre", "budapesti budapestiek"),
        ("en", "craved", "crave craves craving", "craven"),
        ("en", "worked", "work works working", "worker workers workable"),
        ("en", "studies", "study studied studying", "student studio"),
    ],
)
def test_any_form_leads_to_the_whole_paradigm_and_to_no_derived_word(
    code, word, forms, others, families
):
    found = families(code, word)
    assert set(forms.split()) - found == set()
    assert set(others.split()) & found == set()


def test_a_languages_own_endings_decide(toy):
    Path(toy, "endings.toml").write_text(
        "[parts]\nplural = 'ok'\n[kinds.noun]\n'>' = '{plural} | nak'\n"
    )
    assert {one.after for one in fix("mot-or", toy).others} == {"mot-o-rok", "mot-or-nak"}
    assert Hyphenator(toy).word("motorban") == "mo-tor-ban"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[kinds.noun]\n'>' = '(ok'", "unterminated"),
        ("[kinds.noun]\n'>' = '{plural}'", "'plural' is used before"),
        ("format = 2\n[kinds]", "format"),
        ("[kind.noun]", "unknown field"),
        ("[kinds", "Expected"),
    ],
)
def test_a_fault_in_the_endings_is_named(text, cause, toy):
    Path(toy, "endings.toml").write_text(text)
    with pytest.raises(InputError, match=f"endings.toml: .*{cause}"):
        fix("mot-or", toy)
