"""Building a recipe in the window: picks, columns, paging and levels."""
