"""Finds a product's availability and rating, and the picture and description of any main entity."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice

from pagepluck.core.document import Element, Page, closest, self_and_ancestors
from pagepluck.core.extract.extractors.registry import extract_value
from pagepluck.core.extract.facts.candidate_ranking import Fact
from pagepluck.core.extract.facts.main_entity import MainEntity, word_overlap
from pagepluck.core.extract.facts.structured_data import SchemaItem
from pagepluck.core.extract.facts.text_regions import Region, TextNode, name_words
from pagepluck.core.recipe import Take

# Each state is stored and compared from run to run, so it is not translated. The first that matches wins.
_AVAILABILITY = {
    "Discontinued": r"discontinued|no longer available|nicht mehr (?:lieferbar|verfügbar)|descatalogado",
    "Pre-order": r"pre[- ]?(?:order|sale)|vorbestell|précommande|preventa|предзаказ|预售|予約",
    "Back order": r"back[- ]?order",
    "Out of stock": (
        r"out[ _]?of[ _]?stock|^oos$|sold ?out|not? (?:\w+ )?(?:in stock|available)|unavailable|ausverkauft|"
        r"nicht (?:auf lager|lieferbar|verfügbar|vorrätig)|rupture|épuisé|indisponi|agotado|"
        r"sin stock|no disponible|"
        r"esaurito|non disponibile|esgotado|uitverkocht|niet op voorraad|niedostępn|vyprodáno|není skladem|"
        r"nie je skladom|ni na zalogi|нет в наличии|缺货|无货|売り切れ|在庫切れ|품절|"
        r"(?:pas|plus) (?:en stock|disponible)|hors stock|fuera de stock|(?:sem|fora de) estoque|"
        r"(?:ej|inte|slut) i lager|ikke på lager|nincs raktáron|stoc epuizat|stokta yok|tükendi|не в наличии"
    ),
    "In stock": (
        r"in[ _]?stock|limitedavailability|onlineonly|instoreonly|^available(?: now)?\W*$|"
        r"^only \d+ left|auf lager|"
        r"lieferbar|vorrätig|en stock|^disponi[bv]\w+\W*$|em estoque|op voorraad|^dostępny|"
        r"sklad[eo]m|na zalogi|\b(?:i|på) lager|raktáron|în stoc|stokta|"
        r"в наличии|有货|现货|在庫あり|disponibilità(?: immediata|: solo)"
    ),
}
_STATES = {state: re.compile(pattern, re.IGNORECASE) for state, pattern in _AVAILABILITY.items()}
_NOT_A_STATE = re.compile(
    r"\b(?:when|if|once|wenn|sobald|quand|notify|back in|available (?:in|for|to|with)|"
    r"imagen?|immagine|bild|video|op[ct]\w{2,5}|sizes?|größe|taille)\b",
    re.IGNORECASE,
)
"""These make a text a condition, or a statement about a picture, an option or a place."""
_SCORE = r"(?<![\d.,/])([0-5](?:[.,]\d\d?)?)"
_SHOWN_RATING = re.compile(
    rf"{_SCORE} ?(?:(?:out of|/|von|sur|de|su) ?5(?:[.,]0)?(?![\d/])|stars?\b)", re.IGNORECASE
)
_SHOWN_COUNT = re.compile(
    r"(?<![\d.,])(\d{1,3}(?:[., ]\d{3})*|\d+)\)? (?:(?:customer|global|product) )?"
    r"(?:reviews?|ratings?|\w*bewertung(?:en)?|avis|évaluations?|opini\w+|reseñas?|recensi\w+|"
    r"avaliaç\w+|отзыв\w*)",
    re.IGNORECASE,
)
_NOT_A_PHOTO = re.compile(r"logo|icon|sprite|avatar|badge|flag|^data:", re.IGNORECASE)
_DESCRIPTION = re.compile(r"\b(?:description|beschreibung|descripcion)\b")
_BEFORE_HEADING, _AFTER_HEADING = 4, 90
_SAME_NAME = 0.8
_BEFORE_BUTTON = 40
_MOST_BUTTONS = 10


def find_availability(main: MainEntity) -> Fact | None:
    """Return "In stock", "Out of stock", "Pre-order", "Back order" or "Discontinued"."""
    shown = next(_shown_states(main), None)
    offers = [offer for offer in main.offers if read_availability(offer.text("availability"))]
    if offers:
        # Where sizes each have an offer, the product is to be had if any is, unless the address chooses one.
        chosen = offers[:1] if main.is_at_address(offers[0]) and "?" in main.url else offers
        states = [read_availability(offer.text("availability")) or "" for offer in chosen]
        declared = Fact("In stock" if "In stock" in states else states[0], offers[0].syntax)
    else:
        texts = main.data.meta_values(("product:availability", "og:availability"))
        declared = next(
            (Fact(state, "meta") for state in map(read_availability, texts) if state), Fact("", "meta")
        )
    if not declared.value:
        is_for_sale = main.declares_product or main.buy_places or (shown and shown.value != "In stock")
        return shown if is_for_sale and not main.declares_article else None
    if shown and shown.value == "Out of stock" and not main.buy_places:
        return shown
    return declared._replace(node=shown.node) if shown and shown.value == declared.value else declared


def read_availability(text: str) -> str | None:
    return next(
        (state for state, pattern in _STATES.items() if pattern.search(text.rpartition("/")[2])), None
    )


def find_rating(main: MainEntity) -> Fact | None:
    """Return the average rating, out of 5."""
    for rating in _aggregate_ratings(main):
        value, best = (_number(rating.text(name)) for name in ("ratingvalue", "bestrating"))
        if value and value <= (best or 5):
            return Fact(f"{round(value * 5 / (best or 5), 2).normalize():f}", rating.syntax)
    for node in _near_heading(main, hidden=True) if not main.declares_article else ():
        match = _SHOWN_RATING.search(node.text)
        # "1/5" may as well count a gallery's pictures.
        is_rating = match and (
            "/" not in match[0] or re.search("rat|star|review|score", _names_around(node.element))
        )
        if match and is_rating and (value := _number(match[1])) and value <= 5:
            return Fact(f"{value.normalize():f}", "page", node.leaf)
    return None


def find_review_count(main: MainEntity) -> Fact | None:
    for rating in _aggregate_ratings(main):
        if match := re.search(r"\d{1,3}(?:[., ]\d{3})+(?!\d)|\d+", rating.text("reviewcount", "ratingcount")):
            return Fact(re.sub(r"\D", "", match[0]), rating.syntax)
    for node in _near_heading(main) if not main.declares_article else ():
        alone = node.text.strip("()").isdecimal()
        text = f"{node.text} {main.text.text_at(node.place + 1)[:30]}" if alone else node.text
        if match := _SHOWN_COUNT.search(text):
            return Fact(re.sub(r"\D", "", match[1]), "page", node.leaf)
    return None


def find_image(main: MainEntity, page: Page) -> Fact | None:
    """Return the address of the main entity's picture."""

    def facts() -> Iterator[Fact]:
        for item in (*main.products, *main.articles):
            for value in item.properties.get("image", [])[:1]:
                image = value if isinstance(value, str) else main.data.resolve(value)
                yield Fact(image if isinstance(image, str) else image.text("contenturl", "url"), item.syntax)
        for text in main.data.meta_values(("og:image", "og:image:secure_url", "twitter:image")):
            yield Fact(text, "meta")
        named = (each for each in main.root.iter("img") if _is_named_after(main, each))
        for picture in chain(named, _pictures_near_heading(main)):
            yield Fact(extract_value(page, picture, Take.IMAGE) or "", "page", picture)

    photos = (
        fact for fact in facts() if fact.value and not _NOT_A_PHOTO.search(fact.value.rpartition("/")[2])
    )
    return next((f._replace(value=url) for f in photos if (url := page.absolute(f.value))), None)


