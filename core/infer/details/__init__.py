"""Columns of a page that shows one thing."""
