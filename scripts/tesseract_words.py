"""Write a language's two lists of web words from Tesseract's word list.

web-words.txt.xz holds those that Hunspell accepts. web-words-unchecked.txt.xz holds the rest,
mostly names and foreign words, without those that are a known word typed with wrong accents.

apt-get install tesseract-ocr tesseract-ocr-hun hunspell-hu
python scripts/tesseract_words.py hu /usr/share/tesseract-ocr/5/tessdata/hun.traineddata
"""

import lzma
import subprocess
import sys
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.files import read_text, write_files
from patgen_nn.labels.folder_sources import Folder, MorphologySource


def unaccented(word: str) -> bytes:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore")


def packed(words: set[str]) -> bytes:
    return lzma.compress("".join(f"{word}\n" for word in sorted(words)).encode(), preset=9)


def main(lang: str, traineddata: str) -> None:
    folder = Folder.of(lang)
    letters, analyser = set(folder.language.alphabet), MorphologySource(folder).analyser
    with TemporaryDirectory() as scratch:
        for command in (
            ["combine_tessdata", "-u", str(Path(traineddata).resolve()), "data."],
            ["dawg2wordlist", "data.lstm-unicharset", "data.lstm-word-dawg", "words"],
        ):
            subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        words = set(filter(letters.issuperset, read_text(Path(scratch, "words")).lower().split()))
    checked = set(filter(analyser.readings, words))
    skeletons = set(map(unaccented, checked))
    unchecked = {word for word in words - checked if unaccented(word) not in skeletons}
    lists = {"web-words.txt.xz": checked, "web-words-unchecked.txt.xz": unchecked}
    contents = {folder.path / name: packed(found) for name, found in lists.items()}
    write_files(contents, edits=contents)


if __name__ == "__main__":
    main(*sys.argv[1:])
