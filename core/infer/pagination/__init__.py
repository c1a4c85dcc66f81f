"""The way from each page of a list to the next."""
