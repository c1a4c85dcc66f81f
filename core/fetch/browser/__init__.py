"""Renders pages in a hidden browser. The browser is a child process, so nothing here imports Qt."""
