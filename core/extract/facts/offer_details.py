"""A product's availability and rating, and the picture and description of any page's main thing."""

import re
from collections.abc import Iterator
from decimal import Decimal

from pagepluck.core.document import Element, Page, closest, self_and_ancestors
from pagepluck.core.extract.extractors.registry import extract_value
from pagepluck.core.extract.facts.candidate_ranking import Fact
from pagepluck.core.extract.facts.main_entity import Subject, word_overlap
from pagepluck.core.extract.facts.structured_data import Entity
from pagepluck.core.extract.facts.text_regions import Region, Segment, name_words

# Each state is stored and compared from run to run, so it is not translated. The first that matches wins.
_AVAILABILITY = {
    "Discontinued": r"discontinued|no longer available|nicht mehr (?:lieferbar|verfügbar)|descatalogado",
    "Pre-order": r"pre[- ]?(?:order|sale)|vorbestell|précommande|preventa|предзаказ|预售|予約",
    "Back order": r"back[- ]?order",
    "Out of stock": (
        r"out[ _]?of[ _]?stock|^oos$|sold ?out|not (?:in stock|available)|unavailable|ausverkauft|"
        r"nicht (?:auf lager|lieferbar|verfügbar|vorrätig)|rupture|épuisé|indisponi|agotado|"
        r"sin stock|no disponible|"
        r"esaurito|non disponibile|esgotado|uitverkocht|niet op voorraad|niedostępn|vyprodáno|není skladem|"
        r"nie je skladom|нет в наличии|缺货|无货|売り切れ|在庫切れ|품절"
    ),
    "In stock": (
        r"in[ _]?stock|limitedavailability|onlineonly|instoreonly|^available(?: now)?\W*$|"
        r"^only \d+ left|auf lager|"
        r"lieferbar|vorrätig|en stock|^disponi[bv]\w+\W*$|em estoque|op voorraad|^dostępny|"
        r"sklad[eo]m|na zalogi|"
        r"в наличии|有货|现货|在庫あり"
    ),
}
_STATES = {state: re.compile(pattern, re.IGNORECASE) for state, pattern in _AVAILABILITY.items()}
_CONDITIONAL = re.compile(r"\b(?:when|if|once|wenn|sobald|quand|notify|back in)\b", re.IGNORECASE)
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


def find_availability(subject: Subject) -> Fact | None:
    """Return "In stock", "Out of stock", "Pre-order", "Back order" or "Discontinued"."""
    shown = next(_shown_states(subject), None)
    offers = [offer for offer in subject.offers if read_availability(offer.text("availability"))]
    if offers:
        # Where sizes each have an offer, the product is to be had if any is, unless the address chooses one.
        chosen = offers[:1] if subject.is_at_address(offers[0]) and "?" in subject.url else offers
        states = [read_availability(offer.text("availability")) or "" for offer in chosen]
        declared = Fact("In stock" if "In stock" in states else states[0], offers[0].syntax)
    else:
        texts = subject.data.meta_values(("product:availability", "og:availability"))
        declared = next(
            (Fact(state, "meta") for state in map(read_availability, texts) if state), Fact("", "meta")
        )
    if not declared.value:
        is_for_sale = subject.declares_product or subject.buy_places or (shown and shown.value != "In stock")
        return shown if is_for_sale and not subject.declares_article else None
    if shown and shown.value == "Out of stock" and not subject.buy_places:
        return shown
    return declared._replace(node=shown.node) if shown and shown.value == declared.value else declared


def read_availability(text: str) -> str | None:
    return next(
        (state for state, pattern in _STATES.items() if pattern.search(text.rpartition("/")[2])), None
    )


def find_rating(subject: Subject) -> Fact | None:
    """Return the average rating, out of 5."""
    for rating in _aggregate_ratings(subject):
        value, best = (_number(rating.text(name)) for name in ("ratingvalue", "bestrating"))
        if value and value <= (best or 5):
            return Fact(f"{round(value * 5 / (best or 5), 2).normalize():f}", rating.syntax)
    for segment in _near_heading(subject, hidden=True) if not subject.declares_article else ():
        match = _SHOWN_RATING.search(segment.text)
        # "1/5" may as well count a gallery's pictures.
        is_rating = match and (
            "/" not in match[0] or re.search("rat|star|review|score", _names_around(segment.element))
        )
        if match and is_rating and (value := _number(match[1])) and value <= 5:
            return Fact(f"{value.normalize():f}", "page", segment.leaf)
    return None


