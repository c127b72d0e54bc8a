"""A dictionary's files for LibreOffice, TeX and the web."""
