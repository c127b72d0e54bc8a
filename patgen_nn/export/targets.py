"""What a dictionary can be exported for."""

TARGETS = ("dic", "libreoffice", "tex", "web")
