"""Learns the rows and columns of a list in an HTML page."""
