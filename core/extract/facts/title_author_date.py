"""Finds the title, author and publication date of a page's main entity."""

import html
import re
from collections.abc import Iterator
from datetime import date
from itertools import filterfalse, islice, pairwise

from turbohtml.extract import DateExtraction, dates

from pagepluck.core.document import closest, self_and_ancestors, visible_text
from pagepluck.core.extract.facts.candidate_ranking import (
    Fact,
    FactCandidate,
    Signals,
    merge_by_value,
    scale_by_position,
)
from pagepluck.core.extract.facts.main_entity import TITLE_SEPARATOR, MainEntity
from pagepluck.core.extract.facts.text_regions import TextNode, fold, name_words

_BY_WORDS = (
    r"(?:(?:written|posted|published|words|story|article) )?by|author|autor(?:in|e)?|auteur|von|par|"
    r"por|作者|автор"
)
_BY = re.compile(
    rf"(?:^|[|•·] ?|\d | (?=written by ))(?:{_BY_WORDS})(?:\s*[:：]\s*|\s+|$)(.*)", re.IGNORECASE
)
_NOT_THE_AUTHOR = re.compile(
    r"(?:reviewed|edited|checked|photos?|images?|powered|sponsored) by\W*$", re.IGNORECASE
)
_AFTER_NAME = re.compile(
    r"\s*(?:[|•·/(]|\s[-–—]\s|\s(?:on|in|am|le|updated|published)\s|,?\s\w+\.? \d|\d).*", re.IGNORECASE
)
_AUTHOR_NAME = re.compile(r"\b(?:author|byline|writer|creator|contributor)s?\b")
_AUTHOR_PAGE = re.compile(
    r"/(?:authors?|autor(?:en|es)?|auteurs?|people|(?:user)?profiles?|contributors?|staff|by)/|/@|[?&]author="
)
_NO_NAME = re.compile(
    r"(?:about|view|all|more|follow|share|read|see|posts?|written|posted|published|updated|"
    r"the author)\b.*|by|and|"
    r"authors?|admin(?:istrator)?|.*(?:[:@]|\.com).*",
    re.IGNORECASE,
)
_JOB_TITLE = re.compile(
    r".*\b(?:writer|editor|reviewer|contributor|reporter|correspondent|manager|director|officer|founder|"
    r"specialist|expert|engineer|analyst|head of .*)s?",
    re.IGNORECASE,
)
_META_AUTHORS = (
    "author",
    "article:author",
    "parsely-author",
    "dc.creator",
    "citation_author",
    "sailthru.author",
)
_META_PUBLISHED = re.compile(r"publish|pub[-_]?date|(?:^|[.:_])date$|created|issued")
_META_MODIFIED = re.compile(r"modified|updated")
_ISO_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)")
_WRITTEN_DATE = re.compile(
    r"(?:\d\d?(?:st|nd|rd|th|\.)? (?:de )?[^\W\d]{3,10}\.?,? (?:de )?|[^\W\d]{3,10}\.? \d\d?(?:st|"
    r"nd|rd|th)?,? )"
    r"(?:19|20)\d\d(?!\d)"
)
_DATE_IN_FIGURES = re.compile(r"(?<![\d./])(\d\d?)([./])(\d\d?)\2((?:19|20)\d\d)(?!\d)")
_UPDATED = re.compile(r"updated?|modified|reviewed|aktualisiert|mis à jour|actualizado|更新", re.IGNORECASE)
_PUBLISHED = re.compile(r"publi|posted|veröffentlicht|发布|公開", re.IGNORECASE)
_ANY_DAY = DateExtraction(original=True, min_date=date(1900, 1, 1), max_date=date(2100, 1, 1))
_BEFORE_HEADING, _AFTER_HEADING = 12, 40
_BYLINE_WITHIN = 8
_MAX_CANDIDATES = 40


def title_candidates(main: MainEntity) -> list[FactCandidate]:
    """List the page's heading and the titles that it declares, without the site's name."""

    def candidates() -> Iterator[FactCandidate]:
        if main.name and main.heading is not None:
            signal = "the main heading" if closest(main.heading, "h1") is not None else "a lower heading"
            yield FactCandidate(Fact(_heading_text(main), "page", main.heading), {signal: 1})
        for product in main.products[:2]:
            yield FactCandidate(Fact(product.text("name"), product.syntax), {"the product's name": 1})
        for article in main.articles[:3]:
            yield FactCandidate(
                Fact(_strip_site_name(main, article.text("headline")), article.syntax), {"the headline": 1}
            )
        for title in main.titles[:-1][:1]:
            yield FactCandidate(Fact(_strip_site_name(main, title), "meta"), {"in a meta tag": 1})
        yield FactCandidate(Fact(_strip_site_name(main, main.titles[-1]), "meta"), {"the window's title": 1})

    merged = merge_by_value(candidates())
    for fact, signals in merged:
        signals["the site's name"] = fold(fact.value) in main.site_names
        signals["very long"] = len(fact.value) > 220
    return merged


