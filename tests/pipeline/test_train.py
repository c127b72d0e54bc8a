import io
import json
import pickle
from zipfile import ZipFile

import numpy as np
import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.errors import InputError
from patgen_nn.pipeline.label import Labeller
from patgen_nn.pipeline.train import train
from patgen_nn.tagger.list_examples import HELD_OUT, split_list
from patgen_nn.tagger.stored import pack_arrays, read_arrays, read_tagger, render_tagger


@pytest.fixture(scope="module")
def tagger(toy_list, tmp_path_factory):
    path = tmp_path_factory.mktemp("tagger") / "toy.npz"
    train("xx", path, word_list=toy_list, epochs=4)
    return path


def test_the_tagger_learns_breaks_and_a_spelling_change(tagger):
    counts = read_tagger(tagger).report["held_out"][HELD_OUT]
    assert counts["words"] > 30 and counts["wrong"] <= 0.1 * counts["words"]
    words = ["Malixoda", "bodacker", "über"]
    assert Labeller(tagger=tagger).words(words) == ["Ma-lixo-da", "bo-dak-ker", "über"]


def test_an_interrupted_run_resumes_to_the_same_file(tagger, toy_list, tmp_path):
    def interrupt(stage, done, total):
        if stage == "Training" and done > 0.6 * total:
            raise KeyboardInterrupt

    out, reported = tmp_path / "toy.npz", []
    with pytest.raises(KeyboardInterrupt):
        train("xx", out, word_list=toy_list, epochs=4, progress=interrupt)
    assert not out.exists()
    train("xx", out, word_list=toy_list, epochs=4, progress=lambda *step: reported.append(step))
    assert min(done / total for stage, done, total in reported if stage == "Training") >= 0.5
    assert out.read_bytes() == tagger.read_bytes()


def test_label_prints_a_line_for_each_word(tagger, tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffmalido\r\nüber\r\n\r\nmalido\r\n".encode())
    result = CliRunner().invoke(
        main, ["label", "--tagger", str(tagger), str(tmp_path / "words.txt")]
    )
    assert result.stdout.split() == ["ma-li-do", "über", "ma-li-do"]
    assert "outside" in result.stderr


def test_a_split_by_lemma_keeps_its_forms_together(tmp_path):
    verbs = """
        walk talk jump look work call play open start help turn want ask need seem paint plant
        print learn clean count cook kick lift pull push rain rest wait
    """.split()  # noqa: SIM905
    (tmp_path / "list").write_text("".join(f"{verb}s\n{verb}ed\n" for verb in verbs) + "al-so\n")
    held_out = set(split_list("en", tmp_path / "list", by_lemma=True).held_out.words())
    assert held_out
    assert all((f"{verb}s" in held_out) == (f"{verb}ed" in held_out) for verb in verbs)


def test_a_tagger_reads_back_equal(tagger):
    assert render_tagger(read_tagger(tagger)) == tagger.read_bytes()


def _with_document(arrays, **changes):
    document = json.loads(arrays["document"].tobytes()) | changes
    return pack_arrays(arrays | {"document": np.frombuffer(json.dumps(document).encode(), "u1")})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data, arrays: b"", "damaged"),
        (lambda data, arrays: data[: len(data) // 2], "damaged"),
        (lambda data, arrays: data[:99_000] + bytes(9) + data[99_009:], "damaged"),
        (lambda data, arrays: pack_arrays(arrays | {"weights0": np.zeros(3)}), "do not fit"),
        (lambda data, arrays: pack_arrays(arrays | {"kinds": np.zeros(3)}), "damaged"),
        (lambda data, arrays: _with_document(arrays, format=99), "format 99"),
        (
            lambda data, arrays: _with_document(arrays, design={"architectures": ["x"]}),
            "unknown architecture",
        ),
    ],
)
def test_a_damaged_tagger_is_named(tagger, tmp_path, damage, cause):
    path = tmp_path / "bad.npz"
    path.write_bytes(damage(tagger.read_bytes(), read_arrays(tagger, "tagger")))
    with pytest.raises(InputError, match=f"bad.npz.*{cause}"):
        Labeller(tagger=path)


def test_loading_a_tagger_runs_no_code(tmp_path):
    class Writes:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    array = io.BytesIO()
    np.save(array, np.array([Writes()], object))
    for content in array.getvalue(), pickle.dumps(Writes()):
        with ZipFile(tmp_path / "bad.npz", "w") as archive:
            archive.writestr("document.npy", content)
        with pytest.raises(InputError, match="not a tagger"):
            read_tagger(tmp_path / "bad.npz")
    assert not (tmp_path / "ran").exists()
