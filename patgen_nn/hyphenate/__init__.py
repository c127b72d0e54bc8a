"""Finding the words of running text and HTML, to add soft hyphens to them."""
