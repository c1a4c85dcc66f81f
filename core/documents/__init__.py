"""Bytes to a `Page`: its tree, its source, and the text that a reader sees."""
