"""Regexes, learned from a highlighted part or from a stretch of source."""
