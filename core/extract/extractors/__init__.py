"""Extractors: each reads one kind of value from a column's match. `registry` lists them."""