def author_candidates(main: MainEntity) -> list[FactCandidate]:
    """List the names that may be the author's. Several authors are one value, with commas between them."""
    merged = merge_by_value(each for each in _find_authors(main) if _may_be_name(each.fact.value))
    for fact, signals in merged:
        words = fact.value.split()
        signals["shaped like a name"] = 2 <= len(words) <= 3 and all(word[0].isupper() for word in words)
        signals["has plain words"] = fact.source == "page" and any(w.islower() and len(w) > 3 for w in words)
        signals["a job title"] = bool(_JOB_TITLE.fullmatch(fact.value))
        signals["the site's name"] = fold(fact.value) in main.site_names
        signals["shown"] = fact.value.casefold().partition(",")[0] in main.all_text
        signals["the page is a product's"] = main.declares_product
    return merged


def date_candidates(main: MainEntity) -> list[FactCandidate]:
    """List the days that may be the day of publication, as ISO dates."""
    merged = merge_by_value(_find_dates(main))
    is_declared = any(
        {"declared as published", "published, in a meta tag"} & set(each.signals) for each in merged
    )
    for _, signals in merged:
        is_update = signals.get("declared as modified") and not signals.get("declared as published")
        signals["an update of a dated text"] = bool(is_declared and is_update)
        signals["the page is a product's"] = main.declares_product
    return merged


