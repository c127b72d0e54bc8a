"""The words of documents in many formats, and soft hyphens in DOCX, ODT and EPUB files."""
