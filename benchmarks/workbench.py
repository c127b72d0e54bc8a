"""What `lint` finds in Pyphen's dictionaries. It takes about two minutes.

python benchmarks/workbench.py
"""

from collections import defaultdict
from itertools import chain
from pathlib import Path

import pyphen

from patgen_nn.lint.findings import Fault
from patgen_nn.pipeline.lint import lint


def table(header, rows):
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(f"{x:,}" if isinstance(x, int) else x for x in row), "|", flush=True)
    print()


def main():
    paths = sorted({Path(str(path)) for path in pyphen.LANGUAGES.values()})
    by_kind, harmed = defaultdict(list), 0
    for path in paths:
        result = lint(path)
        harmed += result.harmful
        for group in result.groups:
            by_kind[group.kind].append((path.name, group))
    print(f"lint: {harmed} of Pyphen's {len(paths)} dictionaries have a harmful finding\n")
    rows = []
    for kind in filter(by_kind.__contains__, Fault):
        shown = [(name, group.witness) for name, group in by_kind[kind] if group.witness]
        example = "NOT CONFIRMED" if kind.harmful else "harmless"
        if shown:
            name, one = max(shown, key=lambda pair: pair[1].is_real)
            example = (
                f"{name}:{one.line}: {one.engine} gives {one.found}; {one.instead} {one.other}"
            )
            example += "" if one.is_real else " (made up)"
        lines = sum(len(group.findings) for _, group in by_kind[kind])
        rows.append([kind.label, len(by_kind[kind]), lines, len(shown), example])
    table(["Fault", "Files", "Findings", "Files with a witness", "Example"], rows)


if __name__ == "__main__":
    main()
