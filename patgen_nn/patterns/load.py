"""Opening any pattern file as a dictionary."""

from pathlib import Path

from patgen_nn.patterns.dic_file import as_dictionary, is_dic, read_dic
from patgen_nn.patterns.dictionary import Dictionary


def load_dictionary(
    path: Path, left: int = 0, right: int = 0, encoding: str = "utf-8"
) -> Dictionary:
    """Open a ``.dic`` file or TeX patterns. `left` and `right` widen the file's margins.

    `encoding` is that of TeX patterns; a ``.dic`` file declares its own.
    """
    if is_dic(path):
        return read_dic(path, left, right)
    from patgen_nn.patterns.tex_file import read_tex  # late: it would slow a .dic file's start

    return as_dictionary(read_tex(path, encoding).combined(), left, right)
