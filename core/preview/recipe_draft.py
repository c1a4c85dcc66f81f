"""A recipe in the making, with the clicks that it was learned from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pagepluck.core.document import Page
from pagepluck.core.infer import Pick
from pagepluck.core.recipe import Recipe


@dataclass(frozen=True)
class RecipeSnapshot:
    """One step of the undo history: the recipe, and the clicks on each page that it was learned from."""

    recipe: Recipe = field(default_factory=Recipe)
    picks: Mapping[Page, tuple[Pick, ...]] = field(default_factory=dict)

    def with_recipe(self, recipe: Recipe, renamed: Mapping[str, str] | None = None) -> RecipeSnapshot:
        """Return the snapshot after an edit, without the picks of columns that it deleted or re-aimed."""
        old, new, names = _selectors_of(self.recipe), _selectors_of(recipe), renamed or {}
        picks = {
            page: tuple(
                replace(pick, name=name)
                for pick in picks
                if new.get(name := names.get(pick.name, pick.name), ()) == old.get(pick.name)
            )
            for page, picks in self.picks.items()
        }
        return RecipeSnapshot(recipe, picks)


def _selectors_of(recipe: Recipe) -> dict[str, object]:
    return {
        column.name: (level.rows, column.xpath, column.take, column.regex, column.join)
        for level in recipe.levels
        for column in level.columns
    }
