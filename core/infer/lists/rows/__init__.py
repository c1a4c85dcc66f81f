"""Finds which elements of a page are the rows of a list, and writes their XPath."""