def read_date(text: str, language: str = "") -> str | None:
    """Return the day in a text as an ISO date. None if there is none, or day and month could be swapped."""
    if match := _ISO_DATE.search(text):
        return _to_iso_date(*map(int, match.groups()))
    if match := _DATE_IN_FIGURES.search(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if second > 12 or (first <= 12 and match[2] == "/" and language.lower() == "en-us"):
            return _to_iso_date(year, first, second)
        may_be_american = language.lower() in ("en", "en-us") or (not language and match[2] == "/")
        is_open = first <= 12 and first != second and may_be_american
        return None if is_open else _to_iso_date(year, second, first)
    if match := _WRITTEN_DATE.search(text):
        found = dates(f"<time>{html.escape(match[0])}</time>", _ANY_DAY)
        return found.date if found and str(int(found.date[-2:])) in match[0] else None
    return None


def _to_iso_date(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


def _heading_text(main: MainEntity) -> str:
    assert main.heading is not None
    shown = " ".join(visible_text(main.heading).split())
    # Parts that a style sheet puts on lines of their own would run together.
    is_run_on = fold(shown) == fold(main.name) and any(
        one.text[-1].islower() and (other.text[0].isupper() or other.text[0].isdigit())
        for one, other in pairwise(main.text.nodes_in(main.heading))
    )
    return main.name if is_run_on or not shown else shown


def _strip_site_name(main: MainEntity, title: str) -> str:
    """Cut the site's name, and what follows it, from either end of a title."""

    def names_site(part: str) -> bool:
        key = fold(part)
        return any(len(name) > 3 and name in key and len(key) < len(name) + 20 for name in main.site_names)

    cuts = list(TITLE_SEPARATOR.finditer(title))
    for cut in cuts:
        head, tail = title[: cut.start()], title[cut.end() :]
        if fold(head) == fold(main.name) or ("|" in cut[0] and len(head) > len(tail)):
            return head
        if names_site(TITLE_SEPARATOR.split(tail)[0]):
            return head
    if cuts and names_site(title[: cuts[0].start()]):
        return title[cuts[0].end() :]
    return title


def _near_heading(main: MainEntity) -> list[TextNode]:
    place = main.place or 0
    return main.text.nodes[max(place - _BEFORE_HEADING, 0) : place + _AFTER_HEADING]


def _find_authors(main: MainEntity) -> Iterator[FactCandidate]:
    for item in (*main.articles, *main.products):
        values = item.properties.get("author", [])
        names = [v if isinstance(v, str) else main.data.resolve(v).text("name") for v in values]
        if names := list(dict.fromkeys(filter(None, map(_strip_byline, names)))):
            yield FactCandidate(Fact(", ".join(names), item.syntax), {"in structured data": 1})
    for text in main.data.meta_values(_META_AUTHORS):
        yield FactCandidate(Fact(_strip_byline(text), "meta"), {"in a meta tag": 1})
    for text in main.data.state_values("author(?:_?name)?")[:1]:
        yield FactCandidate(Fact(_strip_byline(text), "script"), {"the first in a script": 1})
    near = {node.place for node in _near_heading(main)}
    short = (node for node in main.text.nodes if len(node.text) < 100)
    marked = ((node, signals) for node in short if any((signals := _byline_signals(main, node)).values()))
    for node, signals in islice(marked, _MAX_CANDIDATES):
        signals["beside the heading"] = node.place in near
        by = _BY.search(node.text)
        fact = Fact(_strip_byline(by[1] if by else node.text), "page", node.leaf)
        yield FactCandidate(fact, scale_by_position(signals, main.position_signals(node.element, node.place)))


def _byline_signals(main: MainEntity, node: TextNode) -> Signals:
    before = main.text.text_at(node.place - 1)[-60:]
    if _NOT_THE_AUTHOR.search(before):
        return {}
    by_before, link = _BY.search(before), closest(node.element, "a")
    is_near = main.place is not None and 0 < node.place - main.place <= _BYLINE_WITHIN
    neighbours = (main.text.text_at(node.place + step) for step in (-2, -1, 1, 2) if is_near)
    small = (each for each in self_and_ancestors(node.element, 2) if main.text.size(each) <= 6)
    return {
        "after “by”": bool(_BY.search(node.text) or (by_before and not by_before[1])),
        "beside a date under the heading": any(
            len(text) < 60 and _WRITTEN_DATE.search(text) for text in neighbours
        ),
        "named as the author": any(_AUTHOR_NAME.search(name_words(each)) for each in small),
        "links to an author's page": link is not None
        and ("author" in link.get("rel", "") or bool(_AUTHOR_PAGE.search(link.get("href", "")))),
    }


def _strip_byline(text: str) -> str:
    if _WRITTEN_DATE.match(text):
        return ""
    by = _BY.match(text)
    first, *others = _AFTER_NAME.sub("", by[1] if by else text).strip(" ,;-–—").split(",")
    return "" if "://" in text else ",".join([first, *filterfalse(_JOB_TITLE.fullmatch, others)])


def _may_be_name(text: str) -> bool:
    longest = max(len(name.split()) for name in re.split(r",| and | & ", text))
    return len(text) > 1 and longest <= 5 and any(map(str.isalpha, text)) and not _NO_NAME.fullmatch(text)


def _find_dates(main: MainEntity) -> Iterator[FactCandidate]:
    def candidate(text: str, fact: Fact, signals: Signals) -> Iterator[FactCandidate]:
        if day := read_date(text, main.language):
            yield FactCandidate(fact._replace(value=day), signals)

    for item in main.articles:
        fact = Fact("", item.syntax)
        yield from candidate(
            item.text("datepublished", "dateposted", "datecreated"), fact, {"declared as published": 1}
        )
        yield from candidate(item.text("datemodified"), fact, {"declared as modified": 1})
    for name, text in main.data.meta.items():
        if _META_MODIFIED.search(name):
            yield from candidate(text, Fact("", "meta"), {"declared as modified": 1})
        elif _META_PUBLISHED.search(name):
            yield from candidate(text, Fact("", "meta"), {"published, in a meta tag": 1})
    yield from candidate(main.address_words, Fact("", "address"), {"in the address": 1})
    for text in main.data.state_values("date_?published|published_?(?:at|date)|publish_?date|post_?date")[:1]:
        yield from candidate(text, Fact("", "script"), {"the first in a script": 1})
    yield from islice(_shown_dates(main), _MAX_CANDIDATES)


def _shown_dates(main: MainEntity) -> Iterator[FactCandidate]:
    near, is_first = {node.place for node in _near_heading(main)}, True
    for node in main.text.nodes:
        if len(node.text) > 100 or not any(map(str.isdigit, node.text)):
            continue
        time = closest(node.element, "time")
        stamp = "" if time is None else time.get("datetime", "")
        if not (day := read_date(node.text, main.language) or read_date(stamp)):
            continue
        names = " ".join(map(name_words, self_and_ancestors(node.element, 1)))
        words = f"{main.text.text_at(node.place - 1)[-25:]} {node.text}"
        is_update = bool(_UPDATED.search(words))
        signals: Signals = {
            "shown": 1,
            "beside the heading": node.place in near,
            "the first beside the heading": is_first and node.place in near,
            "marked as a date": time is not None or bool(re.search(r"date|time|publish|meta", names)),
            "shown as published": bool(_PUBLISHED.search(words)) and not is_update,
            "shown as updated": is_update,
        }
        is_first = is_first and node.place not in near
        position_signals = main.position_signals(node.element, node.place)
        yield FactCandidate(Fact(day, "page", node.leaf), scale_by_position(signals, position_signals))
