"""Saving to a database: rows are added or updated, and nothing stored is ever removed."""
