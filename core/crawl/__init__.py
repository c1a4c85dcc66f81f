"""Running a recipe: what to fetch next, who fetches it, and where the rows are kept."""
