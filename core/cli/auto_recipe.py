"""Finding the recipe for `pagepluck auto`: the page's best list, and paging that holds on the second page."""

from contextlib import closing

from pagepluck.core.document import Page
from pagepluck.core.errors import LearnError, PageError
from pagepluck.core.extract import next_request
from pagepluck.core.fetch import (
    BrowserDownloader,
    Fetcher,
    LinkedSheets,
    Rendered,
    empty_page_error,
    has_password_field,
    may_need_browser,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer import (
    PageSurvey,
    check_next,
    learn_next,
    render_unless_complete,
    suggest,
    survey_with,
)
from pagepluck.core.inputs import check_starts
from pagepluck.core.recipe import Fetch, Level, Paging, Recipe, Request, expand_starts
from pagepluck.core.secrets import redact_address


def find_recipe(address: str, fetch: Fetch, max_pages: int | None) -> Recipe:
    """Open an address, rendered if it needs that, and return the recipe for its best list."""
    starts = (redact_address(address),)
    check_starts(fetch, starts)
    request = Request(next(expand_starts(starts)))
    with closing(Fetcher(fetch, starts)) as client, BrowserDownloader(client) as renderer:
        recipe, survey = Recipe(start=starts, fetch=fetch), PageSurvey(None)
        rendered = renderer.sample(request, Level(), 1)[0] if fetch.render else None
        page = rendered.page if rendered else LinkedSheets().attach(client.send(request).page(), client)
        if rendered := rendered or render_unless_complete(renderer, page, request):
            page, recipe = rendered.page, recipe.but(fetch=fetch.but(render=True))
        if rendered or may_need_browser(page):
            survey = survey_with(renderer, request, rendered or Rendered(page), recipe)
        if (data := survey.best_data) and not data.needs_tokens:
            return data.accept()
        recipe = survey.shown or _best_list(page).but(start=starts, fetch=recipe.fetch, next=learn_next(page))
        if recipe.rows is None:
            # The "next" link of a product or an article leads to another one, without end.
            return recipe.but(next=None)
        if max_pages == 1 or rendered or recipe.next is None:
            return recipe
        return recipe.but(next=_verify_paging(client, page, request, recipe.next))


def _best_list(page: Page) -> Recipe:
    if has_password_field(page.data) and (wall := empty_page_error(page)):
        raise LearnError(str(wall))
    if found := suggest(page):
        return found[0]
    text = tr("No list or table was found on {}. Open it in the window and click what you want.")
    raise LearnError(str(empty_page_error(page) or text.format(page.url)))


def _verify_paging(client: Fetcher, page: Page, request: Request, rule: Paging) -> Paging | None:
    if (following := next_request(page, rule, request)) is None:
        return rule
    try:
        return check_next(page, client.send(following).page(), rule)
    except PageError:
        # A saved page's neighbours are usually not saved. On a site, the run retries and reports the page.
        return None if page.url.startswith("file:") else rule
