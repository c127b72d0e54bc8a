from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.errors import InputError
from patgen_nn.pipeline import tune as tuning
from patgen_nn.pipeline.build import build
from patgen_nn.pipeline.hyphenate import Hyphenator
from patgen_nn.pipeline.tune import Choice, tune
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.list_examples import HELD_OUT, split_list
from patgen_nn.tagger.stored import read_tagger

TOY_LANGUAGE = """format = 1
code = "xx"
name = "Toy"
alphabet = "abcdeiklmnorstux"
vowels = "aeiou"
changes = { "c-k" = "k-k" }
"""


def test_the_best_tagger_drives_a_build(toy_list, tmp_path):
    (tmp_path / "language.toml").write_text(TOY_LANGUAGE)
    out = tmp_path / "toy.npz"
    options = [f"--lang={tmp_path}", f"--list={toy_list}", f"--out={out}", "--arch=hyphenn"]
    result = CliRunner().invoke(main, ["tune", *options, "--trials=2", "--epochs=2"])
    assert result.exit_code == 0, result.output
    assert "2 trials" in result.stdout and "0 (as train)" in result.stdout
    assert read_tagger(out).design.architectures == ("hyphenn",)
    words = toy_list.read_text().replace("{ck/k-k}", "ck").replace("-", "")
    (tmp_path / "words.txt").write_text(words)
    built = build(str(tmp_path), tmp_path / "out", tagger=out, words=[tmp_path / "words.txt"])
    assert Hyphenator(dic=built.paths[0]).word("malixoda") == "ma-lixo-da"


@pytest.fixture
def training(monkeypatch):
    """Stands in for the network, so that long searches take no time: the best pace is 2."""
    seen = SimpleNamespace(fits=[], before=lambda count: None)

    def fit(material, design, *_):
        seen.before(len(seen.fits))
        seen.fits.append((material, design))
        wrong = round(100 * abs(material.pace - 2))
        return SimpleNamespace(report={"held_out": {HELD_OUT: {"wrong": wrong}}})

    monkeypatch.setattr(tuning, "fit", fit)
    monkeypatch.setattr(tuning, "render_tagger", lambda data: b"tagger")
    return seen


@pytest.fixture
def search(toy_list, tmp_path, training):
    return lambda out="toy.npz", **options: tune("xx", toy_list, tmp_path / out, **options)


@pytest.fixture(params=["{}/shared.trials", "sqlite:///{}/trials.db"])
def storage(request, tmp_path):
    return request.param.format(tmp_path)


def test_the_search_starts_at_the_defaults_and_keeps_the_best(search, training):
    trials = search(trials=12).trials
    first = next(trial for trial in trials if trial.number == 0)
    assert first.choice.pace == first.choice.width == 1
    assert trials[0].wrong == min(trial.wrong for trial in trials) < first.wrong
    assert Choice.of(*training.fits[-1]) == trials[0].choice


def test_no_trial_sees_a_held_out_word(search, training, toy_list):
    search(trials=1)
    listed = split_list("xx", toy_list, by_lemma=True)
    (tried, _), (final, _), random = *training.fits, np.random.default_rng(0)
    learnt, validation = set(tried.examples(random).words()), set(tried.tests[HELD_OUT].words())
    assert set(tried.analogues.words()) == learnt
    assert validation and not validation & learnt
    assert (
        validation | learnt == set(listed.training.words()) == set(final.examples(random).words())
    )
    free = tried.lexicon.entries.select(tried.lexicon.free).words()
    assert not {*validation, *listed.held_out.words()} & set(free)


@pytest.mark.parametrize("stop", [0, 7])
def test_an_interrupted_search_resumes_to_the_same_trials(search, training, storage, stop):
    def interrupt(count):
        if count == stop:
            raise KeyboardInterrupt

    training.before = interrupt
    with pytest.raises(KeyboardInterrupt):
        search(trials=9, storage=storage)
    training.before = lambda count: None
    resumed = search(trials=9, storage=storage).trials
    assert len(training.fits) == 9 + 1
    assert resumed == search("whole.npz", trials=9).trials
    assert resumed != search("whole.npz", trials=9, seed=1).trials


def test_two_runs_at_once_share_the_trials(search, training, storage):
    def another_machine(count):
        if count == 1:
            training.before = lambda count: None
            search("other.npz", trials=4, storage=storage)

    training.before = another_machine
    trials = search(trials=6, storage=storage).trials
    assert len({trial.choice for trial in trials}) == 6
    assert len(training.fits) == 6 + 2


def test_other_inputs_start_a_study_of_their_own(search, toy_list, tmp_path):
    shorter = tmp_path / "shorter.wlh"
    shorter.write_text("\n".join(toy_list.read_text().split()[:-20]))
    others = [
        tune("xx", shorter, tmp_path / "toy.npz", trials=1),
        search(trials=1, epochs=2),
        search(trials=1, design=Design(("ffnn",))),
    ]
    assert len({tuned.study for tuned in [search(trials=1), *others]}) == 4


@pytest.mark.parametrize(
    ("place", "content", "cause"),
    [
        ("{}/notes.txt", "my notes\n", "notes.txt: not a file of trials"),
        ("{}/notes.txt", '{"op_code":0\n{}\n{}\n', "notes.txt: damaged"),
        ("{}/notes.txt/trials", "", "cannot write"),
        ("{}/toy.npz", "", "would replace"),
        ("sqlite:///{}/notes.txt", "my notes\n" * 100, "not a database"),
        ("nosuch://me:secret@/trials", "", "cannot use the database"),
    ],
)
def test_a_bad_storage_is_refused_and_left_whole(search, tmp_path, place, content, cause):
    (tmp_path / "notes.txt").write_text(content)
    with pytest.raises(InputError, match=cause) as refusal:
        search(storage=place.format(tmp_path))
    assert "secret" not in str(refusal.value) and "\n" not in str(refusal.value)
    assert (tmp_path / "notes.txt").read_text() == content


def test_a_short_list_is_refused(tmp_path):
    (tmp_path / "short.wlh").write_text("al-ma\nka-lap\n")
    with pytest.raises(InputError, match=r"short\.wlh: too few words"):
        tune("xx", tmp_path / "short.wlh", tmp_path / "toy.npz")
