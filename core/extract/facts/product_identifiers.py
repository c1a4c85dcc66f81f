"""Finds the SKU, GTIN and brand of a page's product."""

import re
from collections.abc import Iterator
from itertools import islice, product
from urllib.parse import urlsplit

from pagepluck.core.document import closest, join_url, self_and_ancestors
from pagepluck.core.extract.facts.candidate_ranking import (
    Fact,
    FactCandidate,
    Signals,
    merge_by_value,
    scale_by_position,
)
from pagepluck.core.extract.facts.main_entity import MainEntity
from pagepluck.core.extract.facts.text_regions import Region, TextNode, fold, name_words

_NUMBER = r"(?:no|nr|n[°º]|num(?:ber|mer|éro|ero)?|code|id|#)"
_SKU_LABEL = (
    rf"sku(?: ?{_NUMBER})?|(?:product|produkt|item|article|art|artikel|stock|catalog(?:ue)?|cat|web|"
    rf"order|bestell|"
    rf"ad|post|listing|lot|ref|style)[-. ]{{0,2}}{_NUMBER}|r[eé]f(?:[eé]rence|erencia|erência|"
    rf"erenz)?(?: \w+)?|art|"
    r"(?:c[oó]d(?:igo|ice|e)?|k[oó]d|id|n[°ºr]|numer|šifra)\.?(?: (?:d[eoiu]l? )?(?:prod|art|ref|"
    r"tov|tow|kat|izd)\w*)?|"
    r"артикул|код товара|varenummer|cikkszám|ürün kodu|商品(?:编号|番号|コード)|货号|品番|상품코드|"
    r"מק\"ט|קוד מוצר"
)
_MODEL_LABEL = (
    rf"mpn|(?:(?:item )?model|modell|modèle|modelo|part|mfr|manufacturer|"
    rf"hersteller)(?:[-. ]{{0,2}}{_NUMBER})?"
)
_GTIN_LABEL = r"(?:gtin|ean|upc|isbn|jan)(?:[- ]?(?:8|1[0234]|code|nummer))?|barcode"
_BRAND_LABEL = (
    r"brand(?: name)?|make|marke|marque|marca|merk|marka|märke|mærke|značka|znamka|márka|бренд|"
    r"марка|品牌|ブランド|"
    r"브랜드|מותג|الماركة|العلامة التجارية|varumärke|varemerke|merkki|zīmols|prekės ženklas|kaubamärk|brend|"
    r"marcă|μάρκα|торговая марка|thương hiệu|merek|แบรนด์|ยี่ห้อ|برند"
)
_MAKER_LABEL = (
    r"(?:make ?/ ?)?manufacturer|vendor|hersteller|fabricante?|produttore|producent|výrobc[ea]|proizvajalec|"
    r"gyártó|производитель?|メーカー|제조사|fabrikant|tillverkare|produsent?|valmistaja|ražotājs|gamintojas|"
    r"tootja|producător|proizvođač|üretici|виробник|κατασκευαστής|יצרן|制造商|nhà sản xuất"
)
_CODE = re.compile(r"(?=[^ ]*\d)[A-Za-z0-9][\w./-]{1,30}[A-Za-z0-9]|[A-Z]+(?:[-_][A-Z]+)+")
_IN_ADDRESS = re.compile(r"(?<![a-z0-9])(?=[a-z]*\d)[a-z0-9]{6,16}(?![a-z0-9])|\d{5,14}")
_SKU_NAME = re.compile(r"\bsku\b|\b(?:product|item|article|art) ?(?:code|number|no|nr|id|reference|ref)\b")
_BRAND_NAME = re.compile(r"\b(?:brand|vendor|manufacturer|byline|designer|marke|marque|marca)\b")
_BRAND_PAGE = re.compile(
    r"[/?&_-](?:brands?|vendors?|manufacturers?|marken?|marques?|marcas?|hersteller)(?:[/=?_.-]|$)", re.I
)
_AROUND_BRAND = re.compile(
    r"^(?:(?:visit|shop|more|see|view)(?: all| more)?(?: the| from| by)?|by|from) | store$", re.I
)
_PLACEHOLDER = re.compile(
    r"none|null|undefined|n/?a|unknown|default|generic|unbranded|no ?brand|other|-+|0|[${].*", re.I
)
_EXPLICIT_BRAND_SIGNALS = frozenset(("in JSON-LD", "in microdata", "in a meta tag", "labelled as the brand"))
_BY = ("by", "von", "par", "door", "od", "от")
_LONGEST_BRAND = 40
_MAX_CANDIDATES = 30


