"""Finding a list's rows and columns."""
