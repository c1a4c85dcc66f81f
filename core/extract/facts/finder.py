"""Finds a named fact on a page, and normalises a clicked text to that fact's format."""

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
from pagepluck.core.extract.facts.candidate_ranking import Fact, FactCandidate, best_candidate, score
from pagepluck.core.extract.facts.main_entity import MainEntity, main_entity_of
from pagepluck.core.extract.facts.weights import WEIGHTS
from pagepluck.core.extract.main_text import main_text
from pagepluck.core.recipe import CONTACT_FACTS, FactName

CANDIDATE_FINDERS: dict[FactName, Callable[[MainEntity], list[FactCandidate]]] = {
    "price": prices.price_candidates,
    "sku": product_identifiers.sku_candidates,
    "brand": product_identifiers.brand_candidates,
    "title": title_author_date.title_candidates,
    "author": title_author_date.author_candidates,
    "date": title_author_date.date_candidates,
}
"""The facts whose possible values are ranked by weights. The others have an order of preference."""


def find_fact(page: Page, name: FactName) -> Fact | None:
    """Return a fact of the page's main entity, or None if the page does not give it. It sends no request."""
    if page.kind != "html":
        return None
    return get_or_compute(page, ("fact", name), lambda: _find(page, name))


def fact_score(page: Page, name: FactName) -> float:
    """Return the score of a ranked fact's best candidate, or 0 if the fact is not found."""
    return score(best, WEIGHTS[name]) if (best := _best_candidate_for(page, name)) else 0


def read_as_fact(page: Page, name: FactName, text: str) -> str:
    """Normalise a text to a fact's format, or return it unchanged if it does not parse."""
    match name:
        case "price" | "old_price":
            return prices.read_price(text) or text
        case "date":
            return title_author_date.read_date(text, page.language or "") or text
        case "availability":
            return offer_details.read_availability(text) or text
        case "phone":
            return contacts.read_phone(text, contacts.phone_region(main_entity_of(page))) or text
        case "address":
            return re.sub(r",?\n", ", ", text)
        case _:
            return text


def _find(page: Page, name: FactName) -> Fact | None:
    if name == "text":
        return Fact(text, "page") if (text := main_text(page, page.root)) else None
    if name in CANDIDATE_FINDERS:
        return best.fact if (best := _best_candidate_for(page, name)) else None
    main = main_entity_of(page)
    if name in ("old_price", "currency"):
        price = find_fact(page, "price")
        return price and (prices.find_old_price if name == "old_price" else prices.find_currency)(main, price)
    return _FINDERS[name](main, page) or (_from_contact_pages(page, name) if name in CONTACT_FACTS else None)


def _best_candidate_for(page: Page, name: FactName) -> FactCandidate | None:
    return get_or_compute(
        page,
        ("fact candidate", name),
        lambda: best_candidate(CANDIDATE_FINDERS[name](main_entity_of(page)), WEIGHTS[name]),
    )


def _from_contact_pages(page: Page, name: FactName) -> Fact | None:
    found = (fact for other in page.contact_pages if (fact := find_fact(other, name)))
    return next((Fact(fact.value, "contact page") for fact in found), None)


_FINDERS: dict[FactName, Callable[[MainEntity, Page], Fact | None]] = {
    "gtin": lambda main, _: product_identifiers.find_gtin(main),
    "availability": lambda main, _: offer_details.find_availability(main),
    "rating": lambda main, _: offer_details.find_rating(main),
    "reviews": lambda main, _: offer_details.find_review_count(main),
    "image": offer_details.find_image,
    "description": offer_details.find_description,
    "email": contacts.find_email,
    "phone": lambda main, _: contacts.find_phone(main),
    "address": lambda main, _: contacts.find_address(main),
    "social": lambda main, _: contacts.find_social(main),
}
