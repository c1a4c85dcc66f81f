"""A recipe with no clicks: the page's best list, and its paging if that holds on the second page."""

from contextlib import closing

from pagepluck.core.documents.page import Page
from pagepluck.core.errors import LearnError, PageError
from pagepluck.core.extract.paging import next_request
from pagepluck.core.fetch.addresses.typed import expand
from pagepluck.core.fetch.barriers import has_password_field, why_empty
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.drafts.keeping import keep_address
from pagepluck.core.fetch.rendering.need import render_if_needed, scrolls
from pagepluck.core.fetch.rendering.renderer import Renderer
from pagepluck.core.fetch.starts import check_starts
from pagepluck.core.infer.paging.next_page import learn_next
from pagepluck.core.infer.paging.second_page import check_next
from pagepluck.core.infer.suggest import suggest
from pagepluck.core.model.paging import Paging, ScrollPaging
from pagepluck.core.model.requests import Fetch, Request
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.words import tr


def find_recipe(address: str, fetch: Fetch, max_pages: int | None) -> Recipe:
    starts = (keep_address(address),)
    check_starts(fetch, starts)
    request = Request(next(expand(starts)))
    with closing(Client(fetch, starts)) as client, Renderer(client) as renderer:
        page = client.send(request).page()
        if rendered := render_if_needed(renderer, page, request=request):
            page, fetch = rendered.page, fetch.but(render=True)
        recipe = _best_list(page).but(start=starts, fetch=fetch, next=learn_next(page))
        if max_pages == 1:
            return recipe
        if recipe.next is None:
            return (
                recipe.but(next=ScrollPaging()) if rendered and scrolls(renderer, request, recipe) else recipe
            )
        return recipe if rendered else recipe.but(next=_checked(client, page, request, recipe.next))


def _best_list(page: Page) -> Recipe:
    if has_password_field(page.data) and (wall := why_empty(page)):
        raise LearnError(str(wall))
    if found := suggest(page):
        return found[0]
    text = tr("No list or table was found on {}. Open it in the window and click what you want.")
    raise LearnError(str(why_empty(page) or text.format(page.url)))


def _checked(client: Client, page: Page, request: Request, rule: Paging) -> Paging | None:
    if (following := next_request(page, rule, request)) is None:
        return rule
    try:
        return check_next(page, client.send(following).page(), rule)
    except PageError:
        # A saved page's neighbours are usually not saved. On a site, the run retries and reports the page.
        return None if page.url.startswith("file:") else rule
