"""Finds a site's e-mail address, phone number, postal address, social profiles and contact pages."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote, urlsplit

from pagepluck.core.document import WEB, Element, Page, clean_url, site_of, visible_text
from pagepluck.core.extract.extractors.registry import extract_value
from pagepluck.core.extract.facts.candidate_ranking import Fact
from pagepluck.core.extract.facts.main_entity import ORGANISATION, MainEntity
from pagepluck.core.extract.facts.structured_data import SchemaItem
from pagepluck.core.extract.facts.text_regions import Region, fold
from pagepluck.core.recipe import Take

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,5}[^\W\d_]{2,24}(?![\w@-])")
_SPELLED_AT = re.compile(r" ?[\[({] ?(?:at|ät|@) ?[\])}] ?", re.IGNORECASE)
_SPELLED_DOT = re.compile(r" ?[\[({] ?(?:dot|punkt|\.) ?[\])}] ?", re.IGNORECASE)
_NO_EMAIL = re.compile(
    r"\.(?:png|jpe?g|gif|webp|svg)$|^(?:no-?reply|your|you@|name@|email@)|@(?:example\.(?:com|org)|"
    r"(?:your)?domain\.)"
)
_GENERAL_BOX = re.compile(r"(?:info|contact|kontakt|hello|office|mail|sales|enquiries|support|service)@")
_SPECIAL_BOX = re.compile(r"privacy|datenschutz|dpo|gdpr|abuse|webmaster|jobs|career|press|legal")
_MAY_BE_PHONE = re.compile(r"\d(?:[ ()./–-]{0,3}\d){6}")
_PHONE_LABEL = re.compile(r"\b(?:t[eé]l\w*|phone|call|fon|mobile?|ph|t)\b|тел|电话|電話|☎|📞", re.IGNORECASE)
_NOT_PHONE_LABEL = re.compile(
    r"(?:fax|传真|\bf|\bvat|\bust|iban|isbn|ean|sku|\breg\w*|\btax|company)\W*(?:\w+\W*)?$", re.I
)
_STREET = re.compile(
    r"\b\d{1,5}\w?,? (?:[\w.'’-]+ ){1,4}(?:St(?:reet)?|R(?:oa)?d|Ave(?:nue)?|B(?:ou)?le?v(?:ar)?d|"
    r"Dr(?:ive)?|Lane|Ln|Way|"
    r"Court|Ct|Place|Pl|Square|Row|Close|Park(?:way)?|Pkwy|H(?:igh)?wa?y|Terrace|Yard|Quay|"
    r"Circle)\b|\bP\.? ?O\.? Box \d|"
    r"(?i:(?:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|ring|damm|straat|laan|gatan|vägen|vej) \d{1,4}|"
    r"\b\d{1,4},? (?:rue|avenue|boulevard|chemin|place|allée|quai) |\b(?:via|viale|piazza|calle|"
    r"avenida|rua|ul\.) \D{3,30}\d)"
)
_POSTCODE = re.compile(
    r"\b[A-Z][\w.]+,? \d{5}(?:-\d{4})?\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|"
    r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\b[A-Z]{2,3} \d{4}\b|"
    r"\b(?:\d{4,5}|\d{4} ?[A-Z]{2}|\d\d-\d{3}|\d{3} \d\d) [A-ZÀ-Ž][^\W\d]+"
)
_ADDRESS_PARTS = ("streetaddress", "addresslocality", "addressregion", "postalcode", "addresscountry")
_PROFILE = re.compile(
    r"https?://(?:[\w-]+\.)?(?:(?P<network>facebook|instagram|twitter|x|tiktok|pinterest|threads|"
    r"github)\.(?:com|net)/"
    r"(?:pages/[^/?#]+/|people/[^/?#]+/|(?=profile\.php\?id=\d)profile\.php\?id=)?(?P<name>@?[\w.%-]+)|"
    r"(?P<other>linkedin|youtube|xing)\.com/(?:(?:company|in|school|channel|user|c|pages|"
    r"companies)/|@)[\w.%-]+)"
    r"(?:/(?:about|videos|featured))?/?(?=$|[?#&])",
    re.IGNORECASE,
)
_NO_PROFILE = re.compile(
    r"share.*|intent|home|login|search|hashtag|tr|plugins|dialog|privacy|policies|.*\.php", re.I
)
_CONTACT_PAGES = (
    re.compile(
        r"contact|kontakt|contatt|contato|get[ -]in[ -]touch|контакт|联系|聯絡|問い?合|iletisim|kapcsolat",
        re.I,
    ),
    re.compile(
        r"impressum|imprint|mentions[ -]l[eé]gales|legal[ -]notice|aviso[ -]legal|colofon|会社概要", re.I
    ),
    re.compile(r"about(?:[ -]?us)?\W*(?:html?|php)?$|[üu]e?ber[ -]uns|qui[ -]sommes|chi[ -]siamo|关于", re.I),
)
_EXCLUDED_REGIONS = Region.RELATED | Region.HIDDEN
_MOST_TEXTS = 200
_MOST_PLAIN_WORDS = 6


def find_email(main: MainEntity, page: Page) -> Fact | None:
    """Return the best e-mail address: one at the site's own domain first, and of those a general one."""
    host = site_of(main.url).partition(":")[0]

    def rank(fact: Fact) -> tuple[bool, bool, bool]:
        address = fact.value.lower()
        domain = address.partition("@")[2]
        is_own = f".{host}".endswith(f".{domain}") or fold(domain.partition(".")[0]) in main.site_names
        return (
            not is_own,
            bool(_SPECIAL_BOX.search(address.partition("@")[0])),
            not _GENERAL_BOX.match(address),
        )

    texts = _email_texts(main, page)
    found = (fact._replace(value=match[0]) for fact in texts if (match := _EMAIL.search(fact.value)))
    return min((fact for fact in found if not _NO_EMAIL.search(fact.value.lower())), key=rank, default=None)


