"""Past a limit of docs/formats.md, a command refuses in one line, under a cap of 2 GB."""

import io
import zipfile
from gzip import compress

import pytest

from patgen_nn.commands.failures import plain_failures

MIB = 1 << 20
CAP = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # it reserves address space for each core
resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))  # ends a reader that would go on for ever"""


def packed(text, mib):
    """A small gzip file that unpacks to this many MiB."""
    return compress(text.encode() * (MIB // len(text.encode()) + 1)) * mib


def zipped(name, mib):
    buffer = io.BytesIO()
    archive = zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(name, "w") as member:
        for _ in range(mib):
            member.write(bytes(MIB))
    return buffer.getvalue()


def entities():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE a [<!ENTITY e0 "alma ">{nested}]><a><text>&e12;</text></a>'


INDUCE = "induce {} --out out.dic"
CASES = [
    (INDUCE, "a.gz", lambda: packed("al-ma" * 20 + "\n", 4000), "limit of 512 MiB"),
    (INDUCE, "a.gz", lambda: packed("a\n", 100), "limit of 30,000,000 lines"),
    (INDUCE, "a.gz", lambda: packed("alma😀", 500), "a.gz:1: a line of more than 16 MiB"),
    (INDUCE, "a.txt", lambda: "al-ma " * MIB, "a.txt:1: longer than 10,000 characters"),
    (INDUCE, "a.txt", lambda: "\n".join(map(chr, range(0x4E00, 0x9000))), "250 different"),
    (INDUCE, "a.xml", entities, "a.xml"),
    ("words {}", "a.xml", entities, "a.xml"),
    ("label {}", "a.gz", lambda: packed("alma\n", 4000), "limit of 512 MiB"),
    ("hyphenate --dic {} alma", "a.tex.gz", lambda: packed("a1b\n", 4000), "limit of 8 MiB"),
    ("export {}", "hyph_hu.dic", lambda: "UTF-8\n" + "a1b\n" * 9 * MIB, "limit of 32 MiB"),
    ("words a.txt --lang .", "language.toml", lambda: "#" * 2 * MIB, "limit of 1 MiB"),
    ("label --tagger {} words.txt", "a.npz", lambda: zipped("a.npy", 257), "more than 256 MiB"),
]


@pytest.mark.parametrize(
    ("command", "name", "content", "cause"), CASES, ids=[f"{c[0][:5]} {c[3]}" for c in CASES]
)
def test_refused(command, name, content, cause, write, finish, tmp_path):
    write(name, content())
    write("words.txt", "alma\n")
    status, _, said = finish(*command.format(name).split(), first=CAP, cwd=tmp_path)
    assert (status, said.count("\n")) == (1, 1), said
    assert cause in said


def test_a_lack_of_memory_is_no_traceback():
    with pytest.raises(Exception, match="out of memory"), plain_failures():
        bytearray(1 << 60)
