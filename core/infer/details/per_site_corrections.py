"""Corrects a fact or label column from a click, for the clicked site only."""

from collections.abc import Sequence
from dataclasses import replace

from pagepluck.core.document import Page, site_of
from pagepluck.core.infer.details.learn_columns import learn_details, page_of
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Column, SiteSelector, Take

_TAKES = {"image": Take.IMAGE, "social": Take.LINK, "text": Take.MAIN}


def correct_for_sites(column: Column, picks: Sequence[Pick], pages: Sequence[Page]) -> Column:
    """Return the column with a selector for each site that was clicked on. Other sites stay as they are.

    The last click on a page counts. Where the only clicks say "not this one", the column is left empty.
    """
    last = {page_of(pages, pick): pick for pick in picks if pick.name == column.name}
    selectors = {selector.site: selector for selector in column.sites}
    for site in dict.fromkeys(site_of(page.url) for page in last):
        own = [page for page in pages if site_of(page.url) == site]
        take = _TAKES.get(column.fact or "")
        clicks = [
            replace(last[page], take=take or last[page].take, join=None) for page in own if page in last
        ]
        if any(click.wanted for click in clicks):
            [learned] = learn_details(own[0], clicks, own[1:])
            selectors[site] = SiteSelector(site, learned.xpath, str(learned.take), learned.regex)
        else:
            selectors[site] = SiteSelector(site)
    return column.but(sites=tuple(selectors.values()))
