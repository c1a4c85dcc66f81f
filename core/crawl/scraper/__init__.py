"""The task for one page, wherever it runs."""