def sku_candidates(main: MainEntity) -> list[FactCandidate]:
    """List the codes that may be the product's SKU."""
    candidates = [
        each for each in merge_by_value(_find_skus(main)) if not _PLACEHOLDER.fullmatch(each.fact.value)
    ]
    for fact, signals in candidates:
        code = fact.value.lower()
        signals["in the address"] = len(code) > 3 and fold(code) in re.sub(r"[-._]", "", main.address_words)
        signals["shown"] = len(code) > 3 and code in main.all_text
        signals["a barcode number"] = len(code) > 11 and is_gtin(code)
        signals["very short or long"] = not 3 < len(code) < 25
        signals |= main.page_signals
    return candidates


def brand_candidates(main: MainEntity) -> list[FactCandidate]:
    """List the names that may be the product's brand."""
    found = (each for each in _find_brands(main) if _may_be_brand(each.fact.value))
    candidates, name = merge_by_value(found), fold(main.name or main.titles[0])
    declared_names = tuple(key for item in main.products if len(key := fold(item.text("name"))) > 3)
    is_stated = any(
        _EXPLICIT_BRAND_SIGNALS.intersection(signals) and not fold(fact.value).startswith(declared_names)
        for fact, signals in candidates
    )
    heading = range(0) if main.heading is None else main.text.spans[main.heading]
    around = main.text.nodes[max(heading.start - 3, 0) : heading.stop + 5]
    beside = {fold(node.text) for node in around if node.place not in heading}
    pictures = {fold(text) for text in main.root.xpath("//img/@alt")} - main.site_names
    for fact, signals in candidates:
        key = fold(fact.value)
        signals["a guess, and another is stated"] = is_stated and not _EXPLICIT_BRAND_SIGNALS.intersection(
            signals
        )
        signals["runs on from the product's name"] = key.startswith(declared_names)
        signals["alone beside the heading"] = key in beside
        signals["the name of a picture"] = key in pictures
        signals["the site's name starts the product's"] = key in main.site_names and name.startswith(key)
        signals["starts the product's name"] = name.startswith(key)
        signals["in the page's title"] = key in fold(main.titles[-1]) and key not in main.site_names
        signals["the product's whole name"] = len(key) > 0.7 * len(name) and (key in name or name in key)
        signals["the site's name"] = key in main.site_names
        signals["never shown"] = key not in name and fact.value.casefold() not in main.all_text
        signals["has a digit"] = any(map(str.isdigit, key))
        signals["many words"] = len(fact.value.split()) > 3
        signals |= main.page_signals
    return candidates


def find_gtin(main: MainEntity) -> Fact | None:
    """Return the product's GTIN, EAN, UPC or ISBN, if its check digit is right."""
    names = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn", "ean")
    declared = [Fact(text, e.syntax) for e in (*main.products, *main.offers[:1]) for text in e.texts(*names)]
    metas = main.data.meta_values(("product:ean", "product:upc", "product:isbn", "og:upc", "book:isbn"))
    shown = (
        Fact(value, "page", node.leaf)
        for value, node in find_labelled_values(main, _GTIN_LABEL)
        if not main.position_signals(node.element, node.place)["in related content"]
    )
    for fact in (*declared, *(Fact(text, "meta") for text in metas), *shown):
        if is_gtin(digits := re.sub(r"[- ]", "", fact.value)):
            return fact._replace(value=digits)
    return None


def is_gtin(digits: str) -> bool:
    if not (digits.isascii() and digits.isdecimal() and len(digits) in (8, 12, 13, 14) and int(digits)):
        return False
    return sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits[::-1])) % 10 == 0


