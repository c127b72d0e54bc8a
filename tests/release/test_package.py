"""What an installation offers. .ci/package installs the built files themselves."""

import ast
import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from patgen_nn import __version__

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def setup():
    parser = ConfigParser()
    parser.read(ROOT / "setup.cfg")
    return parser


def imported(*folders):
    """The distributions that the code in these folders imports."""
    modules, providers = set(), packages_distributions()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    tops = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    found = (name for top in tops - {"patgen_nn"} for name in providers.get(top, ()))
    return {name.lower().replace("_", "-") for name in found}


def names(*requirements):
    return set(re.findall(r"^[\w-]+", "\n".join(requirements).lower(), re.MULTILINE))


def test_every_imported_library_is_declared(setup):
    needed, extras = setup["options"]["install_requires"], setup["options.extras_require"]
    assert imported("patgen_nn") <= names(needed, extras["hunspell"])
    assert imported("tests", "benchmarks", "scripts") - {"patgen-nn"} <= names(
        needed, extras["dev"]
    )


def test_every_package_is_listed(setup):
    found = {".".join(p.parent.relative_to(ROOT).parts) for p in ROOT.glob("patgen_nn/**/*.py")}
    assert set(setup["options"]["packages"].split()) == found | {"patgen_nn.dicts"}


@pytest.mark.parametrize(
    ("module", "planted", "verdict"),
    [
        ("core/marks.py", "", "0 broken"),
        ("patterns/dic_line.py", "def late(): import patgen_nn.patterns.matching", "circle BROKEN"),
        ("core/marks.py", "import patgen_nn.lists", "each other BROKEN"),
    ],
)
def test_the_import_rules_hold_and_can_fail(module, planted, verdict, tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(ROOT / "patgen_nn", tmp_path / "patgen_nn", ignore=ignored)
    (package / module).write_text((package / module).read_text() + planted)
    command = [Path(sys.executable).with_name("lint-imports"), "--config", ROOT / "setup.cfg"]
    assert verdict in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_the_version(cli):
    assert cli("--version") == f"patgen-nn, version {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("hy", "plain,hyphenate"),
        ("build --max", "plain,--max-size"),
        ("export --to t", "plain,tex"),
    ],
)
def test_shell_completion(typed, offered, finish):
    asked = {"COMP_WORDS": f"patgen-nn {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | asked | {"_PATGEN_NN_COMPLETE": "bash_complete"}
    assert finish(env=environment) == (0, offered + "\n", "")


def test_output_is_utf8_in_any_locale(toy, finish):
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert finish("hyphenate", "--lang", toy, "kőris", env=western) == (0, "kő-ris\n", "")
