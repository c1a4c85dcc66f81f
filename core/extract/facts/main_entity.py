"""Identifies the product, article or firm that a page is about: schema.org's "main entity"."""

import re
from functools import cached_property
from itertools import islice
from math import log2
from urllib.parse import unquote, urlsplit

from pagepluck.core.document import Element, Page, cache_per_page, chain, is_element, self_and_ancestors
from pagepluck.core.extract.facts.structured_data import SchemaItem, StructuredData
from pagepluck.core.extract.facts.text_regions import PageText, Region, TextNode, fold, name_words

ORGANISATION = re.compile(
    r"organi[sz]ation|business|corporation|store$|restaurant|hotel|dentist|agent$|office$"
)
TITLE_SEPARATOR = re.compile(r"\s+(?:[-–—|•·»:/⋆~]|::)\s+|\s*[|｜]\s*")

_PRODUCT = re.compile(r"product|^(?:book|vehicle|car)$")
_ARTICLE = re.compile(r"article|posting$|^(?:report|recipe|review|howto|blog)$")
_WEB_PAGE = re.compile(r"page$")
_OWN_PROPERTIES = ("", "mainentity", "mainentityofpage", "itemreviewed", "itemoffered", "about", "object")
_WORD = re.compile(r"[\u2e80-\ud7ff]|[^\W_]+")
_BUY = re.compile(
    r"add to (?:cart|bag|basket|trolley)|buy (?:it )?now|warenkorb|einkaufswagen|au panier|"
    r"a[lo] carr(?:ito|o|ello|inho)|a la cesta|"
    r"comprar|winkel(?:wagen|mand)|do koszyka|do košík|v košarico|в корзину|купить|sepete|varukorg|kosárba|"
    r"购物车|購物車|カートに|장바구니|إلى (?:السلة|عربة)|לסל",
)
_BUY_MARKUP = re.compile(
    r"add[-_ ]?(?:to|2)?[-_ ]?(?:cart|bag|basket|trolley)|(?:cart|basket)[-_/]add|buy[-_]?(?:now|button|btn)",
    re.IGNORECASE,
)
_PRODUCT_ADDRESS = re.compile(
    r"/(?:p|dp|pd|pr|prod|produ[ck]?t[oe]?s?|produit|prodotto|item|itm|ip)[/_-][^/ ]{3}"
)
_LIST_ADDRESS = re.compile(r"/(?:c|cat|b|collections?|[ck]ategor\w+|search|browse|deals|l)(?:[/?]| |$)")
_SAME_NAME = 0.5
_BUY_BOX_WITHIN = 150
_MOST_BUY_BUTTONS = 5
_BESIDE_THE_HEADING = 6
_MOST_HEADINGS = 60
_MOST_TITLE_TEXTS = 5
_TITLE_LENGTHS = range(9, 200)
_HEADING_WEIGHTS = {"like the title": 1.0, "an h1": 0.55, "the site's name or logo": -0.9, "apart": -0.2}
_LEAST_HEADING_SCORE = 0.35


