"""The program of the hidden browser that renders pages."""
