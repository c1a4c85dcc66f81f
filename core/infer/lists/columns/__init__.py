"""Learns a list's columns: their paths, their names, and which are worth having."""
