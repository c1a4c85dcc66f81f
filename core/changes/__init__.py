"""Watching: a check runs a recipe, and compares its rows with those of the last check."""
