"""Infers steps, paging and detail levels from Browse mode and from trials in a hidden browser."""
