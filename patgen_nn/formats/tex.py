"""TeX pattern files, in hyph-utf8's conventions."""

import json
from collections.abc import Sequence

from patgen_nn import __version__
from patgen_nn.core.language import Language
from patgen_nn.core.patterns import TRIGGER, PatternSet


def without_changes(patterns: PatternSet) -> PatternSet:
    """The same plain breaks, and no break at all where the spelling would change."""
    if not patterns.changes:
        return patterns
    cancel = bytes.maketrans(bytes([TRIGGER]), bytes([TRIGGER + 1]))
    digits = {letters: values.translate(cancel) for letters, values in patterns.digits.items()}
    return PatternSet(digits, (), patterns.left_min, patterns.right_min)


def render_tex(patterns: PatternSet, language: Language, notes: Sequence[str] = ()) -> bytes:
    """``hyph-xx.tex``: a YAML header in comments, then the patterns without spelling changes."""

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    header = [
        f"title: {quoted(f'Hyphenation patterns for {language.name}')}",
        "language:",
        f"    name: {quoted(language.name)}",
        f"    tag: {quoted(language.code)}",
        f"version: {quoted(__version__)}",
        *(["licence:", f"    name: {quoted(language.licence)}"] if language.licence else []),
        "hyphenmins:",
        "    typesetting:",
        f"        left: {patterns.left_min}",
        f"        right: {patterns.right_min}",
        *(["notes:"] if notes else []),
        *(f"    - {quoted(note)}" for note in notes),
    ]
    lines = [*(f"% {line}" for line in header), r"\patterns{", *without_changes(patterns), "}", ""]
    return "\n".join(lines).encode()
