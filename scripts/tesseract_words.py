"""Write a language's web-words.txt.xz from Tesseract's word list.

apt-get install tesseract-ocr tesseract-ocr-hun
python scripts/tesseract_words.py hu /usr/share/tesseract-ocr/5/tessdata/hun.traineddata
"""

import lzma
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.formats.files import read_text, write_files
from patgen_nn.formats.language import read_language
from patgen_nn.pipeline.languages import SETTINGS, language_folder


def main(lang: str, traineddata: str) -> None:
    folder = language_folder(lang)
    letters = set(read_language(folder / SETTINGS).alphabet)
    with TemporaryDirectory() as scratch:
        for command in (
            ["combine_tessdata", "-u", str(Path(traineddata).resolve()), "data."],
            ["dawg2wordlist", "data.lstm-unicharset", "data.lstm-word-dawg", "words"],
        ):
            subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        words = set(read_text(Path(scratch, "words")).lower().split())
    text = "".join(f"{word}\n" for word in sorted(words) if letters.issuperset(word))
    write_files({folder / "web-words.txt.xz": lzma.compress(text.encode(), preset=9)})


if __name__ == "__main__":
    main(*sys.argv[1:])