def find_description(main: MainEntity, page: Page) -> Fact | None:
    """Return the main entity's own description, or else the page's summary."""
    for product in main.products:
        if text := product.text("description"):
            return Fact(text, product.syntax)
    for element in () if main.declares_article else main.text.spans:
        if element.tag in ("div", "section", "p") and _DESCRIPTION.search(name_words(element)):
            is_own = not main.text.region(element) and not main.text.holds_heading(element)
            if (
                is_own
                and not main.is_in_listed_item(element)
                and len(text := extract_value(page, element, Take.TEXT) or "") > 60
            ):
                return Fact(text, "page", element)
    declared = (Fact(article.text("description"), article.syntax) for article in main.articles)
    metas = main.data.meta_values(("og:description", "description", "twitter:description"))
    return next((fact for fact in (*declared, *(Fact(text, "meta") for text in metas)) if fact.value), None)


def _aggregate_ratings(main: MainEntity) -> list[SchemaItem]:
    owners = main.products or [
        e for e in main.data.items if not e.parent_property and "product" not in e.types
    ]
    return [rating for owner in owners for rating in owner.children("aggregaterating")]


def _number(text: str) -> Decimal | None:
    match = re.match(r"\d{1,3}(?:[.,]\d+)?", text)
    return Decimal(match[0].replace(",", ".")) if match else None


