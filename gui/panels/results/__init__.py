"""The table that shows a run's rows, however many."""
