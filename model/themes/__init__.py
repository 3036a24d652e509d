"""The looks of a book: one file of data for each, and the reading of such a file."""
