"""PagePluck's Python API. Each name is imported on first use, so that a command starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pagepluck.core.crawl.run import run
    from pagepluck.core.documents.page import Page
    from pagepluck.core.errors import PluckError
    from pagepluck.core.infer.learn import learn
    from pagepluck.core.infer.paging.next_page import find_next, learn_next
    from pagepluck.core.infer.picks import Pick
    from pagepluck.core.infer.repair.mending import repair
    from pagepluck.core.infer.suggest import suggest
    from pagepluck.core.model.columns import Column
    from pagepluck.core.recipe.recipe import Recipe

__all__ = [
    "Column",
    "Page",
    "Pick",
    "PluckError",
    "Recipe",
    "find_next",
    "learn",
    "learn_next",
    "repair",
    "run",
    "suggest",
]

_HOMES = {
    "Column": "model.columns",
    "Page": "documents.page",
    "Pick": "infer.picks",
    "PluckError": "errors",
    "Recipe": "recipe.recipe",
    "find_next": "infer.paging.next_page",
    "learn": "infer.learn",
    "learn_next": "infer.paging.next_page",
    "repair": "infer.repair.mending",
    "run": "crawl.run",
    "suggest": "infer.suggest",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