def find_labelled_values(main: MainEntity, label: str) -> Iterator[tuple[str, TextNode]]:
    """Yield the text after each label that matches a pattern, in the same text node or the next."""
    pattern = re.compile(
        rf"\W{{0,2}}(?:{label})(?:[ .]*[:：#][ #]*|[ .]*$|[ .]+(?=[^ ]*\d))(.*)", re.IGNORECASE
    )
    nodes = main.text.nodes
    for node in nodes:
        if len(node.text) < 90 and (match := pattern.fullmatch(node.text)):
            if match[1]:
                yield match[1], node
                continue
            for following in nodes[node.place + 1 : node.place + 3]:
                if value := following.text.lstrip(":：# "):
                    if _share_a_block(main, node, following):
                        yield value, following
                    break


def _share_a_block(main: MainEntity, label: TextNode, value: TextNode) -> bool:
    """Tell whether two text nodes form a label and its value, unlike two entries of a menu or filter."""
    if closest(label.element, "a", "button", "option") is not None:
        return False
    branch = label.element
    for above in self_and_ancestors(value.element):
        if label.place in main.text.spans[above]:
            break
        branch = above
    return main.text.size(branch) <= 3 or branch is label.element


def _visible_candidate(main: MainEntity, value: str, node: TextNode, signal: str) -> FactCandidate:
    position_signals = main.position_signals(node.element, node.place)
    return FactCandidate(Fact(value, "page", node.leaf), scale_by_position({signal: 1}, position_signals))


def _find_skus(main: MainEntity) -> Iterator[FactCandidate]:
    for item in (*main.products, *main.offers[:1]):
        for name, signal in (
            ("sku", "declared as the SKU"),
            ("productid", "declared as an id"),
            ("mpn", "a model"),
        ):
            for text in item.texts(name)[:1]:
                yield FactCandidate(
                    Fact(re.sub(r"(?i)^(?:sku|mpn|upc|id): ?", "", text), item.syntax), {signal: 1}
                )
    for text in main.data.meta_values(("product:retailer_item_id", "product:sku", "og:sku", "sku")):
        yield FactCandidate(Fact(text, "meta"), {"declared as an id": 1})
    for label, signal in (_SKU_LABEL, "labelled as a code"), (_MODEL_LABEL, "a model"):
        codes = [
            (code[0], at) for value, at in find_labelled_values(main, label) if (code := _CODE.match(value))
        ]
        for value, node in codes[:_MAX_CANDIDATES]:
            yield _visible_candidate(main, value, node, signal)
            yield FactCandidate(
                Fact(value, "page"), {"not the first with such a label": fold(value) != fold(codes[0][0])}
            )
    named = (s for s in main.text.nodes if _CODE.fullmatch(s.text) and _is_named(s, _SKU_NAME))
    yield from (
        _visible_candidate(main, node.text, node, "named as a code")
        for node in islice(named, _MAX_CANDIDATES)
    )
    yield from _codes_in_address(main)
    for keys, signal in (
        ("sku|product_?sku", "the first SKU in a script"),
        ("product_?id", "the first id in a script"),
    ):
        for text in filter(_CODE.fullmatch, main.data.state_values(keys)[:1]):
            yield FactCandidate(Fact(text, "script"), {signal: 1})


def _codes_in_address(main: MainEntity) -> Iterator[FactCandidate]:
    path = re.sub(r"[?&](?!\w*(?:id|sku)=)[^&# ]*", "", main.address_words)
    for code in dict.fromkeys([*_IN_ADDRESS.findall(path), *re.findall(r"\d{6,14}", path)][:_MAX_CANDIDATES]):
        alone = main.shown.get(code, [])
        ending = (s for s in main.text.nodes if len(s.text) < 40 and s.text.lower().endswith(f" {code}"))
        if node := next(iter(alone), None) or next(ending, None):
            yield _visible_candidate(
                main, node.text.split()[-1].lstrip("#"), node, "from the address, and shown alone"
            )
        else:
            spelled = re.search(re.escape(code), main.url, re.IGNORECASE)
            yield FactCandidate(
                Fact(spelled[0] if spelled else code, "address"), {"a long number": code.isdecimal()}
            )


