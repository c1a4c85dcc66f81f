"""Infers rows, columns and paging for JSON and XML."""
