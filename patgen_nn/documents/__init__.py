"""The text and the words of HTML, XML, ODT, DOCX, EPUB and PDF files."""
