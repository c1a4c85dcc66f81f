"""Fits a recipe to a redesigned page."""
