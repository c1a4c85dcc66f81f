"""Keeping the preview up to date with the recipe and the page."""
