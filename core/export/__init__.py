"""Saving a table of raw text: to a file or a database, by the name it is given."""
