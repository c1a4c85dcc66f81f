"""The run store, and reading a run back from it."""
