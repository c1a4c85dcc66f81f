"""What to fetch next and when, and recording what came of it."""
