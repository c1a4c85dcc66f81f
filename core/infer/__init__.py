"""From clicks, or from none, to the parts of a recipe."""
