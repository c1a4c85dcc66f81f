"""The columns of a list: their paths, their names, and which are worth having."""
