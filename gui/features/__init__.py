"""The window's features, one package each."""
