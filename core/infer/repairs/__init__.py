"""Fitting a recipe to a redesigned page."""