def _names_around(element: Element) -> str:
    return " ".join(map(name_words, self_and_ancestors(element, 2)))


def _near_heading(main: MainEntity, *, hidden: bool = False) -> Iterator[TextNode]:
    """Yield the short texts of the main entity's own block, leaving out related items and reviews."""
    if main.place is not None:
        yield from _own_texts(main, main.place - _BEFORE_HEADING, main.place + _AFTER_HEADING, hidden=hidden)


def _in_buy_box(main: MainEntity) -> Iterator[TextNode]:
    """Yield the short texts before the product's own buy button, and then those before its heading."""
    own = (place for place in main.buy_places[:_MOST_BUTTONS] if any(_own_texts(main, place, place + 1)))
    for place in (*islice(own, 1), main.place or 0):
        yield from _own_texts(main, place - _BEFORE_BUTTON, place)


def _own_texts(main: MainEntity, start: int, stop: int, *, hidden: bool = False) -> Iterator[TextNode]:
    apart = Region.BOILERPLATE | Region.RELATED | (Region(0) if hidden else Region.HIDDEN)
    for node in main.text.nodes[max(start, 0) : stop]:
        is_own = len(node.text) < 70 and not main.text.region(node.element) & apart
        if is_own and not main.is_in_listed_item(node.element):
            yield node


def _shown_states(main: MainEntity) -> Iterator[Fact]:
    for node in chain(_near_heading(main), _in_buy_box(main)):
        state = None if _NOT_A_STATE.search(node.text) else read_availability(node.text.replace("/", " "))
        # A size that is sold out, or a badge that a style sheet hides, says nothing while one can buy.
        is_choice = closest(node.element, "label", "option") is not None
        if state and not is_choice and not (state == "Out of stock" and _can_buy(main)):
            yield Fact(state, "page", node.leaf)


def _can_buy(main: MainEntity) -> bool:
    buttons = (s for s in _near_heading(main) if s.place in main.buy_places)
    return any(
        not s.element.xpath("ancestor-or-self::*[@disabled or contains(@class, 'disabled')]") for s in buttons
    )


def _is_named_after(main: MainEntity, picture: Element) -> bool:
    """Tell whether a picture's `alt` is the main entity's name, and it is in the main content."""
    is_same = word_overlap(picture.get("alt", ""), main.name) > _SAME_NAME
    return is_same and not main.text.region(picture) & ~Region.LINK and not main.is_in_listed_item(picture)


def _pictures_near_heading(main: MainEntity) -> Iterator[Element]:
    for block in [] if main.heading is None else self_and_ancestors(main.heading, 4):
        for picture in block.iter("img") if block.tag not in ("body", "html") else ():
            width = picture.get("width", "")
            is_drawing = ".svg" in picture.get("src", "") and not word_overlap(
                picture.get("alt", ""), main.name
            )
            is_small = width.isdecimal() and int(width[:6]) < 120
            if not (
                is_drawing
                or is_small
                or main.text.region(picture) & Region.BOILERPLATE
                or main.is_in_listed_item(picture)
            ):
                yield picture
