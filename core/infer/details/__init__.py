"""Learning the columns of a page that shows one thing."""
