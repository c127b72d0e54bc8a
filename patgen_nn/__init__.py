"""Hyphenation patterns distilled from a neural tagger.

>>> from patgen_nn import Hyphenator
>>> Hyphenator("hu").word("asszony")
'asz-szony'
"""

from importlib import import_module

__version__ = "0.1.0"

# Each name is imported on first use, since `build` takes a second. __init__.pyi has their types.
_HOMES = {
    "Break": "core.breaks",
    "Hyphenator": "pipeline.hyphenate",
    "InputError": "core.errors",
    "build": "pipeline.build",
    "check": "pipeline.check",
    "fix": "pipeline.fix",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
