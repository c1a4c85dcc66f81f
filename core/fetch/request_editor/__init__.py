"""A request as a person edits or pastes it, and its way into a recipe."""
