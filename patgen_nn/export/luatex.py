"""The LuaLaTeX package, which does what TeX's patterns cannot."""

from importlib import resources

from patgen_nn.core.files import as_lines
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import format_pattern


def addon_names(edition: Edition) -> list[str]:
    return [*(f"patgen-nn-{edition.code}.{kind}" for kind in ("sty", "dat")), "patgen-nn.lua"]


def addon_files(
    rules: ExportablePatterns, edition: Edition, two_levels: bytes | None = None
) -> dict[str, bytes]:
    """Each file by its name. `two_levels` is the ``.dic`` file that knows the seams, if any."""
    contents = shipped("addon.sty"), addon_data(rules), shipped("addon.lua")
    return dict(zip(addon_names(edition), contents, strict=True))


def shipped(name: str) -> bytes:
    return resources.files(__package__).joinpath(name).read_bytes()


def addon_data(rules: ExportablePatterns) -> bytes:
    """For ``addon.lua``: patterns that break at a spelling change too, and the changes."""
    digits = rules.patterns.digits
    lowest = min((digits[k][spot.at] for k, spot in rules.respellings.items()), default=10)
    deciding = [
        "\t".join(map(str, (format_pattern(letters, values), *rules.respellings.get(letters, ()))))
        for letters, values in sorted(digits.items())
        if max(values) >= lowest
    ]
    patterns = rules.patterns if rules.respellings else rules.written
    sections = {"patterns": patterns, "exceptions": rules.exceptions, "deciding": deciding}
    body = (line for name, lines in sections.items() for line in (f"[{name}]", *lines))
    return as_lines(("% patgen-nn add-on data, format 1", *body))
