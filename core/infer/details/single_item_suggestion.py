"""Detects a page that shows a single item, and suggests a row of its facts and labels."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

from pagepluck.core.document import Element, Page, cache_per_page, element_of, site_of
from pagepluck.core.extract import (
    Region,
    contact_page_urls,
    count_priced,
    fact_score,
    find_fact,
    main_entity_of,
    own_label_pairs,
)
from pagepluck.core.infer.details.label_tables import label_columns
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import index_page, records_of
from pagepluck.core.recipe import CONTACT_FACTS, Column, FactName, Level, fact_column

PageType = Literal["product", "article", "organization", "record"]
"""A record is any other item that a page describes with labels and values."""

FACTS_BY_PAGE_TYPE: dict[PageType, tuple[FactName, ...]] = {
    "product": (
        *("title", "price", "availability", "currency", "old_price", "brand", "sku", "gtin"),
        *("rating", "reviews", "image", "description"),
    ),
    "article": ("title", "author", "date", "text"),
    "organization": ("title", *CONTACT_FACTS),
    "record": ("title",),
}
_ALWAYS_OFFERED = ("title", "price", "text", *CONTACT_FACTS)
"""Offered even if this page lacks them, since the next one will have them."""

THRESHOLDS = {
    "score of a price that alone makes a product": 2.3,
    "score of a code that alone makes a product": 1.5,
    "characters of a paragraph": 120,
    "characters of an article": 1200,
    "share of paragraphs in an undeclared article": 0.4,
    "pairs of a record": 4,
    "share of teasers in an index": 0.8,
    "rows of a page that is plainly a list": 8,
    "share of a page that is plainly a list": 0.35,
    "rows of a real list": 5,
    "columns of a real list": 3,
    "share of the text in a list that an article holds": 0.45,
    "characters of a row that is a section of an article": 450,
    "share of the text in a list that is an aside": 0.12,
}
_DECLARES_ONE = re.compile(r"""[/"](?:Product(?:Group)?|\w{0,12}Article|BlogPosting)"|content="product""")
_IN_A_DECLARATION = ('Product"', 'ProductGroup"', 'Article"', 'BlogPosting"', 'content="product')
_ROWS_PRICED = 100
"""Of a longer list, only the first rows' prices are found."""
_HOME_PATH = re.compile(r"/?(?:(?:index|home)(?:\.\w+)?)?")
_NEUTRAL_PARAMETER = re.compile(r"utm_\w+|\w+clid|ref|source|hl|lang\w*|locale")
_DECLARED_OFFER = re.compile(r'"@type"\s*:\s*"Offer"')


@cache_per_page
def detect_page_type(page: Page) -> PageType | None:
    """Return the type of the single item that a page shows, or None if it shows none."""
    if page.kind != "html":
        return None
    if _is_product(page):
        return "product"
    if _is_home_page(page):
        return "organization"
    if _is_article(page):
        return "article"
    if _is_record(page):
        return "record"
    return "organization" if sum(bool(find_fact(page, name)) for name in CONTACT_FACTS[:3]) > 1 else None


def fact_columns(page_type: PageType) -> tuple[Column, ...]:
    """Return a column for each fact of a page type."""
    return tuple(map(fact_column, FACTS_BY_PAGE_TYPE[page_type]))


def suggest_single_item(page: Page, similar: Sequence[Page] = ()) -> Level | None:
    """Return one row of the page's facts and of its labelled values, or None if it has just a title."""
    page_type = detect_page_type(page) or "record"
    pages = (page, *similar)
    facts = [
        name
        for name in FACTS_BY_PAGE_TYPE[page_type]
        if name in _ALWAYS_OFFERED or any(find_fact(p, name) for p in pages)
    ]
    titles = {found.value for each in pages if (found := find_fact(each, "title"))}
    if len(titles) == 1 and len({each.data for each in pages}) > 2:
        facts.remove("title")  # It is the site's.
    columns = tuple(map(fact_column, facts))
    # An article's prose has colons too, and a firm's home page has nothing that the next firm's has.
    pairs = own_label_pairs(page) if page_type in ("product", "record") or _is_record(page) else []
    if pairs and page_type != "organization":
        values = {found.value for name in facts if name != "text" and (found := find_fact(page, name))}
        names = {column.name.casefold() for column in columns}
        repeats = [pair.label for pair in pairs if pair.value in values or pair.label.casefold() in names]
        columns += label_columns(page, pairs, None, beside=columns, skip=repeats)
    return Level(columns=columns) if len(columns) > ("title" in facts) else None


def is_plain_list_page(page: Page, table: Level) -> bool:
    """Tell cheaply whether a list dominates the page, so that no single item need be looked for."""
    if table.rows is None or len(table.columns) <= THRESHOLDS["columns of a real list"]:
        return False
    records = records_of(page, table.rows)
    tops = [top for record in records for top in top_elements(record)]
    return (
        _share_of_page(page, tops) > THRESHOLDS["share of a page that is plainly a list"]
        and len(records) >= THRESHOLDS["rows of a page that is plainly a list"]
        and not _declares_one_item(page)
    )


