"""The recipe as a whole, and its file."""