def _find_brands(main: MainEntity) -> Iterator[FactCandidate]:
    for item in main.products:
        for name, signal in ("brand", f"in {item.syntax}"), ("manufacturer", "declared as the maker"):
            values = item.properties.get(name, [])[:1]
            for text in (v if isinstance(v, str) else main.data.resolve(v).text("name") for v in values):
                yield FactCandidate(Fact(text.rpartition(": ")[2], item.syntax), {signal: 1})
    for text in main.data.meta_values(("product:brand", "og:brand", "brand")):
        yield FactCandidate(Fact(text, "meta"), {"in a meta tag": 1})
    for label, signal in (_BRAND_LABEL, "labelled as the brand"), (_MAKER_LABEL, "labelled as the maker"):
        yield from (
            _visible_candidate(main, *found, signal)
            for found in islice(find_labelled_values(main, label), _MAX_CANDIDATES)
        )
    yield from _brands_near_heading(main)
    if in_state := main.data.state_values("(?:product_?)?brand(?:_?name)?|vendor|manufacturer"):
        others = 1 - in_state.count(in_state[0]) / len(in_state)
        signals: Signals = {"the first in a script": 1, "one of several in the scripts": others}
        yield FactCandidate(Fact(in_state[0], "script"), signals)
    words = (main.name or main.titles[0]).split()
    title = fold(main.titles[-1])
    for first, count in product(range(3), (1, 2, 3)):
        run = " ".join(words[first : first + count])
        for node in (
            main.shown.get(fold(run), [])[:_MAX_CANDIDATES]
            if first + count < len(words) and fold(run) in title
            else ()
        ):
            region, link = main.text.region(node.element), closest(node.element, "a")
            signals = {
                "a link of its own": Region.LINK in region,
                "in the address of its link": link is not None and fold(run) in fold(link.get("href", "")),
                "in the breadcrumb": Region.BREADCRUMB in region,
                "in capitals in the name": run.isupper() and len(run) > 3 and not main.name.isupper(),
            }
            yield FactCandidate(Fact(node.text, "page", node.leaf), signals)
    if words:
        yield FactCandidate(Fact(words[0], "page", main.heading), {})


def _brands_near_heading(main: MainEntity) -> Iterator[FactCandidate]:
    place = main.place or 0
    starts = [" ".join(main.name.split()[:count]) for count in (3, 2, 1)]
    for node in main.text.nodes[max(place - 10, 0) : place + 40]:
        link = closest(node.element, "a")
        value = _AROUND_BRAND.sub("", node.text.rpartition(": ")[2])
        # In any language, "Visit the Acme store" ends with the words that the product's name starts with.
        value = next((start for start in starts if value.endswith(f" {start}")), value)
        if re.fullmatch(rf"(?:{_BRAND_LABEL}|{_MAKER_LABEL})s?\W*|by", value, re.IGNORECASE):
            continue
        if _is_named(node, _BRAND_NAME) and not _is_logo(main, node):
            yield _visible_candidate(main, value, node, "named as the brand")
        if main.text.text_at(node.place - 1).casefold() in _BY:
            yield _visible_candidate(main, value, node, "after “by”")
        if link is not None and _BRAND_PAGE.search(link.get("href", "")):
            yield _visible_candidate(main, value, node, "links to a brand's page")


def _is_logo(main: MainEntity, node: TextNode) -> bool:
    """Tell whether a text is the shop's name in its header, which often has the class "brand" too."""
    top = closest(node.element, "header", "nav")
    link = closest(node.element, "a")
    leads_home = link is not None and urlsplit(join_url(main.url, link.get("href", "#")) or "").path == "/"
    return leads_home or (top is not None and not main.text.holds_heading(top))


def _is_named(node: TextNode, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(name_words(each)) for each in self_and_ancestors(node.element, 1))


def _may_be_brand(text: str) -> bool:
    is_name = 1 < len(text) <= _LONGEST_BRAND and any(map(str.isalpha, text)) and not text.endswith(":")
    return is_name and not _PLACEHOLDER.fullmatch(text) and "://" not in text
