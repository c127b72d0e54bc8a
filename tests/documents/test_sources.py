"""Markdown and LaTeX source. Every word that is no prose is English here."""

import random
import re

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.documents.latex import latex_text
from patgen_nn.documents.running_text import document_text
from patgen_nn.pipeline.words import count_words

MARKDOWN = """\
---
title: hidden
---
# Első fejezet {#anchor}

**A**lma [körte](target "title") `code` <b class="name">szilva</b>[^label] ki-
és [barack][reference] ![](picture.png) $x + sin$ k&ouml;d <https://example.org/path>

~~~python
fenced
~~~

    indented

- dió

      nested

| meggy | eper |
|---|---|
| málna | {{ field }} |

[reference]: target
[^label]: Jegyzet
"""
LATEX = r"""\documentclass{book}
\newcommand{\name}{hidden} % \begin{document}
\begin{document}
\chapter[short]{Els\H{o} fejezet}\label{chapter}
\textbf{A}lma\footnote{K\"orte}szilva~\cite[page]{key} ki-
\'es ba% comment
  rack $x \mbox{maths}$ \[ display \] \verb|verb%| k\'{\i}n\-os 5\% di{\'o}
\begin{verbatim} % \end{document}
code \end{verbatim}
\begin{align*} maths \end{align*}
\begin{tabular}[t]{lcr} meggy&eper\\[2mm] \end{tabular}
\href{https://example.org/a%20b}{m\'alna} \includegraphics[width=2cm]{picture} \vskip 2mm
\def\macro#1{body {nested}} \textcolor{red}{lo`ccsan} Stra\ss e \v Cech
\end{document}
after
"""


def words(path):
    return " ".join(re.findall(r"[^\W\d]+", "".join(document_text(path))))


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_only_prose_is_read(saved, write):
    assert words(write("a.md", saved(MARKDOWN))).replace(" https example org path", "") == (
        "Első fejezet Alma körte szilva ki és barack köd dió meggy eper málna Jegyzet"
    )
    assert words(write("a.TEX", saved(LATEX))) == (
        "Első fejezet Alma Körte szilva ki és barack kínos dió meggy eper málna loccsan Straße Čech"
    )


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_a_paragraph_is_a_line(name, write):
    text = "".join(document_text(write(name, "Ki-\nés be.\n \nMásik.")))
    assert [line.strip() for line in text.splitlines() if line] == ["Ki- és be.", "Másik."]


def test_latex_brings_its_chapters_once_in_the_encoding_it_declares(write, caplog, tmp_path):
    chapter = write("one.tex", r"kő \input{main}", "iso8859-2")
    preamble = "\\usepackage[latin2]{inputenc}\n\\begin{document}"
    main = write("main.tex", preamble + r"fa \include{one} \input one.tex \input{../other}")
    assert words(main) == "fa kő"
    assert "../other is not in its folder" in caplog.text
    assert count_words([main, chapter], encoding="latin2").counts == [("fa", 1), ("kő", 1)]


def test_any_latex_is_read():
    scraps = [*"\\{}[]$%~'\" \n", r"\begin", r"\end", "{align}", r"\def", r"\verb", r"\H", "alma"]
    rng = random.Random(0)
    texts = [latex_text("".join(rng.choices(scraps, k=12))) for _ in range(3000)]
    assert not any("\\" in text or "{" in text for text in texts)
    assert sum("alma" in text for text in texts) > 500


@pytest.mark.parametrize("name", ["a.rtf", "a.doc", "a.docx"])
def test_rtf_is_refused_by_name(name, write):
    with pytest.raises(InputError, match=f"{name}: an RTF file.*save it as DOCX"):
        count_words([write(name, r"{\rtf1\ansi{\fonttbl{\f0 Times New Roman;}} alma}")])
