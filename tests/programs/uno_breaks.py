"""Run by the system's Python: prints how a new headless LibreOffice breaks each word given.

A word is Hungarian unless its locale follows: table:en-US.
"""

import os
import subprocess
import sys
import time


def connect(pipe):
    import uno
    from com.sun.star.connection import NoConnectException

    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start")


def broken(hyphenator, word, tag="hu-HU"):
    from com.sun.star.lang import Locale

    locale, text, start = Locale(*tag.split("-"), ""), "", 0
    possible = hyphenator.createPossibleHyphens(word, locale, ())
    # For some words with accents, LibreOffice pads the positions with zeros.
    for last in filter(None, possible.getHyphenationPositions() if possible else ()):
        changed = hyphenator.queryAlternativeSpelling(word, locale, last, ())
        added = (
            changed.getHyphenatedWord()[last + 1 : changed.getHyphenPos() + 1] if changed else ""
        )
        text += f"{word[start : last + 1]}{added}-"
        start = last + 1
    return text + word[start:]


if __name__ == "__main__":
    pipe = f"pipe,name=patgen-nn-{os.getpid()};urp;"
    with subprocess.Popen(["soffice", "--headless", "--norestore", f"--accept={pipe}"]):
        services = connect(pipe).ServiceManager
        try:
            manager = services.createInstance("com.sun.star.linguistic2.LinguServiceManager")
            for argument in sys.argv[1:]:
                print(broken(manager.getHyphenator(), *argument.split(":")))
        finally:
            services.createInstance("com.sun.star.frame.Desktop").terminate()
