"""The lists and tables of a page, found with no click."""

from typing import Any

from pagepluck.core.documents.page import Page
from pagepluck.core.infer.learn import learn, repeats
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe.recipe import Recipe


def suggest(page: Page) -> list[Recipe]:
    found = (table_at(page, node) for node in page.xpath("//h2/a | //h3/a | //td"))
    return [recipe] if (recipe := next(filter(None, found), None)) else []


def table_at(page: Page, node: Any) -> Recipe | None:
    return learn(page, [Pick("Title", node)]) if repeats(page, node) else None