def find_review_count(subject: Subject) -> Fact | None:
    for rating in _aggregate_ratings(subject):
        if match := re.search(r"\d{1,3}(?:[., ]\d{3})+(?!\d)|\d+", rating.text("reviewcount", "ratingcount")):
            return Fact(re.sub(r"\D", "", match[0]), rating.syntax)
    for segment in _near_heading(subject) if not subject.declares_article else ():
        alone = segment.text.strip("()").isdecimal()
        text = f"{segment.text} {subject.text.text_at(segment.place + 1)[:30]}" if alone else segment.text
        if match := _SHOWN_COUNT.search(text):
            return Fact(re.sub(r"\D", "", match[1]), "page", segment.leaf)
    return None


def find_image(subject: Subject, page: Page) -> Fact | None:
    """Return the address of the main thing's picture."""

    def facts() -> Iterator[Fact]:
        for entity in (*subject.products, *subject.articles):
            for value in entity.properties.get("image", [])[:1]:
                image = value if isinstance(value, str) else subject.data.resolve(value)
                yield Fact(
                    image if isinstance(image, str) else image.text("contenturl", "url"), entity.syntax
                )
        for text in subject.data.meta_values(("og:image", "og:image:secure_url", "twitter:image")):
            yield Fact(text, "meta")
        for picture in _pictures_near_heading(subject):
            yield Fact(extract_value(page, picture, "image") or "", "page", picture)

    photos = (
        fact for fact in facts() if fact.value and not _NOT_A_PHOTO.search(fact.value.rpartition("/")[2])
    )
    return next((f._replace(value=url) for f in photos if (url := page.absolute(f.value))), None)


def find_description(subject: Subject, page: Page) -> Fact | None:
    """Return the main thing's own description, or else the page's summary."""
    for product in subject.products:
        if text := product.text("description"):
            return Fact(text, product.syntax)
    for element in () if subject.declares_article else subject.text.spans:
        if element.tag in ("div", "section", "p") and _DESCRIPTION.search(name_words(element)):
            is_own = not subject.text.region(element) and not subject.text.holds_heading(element)
            if (
                is_own
                and not subject.is_in_card(element)
                and len(text := extract_value(page, element, "text") or "") > 60
            ):
                return Fact(text, "page", element)
    declared = (Fact(article.text("description"), article.syntax) for article in subject.articles)
    metas = subject.data.meta_values(("og:description", "description", "twitter:description"))
    return next((fact for fact in (*declared, *(Fact(text, "meta") for text in metas)) if fact.value), None)


def _aggregate_ratings(subject: Subject) -> list[Entity]:
    owners = subject.products or [
        e for e in subject.data.entities if not e.parent_property and "product" not in e.types
    ]
    return [rating for owner in owners for rating in owner.children("aggregaterating")]


def _number(text: str) -> Decimal | None:
    match = re.match(r"\d{1,3}(?:[.,]\d+)?", text)
    return Decimal(match[0].replace(",", ".")) if match else None


def _names_around(element: Element) -> str:
    return " ".join(map(name_words, self_and_ancestors(element, 2)))


def _near_heading(subject: Subject, *, hidden: bool = False) -> Iterator[Segment]:
    """Yield the short texts of the main thing's own block, and none of related things or of reviews."""
    if subject.place is None:
        return
    apart = Region.FRAME | Region.OTHER_THINGS | (Region(0) if hidden else Region.HIDDEN)
    for segment in subject.text.segments[
        max(subject.place - _BEFORE_HEADING, 0) : subject.place + _AFTER_HEADING
    ]:
        is_own = not subject.text.region(segment.element) & apart
        if len(segment.text) < 70 and is_own and not subject.is_in_card(segment.element):
            yield segment


def _shown_states(subject: Subject) -> Iterator[Fact]:
    for segment in _near_heading(subject):
        state = (
            None if _CONDITIONAL.search(segment.text) else read_availability(segment.text.replace("/", " "))
        )
        # A size that is sold out, or a badge that a style sheet hides, says nothing while one can buy.
        is_choice = closest(segment.element, "label", "option") is not None
        if state and not is_choice and not (state == "Out of stock" and _can_buy(subject)):
            yield Fact(state, "page", segment.leaf)


def _can_buy(subject: Subject) -> bool:
    buttons = (s for s in _near_heading(subject) if s.place in subject.buy_places)
    return any(
        not s.element.xpath("ancestor-or-self::*[@disabled or contains(@class, 'disabled')]") for s in buttons
    )


def _pictures_near_heading(subject: Subject) -> Iterator[Element]:
    for block in [] if subject.heading is None else self_and_ancestors(subject.heading, 4):
        for picture in block.iter("img") if block.tag not in ("body", "html") else ():
            width = picture.get("width", "")
            is_drawing = ".svg" in picture.get("src", "") and not word_overlap(
                picture.get("alt", ""), subject.name
            )
            is_small = width.isdecimal() and int(width[:6]) < 120
            if not (
                is_drawing
                or is_small
                or subject.text.region(picture) & Region.FRAME
                or subject.is_in_card(picture)
            ):
                yield picture
