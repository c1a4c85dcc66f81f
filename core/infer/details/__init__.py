"""Learns and suggests the columns of a detail page, which shows a single item."""
