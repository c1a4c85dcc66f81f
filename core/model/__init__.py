"""The parts of a recipe, as immutable values. Field names are the keys of the recipe file."""
