"""Learns regexes from a highlighted part of a value, or from a stretch of source."""
