"""Adding a dictionary to LibreOffice, as an extension that its own ``unopkg`` manages."""

import os
import shlex
import sys
from pathlib import Path

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.errors import InputError
from patgen_nn.core.programs import run_program
from patgen_nn.export.libreoffice import extension_id, render_oxt, served_locales
from patgen_nn.export.office_programs import (
    command_line,
    find_unopkg,
    folder_for,
    is_sandboxed,
    soffice_beside,
)
from patgen_nn.export.release import Source
from patgen_nn.export.writer_trial import line_ends, line_ends_in_writer, telling_words
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.dic_file import parse_dic
from patgen_nn.patterns.dictionary import Dictionary


def install(source: Source, shared: bool = False, dry_run: bool = False) -> list[str]:
    """Add or update the extension, for this user or, if `shared`, for all. Returns the steps.

    The last one says whether Writer now breaks a test word our way. If it does not, this raises.
    """
    unopkg, edition = _unopkg(), source.edition
    scope = _scope(unopkg, shared, dry_run)
    name = f"{extension_id(edition)} for {', '.join(served_locales(edition))}"
    notes = [f"Note for {loss}" for loss in source.losses_in(["libreoffice"])]
    if dry_run:
        command = shlex.join([*command_line(unopkg), "add", *scope])
        return [f"Would add the extension {name} with {command}", *notes]
    with folder_for(unopkg) as folder:
        path = Path(folder, f"{extension_id(edition)}.oxt")
        path.write_bytes(render_oxt(source.for_libreoffice, edition))
        # --force replaces only an extension with the same identifier: an earlier one of ours.
        run_program([*command_line(unopkg, folder), "add", "--force", *scope, str(path)])
    added = f"Added the extension {name}. It takes effect when LibreOffice next starts."
    ours = parse_dic(source.for_libreoffice.decode())
    return [added, *notes, _check(unopkg, ours, edition.locale, shared)]


def uninstall(edition: Edition, shared: bool = False, dry_run: bool = False) -> list[str]:
    """Remove the extension, so that LibreOffice's own hyphenation applies again."""
    unopkg, name = _unopkg(), extension_id(edition)
    command, scope = command_line(unopkg), _scope(unopkg, shared, dry_run)
    if dry_run:  # even `unopkg list` would create a profile
        return [f"Would remove the extension {name}, if it is installed"]
    if name not in run_program([*command, "list", *scope]).split():
        return [f"The extension {name} is not installed"]
    run_program([*command, "remove", *scope, name])
    return [f"Removed the extension {name}"]


def _check(unopkg: str, ours: Dictionary, locale: str, shared: bool) -> str:
    """What Writer makes of words on which the stock dictionary would give itself away."""
    soffice, words = soffice_beside(unopkg), telling_words(ours, locale)
    if not (soffice and words):
        cause = (
            "the patterns break no test word" if soffice else "there is no soffice beside unopkg"
        )
        return f"Could not check that it works: {cause}."
    try:
        # Root must not leave its files in the profile of the user who ran sudo.
        printed = line_ends_in_writer(soffice, words, locale, new_profile=shared)
    except InputError as error:
        return f"Could not check that it works: {error.cause}."
    shown = [f"{word} as {hyphenated(word, ours.breaks(word))}" for word in words]
    for word, expected, ends in zip(words, shown, printed, strict=True):
        if wrong := ends - line_ends(ours, word):
            raise InputError(
                f"the extension is added, but Writer ends a line with {min(wrong)}- where it should"
                f" break {expected}. Restart LibreOffice; if that does not help, remove the other"
                f" dictionary for {locale} under Tools > Extensions"
            )
    for word, expected, ends in zip(words, shown, printed, strict=True):
        if ends == line_ends(ours, word):
            return f"Checked: Writer now breaks {expected}."
    return f"Could not confirm that it works: Writer should break {shown[0]}, but did not."


def _unopkg() -> str:
    found = find_unopkg()
    if found is None:
        way_out = "or open the .oxt file of `patgen-nn export` in LibreOffice"
        raise InputError(f"cannot find LibreOffice's unopkg; put it on the PATH, {way_out}")
    return found


def _scope(unopkg: str, shared: bool, dry_run: bool) -> list[str]:
    if shared and is_sandboxed(unopkg):
        raise InputError("a Snap or a Flatpak takes no --shared extensions; install as each user")
    if not (shared or dry_run) and sys.platform != "win32" and os.geteuid() == 0:
        raise InputError("LibreOffice lets root manage only all users' extensions; add --shared")
    return ["--shared"] if shared else []
