"""Detects how each page of a list leads to the next."""
