"""The dictionary that a language's code stands for."""

from pathlib import Path

from patgen_nn.language.folders import (
    shipped_dictionary,
    stamp,
    user_files,
)


def released_dictionary(lang: str) -> Path:
    """The language's dictionary with the user's corrections, made anew if either has changed."""
    shipped = shipped_dictionary(lang)
    corrections, fixed = user_files(shipped)
    if not corrections.exists():
        return shipped
    made_from = stamp(shipped.read_bytes(), corrections.read_bytes())
    if not (fixed.exists() and fixed.read_bytes().endswith(made_from)):
        from logging import getLogger  # late: only corrections need these

        from patgen_nn.pipeline.fix import fix_language

        getLogger(__name__).warning("Applying %s to the current release...", corrections)
        fix_language(lang)
    return fixed
