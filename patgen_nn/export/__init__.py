"""A dictionary's files for LibreOffice, TeX and the web."""

TARGETS = ("dic", "libreoffice", "tex", "web")
