"""Rows, columns and paging for JSON and XML."""