class MainEntity:
    """A page's main heading, its text, and the structured data that describes its main entity.

    It holds no reference to the `Page`, so it can be cached by page.
    """

    def __init__(self, page: Page) -> None:
        self.url, self.root, self.language = page.url, page.root, page.language or ""
        self.data = StructuredData(page.root, page.source)
        self.text = PageText(page.root)
        self._listed_items: dict[Element, bool] = {}
        self.titles = [*self.data.meta_values(("og:title", "twitter:title")), page.title]
        self.heading = self._find_heading()
        if self.heading is not None:
            self.text.set_heading(self.heading)
        self.name = self.text.short_text(self.heading, 12) if self.heading is not None else ""
        self.place = self.text.spans[self.heading].start if self.heading is not None else None
        """The index of the heading's first text node."""
        self.buy_places = self._find_buy_buttons()
        """The index of the text node at each "Add to cart" button."""
        after = (place for place in self.buy_places if 0 <= place - (self.place or 0) < _BUY_BOX_WITHIN)
        for node in (self.text.nodes[place] for place in islice(after, 1) if place < len(self.text.nodes)):
            if not (self.is_in_listed_item(node.element) or self.text.region(node.element) & Region.HIDDEN):
                self.text.set_buy_box(node.element)

    @cached_property
    def products(self) -> list[SchemaItem]:
        """The items that describe this page's product, best first. Related products are left out."""
        every = self.data.of_type(_PRODUCT)
        own = [each for each in every if each.parent_property in _OWN_PROPERTIES]
        scored = sorted(((self._match_score(each), each) for each in own), key=lambda pair: -pair[0])
        best = [each for fit, each in scored if fit >= max(_SAME_NAME, scored[0][0] - 0.15)]
        if not best:
            # A name in another language, or none, is no reason to doubt the page's only product.
            best = [each for each in own if sum(other.syntax == each.syntax for other in own) == 1]
        return [*best, *(variant for each in best for variant in self._variants(each)[:1])]

    @cached_property
    def offers(self) -> list[SchemaItem]:
        """The offers of the page's product, or else the page's only offer."""
        offers = [self.data.resolve(offer) for each in self.products for offer in each.children("offers")]
        if not offers:
            alone = [e for e in self.data.items if e.types & {"offer", "aggregateoffer"}]
            offers = alone if len(alone) == 1 and len(self.data.of_type(_PRODUCT)) <= 1 else []
        offers = [each for offer in offers for each in (offer, *offer.children("offers"))]
        return sorted(offers, key=lambda offer: not self.is_at_address(offer))

    @cached_property
    def articles(self) -> list[SchemaItem]:
        """The items that describe this page's article, and then the page itself."""
        own = [each for each in self.data.of_type(_ARTICLE) if each.parent_property in _OWN_PROPERTIES]
        fitting = [each for each in own if self._match_score(each) >= _SAME_NAME]
        pages = [each for each in self.data.of_type(_WEB_PAGE) if each.parent_property in _OWN_PROPERTIES]
        return [*(fitting or (own if len(own) <= 2 else ())), *pages]

    @cached_property
    def site_names(self) -> set[str]:
        """The site's declared names and the labels of its host, normalised by `fold`."""
        declared = self.data.meta_values(("og:site_name", "application-name"))
        declared += [each.text("name") for each in self.data.items if "website" in each.types]
        return {*map(fold, declared), *map(fold, (urlsplit(self.url).hostname or "").split(".")[:-1])} - {""}

    @cached_property
    def address_words(self) -> str:
        """The page's address past its host, and its canonical one, in lower case."""
        addresses = [self.url, *self.root.xpath("head/link[@rel='canonical']/@href")]
        return " ".join(unquote(re.sub(r"^\w+://[^/]*", "", address)) for address in addresses).lower()

    @cached_property
    def declares_product(self) -> bool:
        return bool(self.products or self.offers) or "product" in self.data.meta.get("og:type", "").lower()

    @cached_property
    def sells_single_product(self) -> bool:
        """Whether the page declares one product's price, or has a buy button outside any product list."""
        if self.products and any(offer.text("price") for offer in self.offers):
            return True
        near = (place for place in self.buy_places if abs(place - (self.place or 0)) < _BUY_BOX_WITHIN)
        buttons = [node.element for place in near for node in self.text.nodes[place : place + 1]]
        return 0 < len(buttons) <= _MOST_BUY_BUTTONS and not all(map(self.is_in_listed_item, buttons))

    @cached_property
    def declares_article(self) -> bool:
        is_article = any(any(map(_ARTICLE.search, each.types)) for each in self.articles)
        return not self.declares_product and (is_article or "article:published_time" in self.data.meta)

    @cached_property
    def page_signals(self) -> dict[str, float]:
        """The signals of whether the page offers one product, which a product's ranked facts share."""
        is_product_address = bool(_PRODUCT_ADDRESS.search(self.address_words))
        return {
            "a single product is for sale": self.sells_single_product,
            "the page is an article": self.declares_article,
            "nothing is for sale": not (self.declares_product or self.buy_places),
            "the address is a product's": is_product_address,
            "the address is a list's": not is_product_address
            and bool(_LIST_ADDRESS.search(self.address_words)),
        }

    @cached_property
    def shown(self) -> dict[str, list[TextNode]]:
        """The short text nodes, by their folded text."""
        found: dict[str, list[TextNode]] = {}
        for node in self.text.nodes:
            if len(node.text) <= 80:
                found.setdefault(fold(node.text), []).append(node)
        return found

    @cached_property
    def all_text(self) -> str:
        return "\n".join(node.text for node in self.text.nodes).casefold()

    def position_signals(self, element: Element, place: int) -> dict[str, float]:
        """Return the signals that describe a text's region and its distance from the main heading."""
        region = self.text.region(element)
        if self.place is not None and -3 <= place - self.place <= _BESIDE_THE_HEADING:
            # A byline or a price stands here, whatever the classes of its box.
            region &= Region.HIDDEN
        signals: dict[str, float] = {
            "hidden": Region.HIDDEN in region,
            "in boilerplate": Region.BOILERPLATE in region,
            "in related content": Region.RELATED in region or self.is_in_listed_item(element),
        }
        if self.place is not None:
            shared = next(filter(self.text.holds_heading, self_and_ancestors(element)), self.root)
            signals["near the heading"] = _proximity(abs(place - self.place))
            signals["in the heading's block"] = _proximity(self.text.size(shared) // 4)
            signals["far before the heading"] = place < self.place - 12
        return signals

    def is_in_listed_item(self, element: Element) -> bool:
        """Tell whether an element is in an entry of a list whose entries each have a picture and a link."""
        if element not in self._listed_items:
            self._listed_items[element] = self._find_listed_item(element)
        return self._listed_items[element]

    def _find_listed_item(self, element: Element) -> bool:
        for above in self_and_ancestors(element, 7):
            if self.text.holds_heading(above) or self.text.size(above) > 30:
                return False
            if (link := _picture_link(above)) is not None:
                # A list of recently viewed products has only one at first.
                if above.tag == "li" and above.xpath("(.//h2 | .//h3 | .//h4)/a[@href]"):
                    return True
                beside = (above.getprevious(), above.getnext())
                twins = (
                    each for each in beside if each is not None and _layout_key(each) == _layout_key(above)
                )
                size = self.text.size(above)
                alike = (twin for twin in twins if size <= 3 * self.text.size(twin) + 1)
                if any(_picture_link(twin) not in (None, link) for twin in alike):
                    return True
        return False

    def _find_buy_buttons(self) -> list[int]:
        def is_for_buying(control: Element) -> bool:
            get = control.get
            if control.tag == "input" and get("type", "").lower() not in ("submit", "button", "image"):
                return False
            names = f"{get('class', '')} {get('id', '')} {get('name', '')} {get('data-testid', '')}"
            return bool(_BUY_MARKUP.search(names) or _BUY.search(get("value", "").lower()))

        spans = self.text.spans
        marked = {
            spans[each].start
            for each in self.root.iter("button", "input")
            if each in spans and is_for_buying(each)
        }
        worded = (
            node.place for node in self.text.nodes if len(node.text) < 40 and _BUY.search(node.text.lower())
        )
        return sorted(marked.union(worded))

    def _find_heading(self) -> Element | None:
        def score(heading: Element) -> float:
            text = self.text.short_text(heading, 12)
            if not text or (fold(text) in self.site_names and heading.tag != "h1"):
                return -1
            signals = {
                "like the title": max(word_overlap(text, title) for title in self._title_parts),
                "an h1": heading.tag == "h1",
                "the site's name or logo": fold(text) in self.site_names or "logo" in name_words(heading),
                "apart": bool(self.text.region(heading) & (Region.HIDDEN | Region.BOILERPLATE)),
            }
            return sum(_HEADING_WEIGHTS[name] * strength for name, strength in signals.items())

        headings = [
            each for tag in ("h1", "h2", "h3") for each in self.root.findall(f".//{tag}")[:_MOST_HEADINGS]
        ]
        named = {fold(title) for title in self._title_parts} - self.site_names
        texts = (node for node in self.text.nodes if len(node.text) in _TITLE_LENGTHS)
        headings += islice((node.element for node in texts if fold(node.text) in named), _MOST_TITLE_TEXTS)
        best = max((each for each in headings if each in self.text.spans), key=score, default=None)
        return best if best is not None and score(best) >= _LEAST_HEADING_SCORE else None

    @cached_property
    def _title_parts(self) -> set[str]:
        """Each title, and its longest part."""
        return {*self.titles, *(max(TITLE_SEPARATOR.split(title), key=len) for title in self.titles)}

    def _match_score(self, item: SchemaItem) -> float:
        name = item.text("headline", "name")
        names = (self.name, *self._title_parts)
        return max(word_overlap(name, other) for other in names) + 0.3 * self.is_at_address(item)

    def is_at_address(self, item: SchemaItem) -> bool:
        """Tell whether an item's address is this page's, with the same variant chosen."""
        tail = re.sub(r"^\w+://[^/]*", "", item.text("url")).partition("#")[0]
        return len(tail) > 1 and self.url.partition("#")[0].endswith(tail)

    def _variants(self, group: SchemaItem) -> list[SchemaItem]:
        def is_chosen(variant: SchemaItem) -> bool:
            return any(map(self.is_at_address, (variant, *variant.children("offers"))))

        return sorted(group.children("hasvariant"), key=lambda variant: not is_chosen(variant))


@cache_per_page
def main_entity_of(page: Page) -> MainEntity:
    return MainEntity(page)


def word_overlap(one: str, other: str) -> float:
    """Return the Dice similarity of two texts' words, from 0 to 1."""
    first, second = (set(_WORD.findall(text[:300].casefold())) for text in (one, other))
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _proximity(distance: int) -> float:
    """Return 1 at no distance, and less with each doubling, down to 0 at about 500 text nodes."""
    return max(1 - log2(1 + distance) / 9, 0)


def _layout_key(element: Element) -> object:
    """Return an element's tag and first class, and the first tags on the way to its first picture."""
    picture = next(element.iter("img"), element) if is_element(element) else element
    return (
        element.tag,
        (element.get("class") or "").split()[:1],
        [above.tag for above in chain(element, picture)[:2]],
    )


def _picture_link(element: Element) -> str | None:
    if not isinstance(element.tag, str) or next(element.iter("img"), None) is None:
        return None
    addresses = (link.get("href", "#") for link in element.iter("a"))
    return next((each for each in addresses if not each.startswith(("#", "javascript:"))), None)
