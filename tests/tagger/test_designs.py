from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.corpus import Corpus
from patgen_nn.pipeline.label import Labeller
from patgen_nn.pipeline.train import train
from patgen_nn.tagger.architectures import ARCHITECTURES
from patgen_nn.tagger.design import TAGS, Design
from patgen_nn.tagger.network import Networks
from patgen_nn.tagger.stored import read_tagger, render_tagger
from patgen_nn.tagger.tagger import Tagger

WORDS, BROKEN = ["malixoda", "bodacker"], ["ma-lixo-da", "bo-dak-ker"]
MEMBERS = ("ffnn", "hyphenn", "small-conv")


@pytest.mark.parametrize(("name", "tags"), list(zip(ARCHITECTURES, cycle(TAGS))))
def test_each_architecture_learns_and_is_read_back(toy_list, tmp_path, name, tags):
    design = Design((name,), tags=tags, width={"cnn": 0.1, "lstm": 0.25}.get(name, 0.5))
    train("xx", tmp_path / "toy.npz", word_list=toy_list, design=design, epochs=3)
    labeller = Labeller(tagger=tmp_path / "toy.npz")
    assert labeller.data.design == design
    assert labeller.words(WORDS) == BROKEN


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("ffnn", (7 * 36 + 1) * 150 + 2 * 151 * 150 + 151 * 3),
        ("cnn", (8 * 36 + 1) * 1024 + (8 * 1024 + 1) * 1024 + 1025 * 3),
        ("lstm", 8 * 128 * (36 + 129) + 8 * 128 * (256 + 129) + 257 * 3),
        ("hyphenn", (8 * 36 + 1) * 41 + 42 * 3),
    ],
)
def test_published_networks_have_their_published_size(name, weights):
    assert sum(array.size for array in Networks(Design((name,)), letters=35).weights) == weights


@pytest.fixture(scope="module")
def ensemble(toy_list, tmp_path_factory):
    path = tmp_path_factory.mktemp("ensemble") / "toy.npz"
    options = ["--tags=bmes", "--ensemble=vote", "--epochs=3", *(f"--arch={m}" for m in MEMBERS)]
    result = CliRunner().invoke(
        main, ["train", "--lang=xx", f"--list={toy_list}", f"--out={path}", *options]
    )
    assert result.exit_code == 0, result.output
    data = read_tagger(path)
    assert data.design == Design(MEMBERS, "vote", "bmes")
    return data


@pytest.fixture(scope="module")
def strings(ensemble):
    """Random letters, on which the members disagree, and words of which they are sure."""
    alphabet = ensemble.language.alphabet
    rows = np.random.default_rng(0).choice(list(alphabet), (200, 8))
    return Corpus.from_marked(alphabet, [*map("".join, rows), *WORDS, "malido"])


@pytest.fixture(scope="module")
def opinions(ensemble, strings):
    """Each member's probabilities, when it is the whole tagger."""
    weights, found = iter(ensemble.weights), []
    for name, member in zip(MEMBERS, Tagger.of(ensemble).networks.members, strict=True):
        own = [next(weights) for _ in member.weights]
        alone = replace(ensemble, design=Design((name,), tags="bmes"), weights=own)
        found.append(Tagger.of(alone).probabilities(strings))
    assert (found[0].argmax(1) != found[1].argmax(1)).any()
    return np.stack(found)


def mean(opinions, _):
    return opinions.mean(0)


def vote(opinions, _):
    return np.eye(3)[opinions.argmax(2)].mean(0)


def cascade(opinions, strings):
    result = opinions[0]
    for opinion in opinions[1:]:
        unsure = strings.any_in_word(result.max(1) < 0.97)
        assert 0 < unsure.sum() < len(strings)
        result = np.where(strings.spread(unsure)[:, None], opinion, result)
    return result


@pytest.mark.parametrize("rule", [mean, vote, cascade])
def test_an_ensemble_joins_its_members_opinions(ensemble, strings, opinions, rule, tmp_path):
    design = replace(ensemble.design, ensemble=rule.__name__)
    (tmp_path / "toy.npz").write_bytes(render_tagger(replace(ensemble, design=design)))
    labeller = Labeller(tagger=tmp_path / "toy.npz")
    found = labeller.tagger.probabilities(strings)
    np.testing.assert_allclose(found, rule(opinions, strings), atol=1e-4)
    assert labeller.words(WORDS) == BROKEN
