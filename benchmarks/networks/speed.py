"""Labelling speed, in words for each second of processor time."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from networks.bench import Bench, letters_only
from networks.scores import print_table
from patgen_nn.core.corpus import Corpus
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.generate.recombine import Recombiner
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.pipeline.label import shipped_tagger
from patgen_nn.tagger.backend import keras, tf
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.network import Networks
from patgen_nn.tagger.stored import TaggerData, read_tagger
from patgen_nn.tagger.tagger import Tagger

_WORDS, _CNN_WORDS, _BATCH, _RUNS = 30_000, 600, 512, 3


def _seconds(work: Callable[[], object], runs: int = _RUNS) -> float:
    """The least of the runs, so that warming up does not count."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _words(bench: Bench, code: str, data: TaggerData) -> Corpus:
    """Of what `build` labels most: real words in Hungarian, generated ones after a list."""
    alphabet, random = data.language.alphabet, np.random.default_rng(0)

    def draw() -> bytes:
        words = Corpus.from_marked(alphabet, list(Folder.of(code).real_words().weights))
        if not data.language.syllables:
            words = Recombiner(data.analogues).draw(2 * _WORDS, random)
        return "\n".join(random.permutation(words.words())[:_WORDS]).encode()

    return Corpus.from_marked(alphabet, bench.kept(f"{code}-speed.txt", draw).read_text("utf-8"))


def _members(cascade: Tagger) -> dict[str, Tagger]:
    """Each network as a tagger of its own."""
    language, design, found = cascade.language, cascade.networks.design, {}
    for name, member in zip(design.architectures, cascade.networks.members, strict=True):
        alone = replace(design, architectures=(name,))
        networks = Networks(alone, len(language.alphabet), 0, cascade.viewer.sight)
        networks.weights = member.get_weights()
        found[name] = Tagger(language, networks, cascade.viewer)
    return found


def _whole(data: TaggerData, words: Corpus) -> dict[str, list[object]]:
    """Words a second, and the words labelled otherwise than by conv-lstm."""
    cascade = Tagger.of(data)
    members = _members(cascade)
    taggers = {"Our default": cascade} | {f"{name} alone": one for name, one in members.items()}
    reference, rows = members["conv-lstm"].tag(words), {}
    for title, tagger in taggers.items():
        differing = wrong_words(reference, tagger.tag(words), data.language).sum()
        rows[title] = [_rate(partial(tagger.tag, words), len(words), 2), int(differing)]
    # Speed does not depend on the weights, so the CNN needs no training here.
    design = letters_only("cnn")
    weights = Networks(design, len(data.language.alphabet)).weights
    cnn = Tagger.of(replace(data, design=design, weights=weights, grammar=None))
    rows["The thesis's CNN"] = [
        _rate(partial(cnn.tag, words.slice(0, _CNN_WORDS)), _CNN_WORDS, 2),
        "",
    ]
    rows["The views, with no network"] = [
        _rate(partial(cascade.viewer.views, words), len(words)),
        "",
    ]
    return rows


def _rate(work: Callable[[], object], words: int, runs: int = _RUNS) -> int:
    return int(float(f"{words / _seconds(work, runs):.3g}"))


def _tries(name: str, letters: int, usual: int, longest: int) -> dict[str, int]:
    """One network alone, on full batches of words of the usual length."""

    def network(policy: str = "float32") -> Callable:
        keras.config.set_dtype_policy(policy)
        member = Networks(Design((name,)), letters).members[0]
        keras.config.set_dtype_policy("float32")
        return member

    def rate(member: Callable, length: int = usual, xla: bool = False) -> int:
        views = tf.ones((_BATCH, length, member.input_shape[-1]), tf.uint8)
        run = tf.function(member, autograph=False, jit_compile=xla)
        return _rate(lambda: run(views).numpy(), _BATCH, 12)

    plain = network()
    return {
        "Batches of one length (in use)": rate(plain),
        "Batches padded to their longest word": rate(plain, longest),
        "XLA, compiling not counted": rate(plain, xla=True),
        "16-bit numbers (bfloat16)": rate(network("mixed_bfloat16")),
    }


def speed(bench: Bench) -> None:
    """The released taggers against their parts and the thesis's CNN, and what else was tried."""
    released = {code: read_tagger(shipped_tagger(code)) for code in ("hu", "is")}
    words = {code: _words(bench, code, data) for code, data in released.items()}
    hungarian, icelandic = (_whole(data, words[code]) for code, data in released.items())
    header = [
        "Tagger",
        "Hungarian, words/s",
        "Words changed",
        "Icelandic, words/s",
        "Words changed",
    ]
    print_table(header, ([title, *row, *icelandic[title]] for title, row in hungarian.items()))

    lengths, data = words["hu"].lengths, released["hu"]
    longest = np.mean([part.max() for part in np.array_split(lengths, _WORDS // _BATCH)])
    shape = len(data.language.alphabet), round(lengths.mean()), round(longest)
    tries = {name: _tries(name, *shape) for name in data.design.architectures}
    rows = ([title, *(column[title] for column in tries.values())] for title in tries["conv-lstm"])
    print_table(["The network alone, words/s", *tries], rows)