def outranks_list(page: Page, table: Level) -> bool:
    """Tell whether the page's single item should be suggested before this list on the page."""
    if (page_type := detect_page_type(page)) is None or table.rows is None:
        return page_type is not None
    text, records = main_entity_of(page).text, records_of(page, table.rows)
    tops = [top for record in records for top in top_elements(record) if top in text.spans]
    if not tops:
        return page_type != "organization"
    if page_type == "product":
        price = find_fact(page, "price")
        shown = None if price is None or price.node is None else element_of(price.node)
        has_prices = count_priced(main_entity_of(page), tops) * 2 > min(len(records), _ROWS_PRICED)
        is_declared = bool(main_entity_of(page).offers)
        if len(records) < THRESHOLDS["rows of a real list"] or (is_declared and not has_prices):
            return True
        # On a page of search results, the "product" is only one of them.
        share = _share_of_page(page, tops)
        is_most = share > THRESHOLDS["share of a page that is plainly a list"]
        if shown is not None and _is_inside(shown, tops):
            return not (is_most or any(map(text.holds_heading, tops)))
        if is_most and has_prices and not _declares_one_item(page):
            return False
        # A page that declares an offer for each of its rows is about those rows.
        return len(_DECLARED_OFFER.findall(page.source)) != len(records)
    is_aside = bool(text.region(tops[0]) & (Region.BOILERPLATE | Region.RELATED | Region.HIDDEN))
    is_real = (
        len(records) >= THRESHOLDS["rows of a real list"]
        and len(table.columns) >= THRESHOLDS["columns of a real list"]
    )
    if page_type == "organization":
        return is_aside and not is_real
    if is_aside or (page_type == "record" and _lists_the_pairs(page, tops)):
        return True
    size = sum(len(piece.text) for top in tops for piece in text.nodes_in(top))
    share = size / (_text_size(page) or 1)
    if page_type == "record":
        is_slight = len(records) < THRESHOLDS["rows of a real list"] or len(table.columns) < 2
        return is_slight or share < THRESHOLDS["share of the text in a list that is an aside"]
    is_sections = size / len(records) > THRESHOLDS["characters of a row that is a section of an article"]
    is_most = share > THRESHOLDS["share of the text in a list that an article holds"]
    if is_real and is_most and _are_teasers(page, tops):
        return False
    if main_entity_of(page).declares_article:
        return is_sections or not (is_real and is_most)
    return is_sections or not (is_real and share > THRESHOLDS["share of the text in a list that is an aside"])


def _declares_one_item(page: Page) -> bool:
    """Tell whether a page's source names a product or an article. Plain text is ten times quicker to find."""
    source = page.source
    return any(text in source for text in _IN_A_DECLARATION) and _DECLARES_ONE.search(source) is not None


def _is_product(page: Page) -> bool:
    main = main_entity_of(page)
    if main.heading is None and not main.products:
        return False
    is_declared = any(offer.text("price") for offer in main.offers) and bool(main.products)
    if fact_score(page, "price") > (
        0 if is_declared else THRESHOLDS["score of a price that alone makes a product"]
    ):
        return True
    # Its price may be added by a script.
    if main.sells_single_product and main.page_signals["the address is a product's"]:
        return True
    # One that is sold out has no price, but it still has its own code and brand.
    sku = find_fact(page, "sku")
    is_stated = (
        sku is not None and sku.source in ("page", "JSON-LD", "microdata") and bool(find_fact(page, "brand"))
    )
    return is_stated and fact_score(page, "sku") > THRESHOLDS["score of a code that alone makes a product"]


def _is_home_page(page: Page) -> bool:
    address = urlsplit(page.url)
    # With a query such as "?title=Ashby", one script serves every page of a site.
    chooses_page = any(not _NEUTRAL_PARAMETER.fullmatch(name) for name, _ in parse_qsl(address.query))
    is_top = _HOME_PATH.fullmatch(address.path) is not None and not chooses_page
    return is_top and (bool(contact_page_urls(page)) or any(find_fact(page, name) for name in CONTACT_FACTS))


def _is_article(page: Page) -> bool:
    main = main_entity_of(page)
    long = (each for each in main.text.nodes if len(each.text) > THRESHOLDS["characters of a paragraph"])
    prose = sum(len(each.text) for each in long if not main.text.region(each.element))
    if main.declares_article:
        return prose > THRESHOLDS["characters of a paragraph"]
    if main.heading is None or main.declares_product or prose <= THRESHOLDS["characters of an article"]:
        return False
    return prose > THRESHOLDS["share of paragraphs in an undeclared article"] * _text_size(page)


def _is_record(page: Page) -> bool:
    blocks = Counter(pair.block for pair in own_label_pairs(page) if pair.is_marked)
    return max(blocks.values(), default=0) >= THRESHOLDS["pairs of a record"]


def _lists_the_pairs(page: Page, tops: list[Element]) -> bool:
    """Tell whether most of a list's rows are the labelled values of the page's single item."""
    nodes = (element_of(pair.node) for pair in own_label_pairs(page) if pair.is_marked)
    holders = {above for node in nodes if node is not None for above in (node, *node.iterancestors())}
    return len(tops) < 2 * sum(top in holders for top in tops)


def _are_teasers(page: Page, tops: list[Element]) -> bool:
    """Tell whether nearly all rows have a heading that links to another page of the site, as a blog's do."""

    def links_on(top: Element) -> bool:
        links = top.xpath("(.//h1 | .//h2 | .//h3)//a/@href | .//a[h1 or h2 or h3]/@href")
        urls = ((page.absolute(link) or "").partition("#")[0] for link in links)
        return any(site_of(url) == site_of(page.url) and url != page.url.partition("#")[0] for url in urls)

    return sum(map(links_on, tops)) >= THRESHOLDS["share of teasers in an index"] * len(tops)


def _is_inside(element: Element, tops: list[Element]) -> bool:
    return not set(tops).isdisjoint((element, *element.iterancestors()))


def _text_size(page: Page) -> int:
    return main_entity_of(page).text.length_outside(Region.BOILERPLATE | Region.HIDDEN)


def _share_of_page(page: Page, tops: list[Element]) -> float:
    index = index_page(page)
    return sum(index.weight(top) for top in tops if top in index.place) / (index.weight(page.root) or 1)
