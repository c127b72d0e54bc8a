"""Asking LibreOffice Writer how it breaks a few words, to see which dictionary it uses.

Each word is typeset many times, with a millimetre more room on its line each time, and the PDF
shows where the lines end. That works in any installation, with or without its Python.
"""

import re
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.errors import InputError
from patgen_nn.core.programs import run_program
from patgen_nn.evaluate.engine_check import made_up_words
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.export.office_programs import command_line, folder_for
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.reports.pages import render_page

_WORDS = 4
_CANDIDATES = 5000
_LENGTHS = range(5, 13)  # Writer leaves shorter words whole
_NATIVE = 8  # letters; shorter words on which dictionaries differ are mostly foreign names
_ROOMS = range(4, 36)  # millimetres
_PATIENCE = 120  # seconds
_LINE_END = re.compile(r"(\d)([^\d*]+?)[-\x02\xad\u2010\ufffe]")


def telling_words(ours: Dictionary, locale: str) -> list[str]:
    """Frequent words that we break where the stock dictionary does not, as far as there are any."""
    from wordfreq import available_languages, top_n_list  # late: it takes a moment

    code, path = locale.partition("-")[0], stock_dictionary(locale)
    frequent = top_n_list(code, _CANDIDATES) if code in available_languages() else []
    stock = read_dic(path) if path else None

    def fits(word: str) -> bool:
        return len(word) in _LENGTHS and word.isalpha() and bool(line_ends(ours, word))

    def tells(word: str) -> bool:
        return stock is None or bool(line_ends(ours, word) - line_ends(stock, word))

    found = list(
        islice(filter(tells, filter(fits, (w for w in frequent if len(w) >= _NATIVE))), _WORDS)
    )
    if len(found) < _WORDS:
        others = list(filter(fits, made_up_words(ours, _CANDIDATES // 10)))
        found += sorted(others, key=tells, reverse=True)[: _WORDS - len(found)]
    return found


def line_ends(dictionary: Dictionary, word: str) -> set[str]:
    """What of the word may stand before the hyphen: asz, for asszony."""

    def is_inside(spot: Break) -> bool:  # the trial's margins are Writer's usual ones
        return 2 <= spot.at <= len(word) - 2

    return {pieces(word, [spot])[0] for spot in filter(is_inside, dictionary.breaks(word))}


def line_ends_in_writer(
    soffice: str, words: Sequence[str], locale: str, new_profile: bool
) -> list[set[str]]:
    """The same from Writer, for up to ten words; with the user's own settings or with new ones."""
    import pypdfium2  # late, for a quick start

    language, *rest = locale.split("-")
    country = next((part for part in rest if len(part) == 2), "none")
    values = {"language": language, "country": country, "locale": locale, "rooms": _ROOMS}
    with folder_for(soffice) as folder:
        document, pdf = Path(folder, "trial.fodt"), Path(folder, "trial.pdf")
        document.write_bytes(render_page("export/trial.fodt.j2", words=words, **values))
        options = [f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"] * new_profile
        options += ["--headless", "--convert-to", "pdf", "--outdir", folder, str(document)]
        run_program([*command_line(soffice, folder), *options], seconds=_PATIENCE)
        if not pdf.exists():
            raise InputError("Writer made no PDF; it may be open already, or not be installed")
        with closing(pypdfium2.PdfDocument(pdf.read_bytes())) as pages:
            text = "\n".join(page.get_textpage().get_text_range() for page in pages)
    found = _LINE_END.findall("".join(text.split()))
    return [{end for number, end in found if int(number) == at} for at in range(len(words))]
