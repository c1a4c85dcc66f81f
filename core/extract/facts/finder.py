"""Finding one fact of a page, and reading a clicked text as that fact."""

import re
from collections.abc import Callable

from pagepluck.core.document import Page, get_or_compute
from pagepluck.core.extract.facts import (
    contacts,
    offer_details,
    prices,
    product_identifiers,
    title_author_date,
)
from pagepluck.core.extract.facts.candidate_ranking import Fact, Mention, choose, score
from pagepluck.core.extract.facts.main_entity import Subject, subject_of
from pagepluck.core.extract.facts.weights import WEIGHTS
from pagepluck.core.extract.main_text import main_text
from pagepluck.core.recipe import CONTACT_FACTS, FactName

RANKED: dict[FactName, Callable[[Subject], list[Mention]]] = {
    "price": prices.price_mentions,
    "sku": product_identifiers.sku_mentions,
    "brand": product_identifiers.brand_mentions,
    "title": title_author_date.title_mentions,
    "author": title_author_date.author_mentions,
    "date": title_author_date.date_mentions,
}
"""The facts whose possible values are ranked by weights. The others have an order of preference."""


def find_fact(page: Page, name: FactName) -> Fact | None:
    """Return a fact of the page's main thing, or None if the page does not give it. It sends no request."""
    if page.kind != "html":
        return None
    return get_or_compute(page, ("fact", name), lambda: _find(page, name))


def fact_score(page: Page, name: FactName) -> float:
    """Return how far a ranked fact's value is ahead of an empty cell; 0 if it has none."""
    return score(best, WEIGHTS[name]) if (best := _best_mention(page, name)) else 0


def read_as_fact(page: Page, name: FactName, text: str) -> str:
    """Write a text as a found value of that fact is written, where it can be read as one."""
    match name:
        case "price" | "old_price":
            return prices.read_price(text) or text
        case "date":
            return title_author_date.read_date(text, page.language or "") or text
        case "availability":
            return offer_details.read_availability(text) or text
        case "phone":
            return contacts.read_phone(text, contacts.phone_region(subject_of(page))) or text
        case "address":
            return re.sub(r",?\n", ", ", text)
        case _:
            return text


def _find(page: Page, name: FactName) -> Fact | None:
    if name == "text":
        return Fact(text, "page") if (text := main_text(page.root)) else None
    if name in RANKED:
        return best.fact if (best := _best_mention(page, name)) else None
    subject = subject_of(page)
    if name in ("old_price", "currency"):
        price = find_fact(page, "price")
        return price and (prices.find_old_price if name == "old_price" else prices.find_currency)(
            subject, price
        )
    return _FINDERS[name](subject, page) or (
        _from_contact_pages(page, name) if name in CONTACT_FACTS else None
    )


def _best_mention(page: Page, name: FactName) -> Mention | None:
    return get_or_compute(
        page, ("mention", name), lambda: choose(RANKED[name](subject_of(page)), WEIGHTS[name])
    )


def _from_contact_pages(page: Page, name: FactName) -> Fact | None:
    found = (fact for other in page.contact_pages if (fact := find_fact(other, name)))
    return next((Fact(fact.value, "contact page") for fact in found), None)


_FINDERS: dict[FactName, Callable[[Subject, Page], Fact | None]] = {
    "gtin": lambda subject, _: product_identifiers.find_gtin(subject),
    "availability": lambda subject, _: offer_details.find_availability(subject),
    "rating": lambda subject, _: offer_details.find_rating(subject),
    "reviews": lambda subject, _: offer_details.find_review_count(subject),
    "image": offer_details.find_image,
    "description": offer_details.find_description,
    "email": contacts.find_email,
    "phone": lambda subject, _: contacts.find_phone(subject),
    "address": lambda subject, _: contacts.find_address(subject),
    "social": lambda subject, _: contacts.find_social(subject),
}