def find_phone(main: MainEntity) -> Fact | None:
    """Return the first valid phone number that is declared, linked or labelled, in international form."""
    region = phone_region(main)
    for fact, is_marked in islice(_phone_texts(main), _MOST_TEXTS):
        if number := read_phone(fact.value, region, is_marked=is_marked):
            return fact._replace(value=number)
    return None


def read_phone(text: str, region: str | None, *, is_marked: bool = True) -> str | None:
    """Return the first valid number in a text. Unless it `is_marked` as one, it must be written like one."""
    import phonenumbers

    leniency = phonenumbers.Leniency.VALID if is_marked else phonenumbers.Leniency.STRICT_GROUPING
    for match in phonenumbers.PhoneNumberMatcher(text[:300], region, leniency=leniency):
        is_grouped = match.raw_string.startswith(("+", "(")) or len(re.findall(r"[ -]", match.raw_string)) > 1
        if (is_marked or is_grouped) and not _NOT_PHONE_LABEL.search(text[: match.start][-25:]):
            return phonenumbers.format_number(match.number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return None


def find_address(main: MainEntity) -> Fact | None:
    """Return the postal address on one line: the declared one, or a street with a postcode after it."""
    for owner in _organisations(main):
        for address in owner.properties.get("address", []):
            if isinstance(address, str):
                if any(map(str.isdigit, address)):
                    return Fact(address, owner.syntax)
            elif (address := main.data.resolve(address)).text("streetaddress"):
                parts = dict.fromkeys(address.text(name).strip(", ") for name in _ADDRESS_PARTS)
                return Fact(", ".join(filter(None, parts)), owner.syntax)
    nodes = main.text.nodes
    for node in nodes:
        if len(node.text) > 160 or not (street := _STREET.search(node.text)):
            continue
        if main.text.region(node.element) & Region.RELATED:
            continue
        lead = re.split(r"[:|•·] ", node.text[: street.start()])[-1]
        if sum(word.islower() for word in lead.split()) > _MOST_PLAIN_WORDS:
            # A sentence of the small print names other firms' addresses too.
            continue
        lines = [("" if "©" in lead else lead) + node.text[street.start() :]]
        lines += [each.text for each in nodes[node.place + 1 : node.place + 4] if len(each.text) < 60]
        text = ", ".join(filter(None, (line.strip(" ,|") for line in lines)))
        if code := _POSTCODE.search(text, text.index(street[0].strip(" ,")) + len(street[0].strip(" ,"))):
            rest = re.split(r"[,|•·]|\. ", text[code.end() :])[0]
            return Fact(
                text[: code.end()] + (rest if len(rest) < 25 else "").rstrip(".- "), "page", node.leaf
            )
    return None


def find_social(main: MainEntity) -> Fact | None:
    """Return one profile on each social network, one a line. Share buttons are left out."""
    links = [link for link in main.root.iter("a") if _PROFILE.match(link.get("href", "").strip())]
    # An article links to other people's profiles; the site's own are outside it, or bear its name.
    own = [
        link
        for link in links
        if not link.xpath("ancestor::article | ancestor::blockquote | parent::p[text()]")
    ]
    facts = [Fact(text, owner.syntax) for owner in _organisations(main) for text in owner.texts("sameas")]
    facts += [Fact(link.get("href", "").strip(), "page", link) for link in own]
    profiles: dict[str, Fact] = {}
    for fact in sorted(facts, key=lambda fact: not any(name in fold(fact.value) for name in main.site_names)):
        if (match := _PROFILE.match(fact.value)) and not _NO_PROFILE.fullmatch(match["name"] or "-"):
            network = (match["network"] or match["other"]).lower()
            profiles.setdefault("x" if network == "twitter" else network, fact._replace(value=match[0]))
    first = next(iter(profiles.values()), None)
    return first and first._replace(value="\n".join(profiles[name].value for name in sorted(profiles)))


def contact_page_urls(page: Page) -> list[str]:
    """List the same site's contact, imprint and about pages that a page links to, in that order."""
    found: dict[int, str] = {}
    for link in page.root.iter("a") if page.kind == "html" and page.url.startswith(WEB) else ():
        text, address = " ".join("".join(link.itertext()).split()), link.get("href", "")
        last = unquote(address.partition("?")[0].rstrip("/").rpartition("/")[2])
        names = [name for name in (text, last) if len(name) < 30 and not re.search("lens|linsen", name, re.I)]
        kind = next((n for n, words in enumerate(_CONTACT_PAGES) if any(map(words.search, names))), None)
        if kind is not None and kind not in found:
            url = clean_url(page.absolute(address) or "", page.encoding)
            if (
                url
                and site_of(url) == site_of(page.url)
                and url not in (clean_url(page.url), *found.values())
            ):
                found[kind] = url
    return [found[kind] for kind in sorted(found)]


def _organisations(main: MainEntity) -> list[SchemaItem]:
    """Return the items that stand for the site's owner, and not for a brand, an employer or a seller."""
    roles = ("", "publisher", "provider", "mainentity", "about", "copyrightholder")
    found = [each for each in main.data.items if each.parent_property in roles]
    owners = [
        e
        for e in found
        if any(map(ORGANISATION.search, e.types)) or {"address", "telephone"} <= set(e.properties)
    ]
    return [each for owner in owners for each in (owner, *owner.children("contactpoint"))]


def _links(main: MainEntity, scheme: str) -> Iterator[tuple[str, Element]]:
    for link in main.root.iter("a"):
        address = link.get("href", "").strip()
        if address.lower().startswith(scheme) and not main.text.region(link) & Region.RELATED:
            yield unquote(address[len(scheme) :].partition("?")[0]), link


def _email_texts(main: MainEntity, page: Page) -> Iterator[Fact]:
    yield from (Fact(text, owner.syntax) for owner in _organisations(main) for text in owner.texts("email"))
    yield from (Fact(address, "page", link) for address, link in _links(main, "mailto:"))
    for element in main.root.xpath("//*[@data-cfemail]"):
        yield Fact(extract_value(page, element, Take.TEXT) or "", "page", element)
    for node in main.text.nodes:
        text = _SPELLED_AT.sub("@", node.text[:2000])
        if "@" in text and not main.text.region(node.element) & _EXCLUDED_REGIONS:
            yield Fact(_SPELLED_DOT.sub(".", text), "page", node.leaf)


def _phone_texts(main: MainEntity) -> Iterator[tuple[Fact, bool]]:
    """Yield the texts that may hold a number, the likeliest first, each with whether it is marked as one."""
    for owner in _organisations(main):
        yield from ((Fact(text, owner.syntax), True) for text in owner.texts("telephone"))
    for number, link in _links(main, "tel:"):
        place = main.text.spans.get(link, range(0)).start
        if "fax" not in f"{main.text.text_at(place - 1)[-12:]} {visible_text(link)}".lower():
            yield Fact(number, "page", link), True
    unmarked = []
    for node in main.text.nodes:
        digits = _MAY_BE_PHONE.search(node.text[:300])
        if digits and not main.text.region(node.element) & _EXCLUDED_REGIONS:
            before = main.text.text_at(node.place - 1)[-20:] if digits.start() < 3 else ""
            fact = Fact(f"{before} : {node.text}", "page", node.leaf)
            if _PHONE_LABEL.search(f"{before} {node.text[: digits.start()]}"[-30:]):
                yield fact, True
            else:
                unmarked.append((fact, False))
    yield from unmarked


def phone_region(main: MainEntity) -> str | None:
    """Return the country whose national numbers the page writes, by its address, domain or language."""
    from babel.core import get_global

    addresses = (address for owner in _organisations(main) for address in owner.children("address"))
    named = [address.text("addresscountry") for address in addresses]
    ending = (urlsplit(main.url).hostname or "").rpartition(".")[2]
    named.append({"uk": "gb", "io": "", "co": "", "ai": "", "tv": "", "me": "", "eu": ""}.get(ending, ending))
    tag = main.language or main.data.meta.get("og:locale") or "en"
    # A script may stand before the country, as in zh-Hant-TW, or in its place.
    parts, likely = re.split("[-_]", tag.lower()), get_global("likely_subtags")
    usual = likely.get("_".join([parts[0], *map(str.title, parts[1:2])])) or likely.get(parts[0], "")
    named += [*parts[1:3], usual.rpartition("_")[2]]
    return next((name.upper() for name in named if len(name) == 2 and name.isalpha()), None)
