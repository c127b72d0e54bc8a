"""Running an engine over many words in a process of its own.

Engines then run side by side, and one that crashes on a bad file cannot take its caller along.
A result is the word's pieces, spelt as broken and joined by soft hyphens.
"""

import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.breaks import pieces
from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engines import Engine, Libhyphen, PyphenEngine

JOINT = "\N{SOFT HYPHEN}"


def broken(engine: Engine, words: Iterable[str]) -> list[str]:
    return [JOINT.join(pieces(word, engine.breaks(word))) for word in words]


def broken_in_child(
    name: str, dic: Path, margins: tuple[int, int], encoding: str, words: Sequence[str]
) -> list[str]:
    """The results of "Pyphen" or "libhyphen"."""
    command = [sys.executable, "-P", "-m", __name__, name, str(dic), *map(str, margins), encoding]
    child = subprocess.run(command, input=_joined(words), capture_output=True, check=False)
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it crashed"
        raise InputError(f"{name} fails on this file: {cause}", dic)
    return child.stdout.decode().split("\n")[:-1]


def broken_in_luatex(
    addon: Mapping[str, bytes], margins: tuple[int, int], words: Sequence[str]
) -> list[str]:
    """The results of LuaTeX, given the add-on's ``patgen-nn.lua`` and ``patterns.dat``."""
    document = rf"\lefthyphenmin={margins[0]} \righthyphenmin={margins[1]}"
    files = {
        **addon,
        "words.txt": _joined(words),
        "run.lua": resources.files(__package__).joinpath("luatex.lua").read_bytes(),
        "run.tex": rf"{document} \directlua{{dofile('run.lua')}}\end".encode(),
    }
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = ["luatex", "--interaction=nonstopmode", "--no-shell-escape", "run.tex"]
        child = subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=False)
        if child.returncode:
            log = " ".join(child.stdout.decode(errors="replace").split())
            raise InputError(f"LuaTeX fails on these patterns: {log[-300:]}")
        return Path(folder, "broken.txt").read_bytes().decode().split("\n")[:-1]


def _joined(words: Iterable[str]) -> bytes:
    return "".join([f"{word}\n" for word in words]).encode()


def _child(name: str, dic: str, left: str, right: str, encoding: str) -> None:
    words = sys.stdin.buffer.read().decode().split("\n")[:-1]
    settings = Path(dic), int(left), int(right)
    try:
        engine = PyphenEngine(*settings) if name == "Pyphen" else Libhyphen(*settings, encoding)
    except InputError as error:
        sys.exit(error.cause)
    sys.stdout.buffer.write(_joined(broken(engine, words)))


if __name__ == "__main__":
    _child(*sys.argv[1:])
