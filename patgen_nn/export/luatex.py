"""The LuaLaTeX package, which does what TeX's patterns cannot."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib import resources

from patgen_nn.core.breaks import Break
from patgen_nn.core.files import as_lines
from patgen_nn.export.seam_patterns import bundled_seams, first_level, seams_tex
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.apostrophes import APOSTROPHES, with_apostrophe, with_every_apostrophe
from patgen_nn.patterns.dic_file import as_dictionary, parse_dic
from patgen_nn.patterns.dic_line import parsed
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet, format_pattern


def addon_names(edition: Edition) -> list[str]:
    """All that `addon_files` may give."""
    return [*_styles(edition), _data_name(edition), "patgen-nn.lua", seams_name(edition)]


def seams_name(edition: Edition) -> str:
    return f"hyph-{edition.tex_name}-x-seams.tex"


def _styles(edition: Edition) -> list[str]:
    """The package answers to the language's code too: patgen-nn-en is patgen-nn-en-us."""
    return [f"patgen-nn-{tag}.sty" for tag in dict.fromkeys([edition.tex_name, edition.code])]


def _data_name(edition: Edition) -> str:
    return f"patgen-nn-{edition.tex_name}.dat"


def addon_files(
    rules: ExportablePatterns, edition: Edition, two_levels: bytes | None = None
) -> dict[str, bytes]:
    """Each file by its name. `two_levels` is our ``.dic`` file that knows the seams, if any."""
    style = shipped("addon.sty").decode().replace("<<TAG>>", edition.tex_name)
    style = style.replace("<<ALSO>>", ",".join(edition.tex_languages))
    files = dict.fromkeys(_styles(edition), style.encode())
    both = parse_dic(two_levels.decode()) if two_levels else None
    if both and both.finds_seams:
        bundled = bundled_seams(edition.code)
        data = two_level_data(both, rules.exceptions, bundled)
        seams = {seams_name(edition): seams_tex(bundled or first_level(both), both.notes)}
    else:
        data, seams = addon_data(rules), {}
    return files | {_data_name(edition): data, "patgen-nn.lua": shipped("addon.lua")} | seams


def shipped(name: str) -> bytes:
    return resources.files(__package__).joinpath(name).read_bytes()


def addon_data(rules: ExportablePatterns) -> bytes:
    """For ``addon.lua``: patterns that break at a spelling change too, and the changes."""
    if (patterns := with_every_apostrophe(rules.patterns)) is not rules.patterns:
        spots = rules.respellings.items()
        twins = {with_apostrophe(text, x): spot for text, spot in spots for x in APOSTROPHES}
        rules = replace(rules, patterns=patterns, respellings=twins | rules.respellings)
    digits = patterns.digits
    lowest = min((digits[k][spot.at] for k, spot in rules.respellings.items()), default=10)
    deciding = [
        _line(letters, values, rules.respellings.get(letters))
        for letters, values in sorted(digits.items())
        if max(values) >= lowest
    ]
    written = patterns if rules.respellings else rules.written
    return _data(1, {"patterns": written, "exceptions": rules.exceptions, "deciding": deciding})


def two_level_data(
    dictionary: Dictionary, exceptions: Iterable[str] = (), more_seams: PatternSet | None = None
) -> bytes:
    """For ``addon.lua``: the lines of both levels as they are, to be matched as in libhyphen.

    `more_seams` add no break. They only tell which of the breaks are at seams.
    """
    sections = {
        "margins": map(str, (*dictionary.margins, *dictionary.compound_margins)),
        "letters": dictionary.letters,
        "exceptions": exceptions,
        "seams": _lines(dictionary.compounds or DicLevel()),
        "pieces": _lines(dictionary.patterns),
        "preferred": _lines(as_dictionary(more_seams).patterns) if more_seams else (),
    }
    return _data(2, sections)


def _lines(level: DicLevel) -> Iterator[str]:
    for line in level.lines.values():
        if "/" in line:
            pattern = parsed(line)
            changes = (spot for spot in map(pattern.break_at, pattern.odd_gaps) if spot.respells)
            line = _line(pattern.letters, pattern.digits, next(changes, None))
        yield line


def _line(letters: str, digits: bytes, change: Break | None) -> str:
    return "\t".join(map(str, (format_pattern(letters, digits), *(change or ()))))


def _data(version: int, sections: Mapping[str, Iterable[str]]) -> bytes:
    body = (line for name, lines in sections.items() for line in (f"[{name}]", *lines))
    return as_lines((f"% patgen-nn add-on data, format {version}", *body))
