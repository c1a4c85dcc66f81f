"""The title of a page's main thing, who wrote it, and when it was published."""

import html
import re
from collections.abc import Iterator
from datetime import date
from itertools import islice, pairwise

from turbohtml.extract import DateExtraction, dates

from pagepluck.core.document import closest, self_and_ancestors, visible_text
from pagepluck.core.extract.facts.candidate_ranking import Fact, Mention, Signals, by_placement, pool
from pagepluck.core.extract.facts.main_entity import TITLE_SEPARATOR, Subject
from pagepluck.core.extract.facts.text_regions import Segment, fold, name_words

_BY_WORDS = (
    r"(?:(?:written|posted|published|words|story|article) )?by|author|autor(?:in|e)?|auteur|von|par|"
    r"por|作者|автор"
)
_BY = re.compile(rf"(?:^|[|•·] ?|\d )(?:{_BY_WORDS})(?:\s*[:：]\s*|\s+|$)(.*)", re.IGNORECASE)
_NOT_THE_AUTHOR = re.compile(
    r"(?:reviewed|edited|checked|photos?|images?|powered|sponsored) by\W*$", re.IGNORECASE
)
_AFTER_NAME = re.compile(
    r"\s*(?:[|•·/(]|\s[-–—]\s|\s(?:on|in|am|le|updated|published)\s|,?\s\w+\.? \d|\d).*", re.IGNORECASE
)
_AUTHOR_NAME = re.compile(r"\b(?:author|byline|writer|creator|contributor)s?\b")
_AUTHOR_PAGE = re.compile(
    r"/(?:authors?|autor(?:en|es)?|auteurs?|people|profiles?|contributors?|staff|by)/|/@|[?&]author="
)
_NO_NAME = re.compile(
    r"(?:about|view|all|more|follow|share|read|see|posts?|written|posted|published|updated|"
    r"the author)\b.*|by|and|"
    r"authors?|admin(?:istrator)?|.*(?:[:@]|\.com).*",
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
_MOST = 40


def title_mentions(subject: Subject) -> list[Mention]:
    """List the page's heading and the titles that it declares, without the site's name."""

    def mentions() -> Iterator[Mention]:
        if subject.name and subject.heading is not None:
            signal = "the main heading" if closest(subject.heading, "h1") is not None else "a lower heading"
            yield Mention(Fact(_heading_text(subject), "page", subject.heading), {signal: 1})
        for product in subject.products[:2]:
            yield Mention(Fact(product.text("name"), product.syntax), {"the product's name": 1})
        for article in subject.articles[:3]:
            yield Mention(
                Fact(_without_site(subject, article.text("headline")), article.syntax), {"the headline": 1}
            )
        for title in subject.titles[:-1][:1]:
            yield Mention(Fact(_without_site(subject, title), "meta"), {"in a meta tag": 1})
        yield Mention(Fact(_without_site(subject, subject.titles[-1]), "meta"), {"the window's title": 1})

    pooled = pool(mentions())
    for fact, signals in pooled:
        signals["the site's name"] = fold(fact.value) in subject.site_names
        signals["very long"] = len(fact.value) > 220
    return pooled


def author_mentions(subject: Subject) -> list[Mention]:
    """List the names that may be the author's. Several authors are one value, with commas between them."""
    pooled = pool(each for each in _authors(subject) if _may_be_name(each.fact.value))
    for fact, signals in pooled:
        words = fact.value.split()
        signals["shaped like a name"] = 2 <= len(words) <= 3 and all(word[0].isupper() for word in words)
        signals["has plain words"] = any(word.islower() and len(word) > 3 for word in words)
        signals["the site's name"] = fold(fact.value) in subject.site_names
        signals["shown"] = fact.value.casefold().partition(",")[0] in subject.all_text
        signals["the page is a product's"] = subject.declares_product
    return pooled


def date_mentions(subject: Subject) -> list[Mention]:
    """List the days that may be the day of publication, as ISO dates."""
    pooled = pool(_dates(subject))
    is_declared = any(
        {"declared as published", "published, in a meta tag"} & set(each.signals) for each in pooled
    )
    for _, signals in pooled:
        is_update = signals.get("declared as modified") and not signals.get("declared as published")
        signals["an update of a dated text"] = bool(is_declared and is_update)
        signals["the page is a product's"] = subject.declares_product
    return pooled


def read_date(text: str, language: str = "") -> str | None:
    """Return the day in a text as an ISO date. None if there is none, or day and month could be swapped."""
    if match := _ISO_DATE.search(text):
        return _iso(*map(int, match.groups()))
    if match := _DATE_IN_FIGURES.search(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if second > 12 or (first <= 12 and match[2] == "/" and language.lower() == "en-us"):
            return _iso(year, first, second)
        may_be_american = language.lower() in ("en", "en-us") or (not language and match[2] == "/")
        is_open = first <= 12 and first != second and may_be_american
        return None if is_open else _iso(year, second, first)
    if match := _WRITTEN_DATE.search(text):
        found = dates(f"<time>{html.escape(match[0])}</time>", _ANY_DAY)
        return found.date if found and str(int(found.date[-2:])) in match[0] else None
    return None


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


def _heading_text(subject: Subject) -> str:
    assert subject.heading is not None
    shown = " ".join(visible_text(subject.heading).split())
    # Parts that a style sheet puts on lines of their own would run together.
    is_run_on = fold(shown) == fold(subject.name) and any(
        one.text[-1].islower() and other.text[0].isupper()
        for one, other in pairwise(subject.text.pieces(subject.heading))
    )
    return subject.name if is_run_on or not shown else shown


def _without_site(subject: Subject, title: str) -> str:
    """Cut the site's name, and what follows it, from either end of a title."""

    def names_site(part: str) -> bool:
        key = fold(part)
        return any(len(name) > 3 and name in key and len(key) < len(name) + 20 for name in subject.site_names)

    cuts = list(TITLE_SEPARATOR.finditer(title))
    for cut in cuts:
        head, tail = title[: cut.start()], title[cut.end() :]
        if fold(head) == fold(subject.name) or ("|" in cut[0] and len(head) > len(tail)):
            return head
        if names_site(TITLE_SEPARATOR.split(tail)[0]):
            return head
    if cuts and names_site(title[: cuts[0].start()]):
        return title[cuts[0].end() :]
    return title


def _near_heading(subject: Subject) -> list[Segment]:
    place = subject.place or 0
    return subject.text.segments[max(place - _BEFORE_HEADING, 0) : place + _AFTER_HEADING]


def _authors(subject: Subject) -> Iterator[Mention]:
    for entity in (*subject.articles, *subject.products):
        values = entity.properties.get("author", [])
        names = [v if isinstance(v, str) else subject.data.resolve(v).text("name") for v in values]
        if names := list(dict.fromkeys(filter(None, map(_bare_name, names)))):
            yield Mention(Fact(", ".join(names), entity.syntax), {"in structured data": 1})
    for text in subject.data.meta_values(_META_AUTHORS):
        yield Mention(Fact(_bare_name(text), "meta"), {"in a meta tag": 1})
    near = {segment.place for segment in _near_heading(subject)}
    short = (segment for segment in subject.text.segments if len(segment.text) < 100)
    marked = (
        (segment, signals)
        for segment in short
        if any((signals := _byline_signals(subject, segment)).values())
    )
    for segment, signals in islice(marked, _MOST):
        signals["beside the heading"] = segment.place in near
        by = _BY.search(segment.text)
        fact = Fact(_bare_name(by[1] if by else segment.text), "page", segment.leaf)
        yield Mention(fact, by_placement(signals, subject.placement(segment.element, segment.place)))


def _byline_signals(subject: Subject, segment: Segment) -> Signals:
    before = subject.text.text_at(segment.place - 1)[-60:]
    if _NOT_THE_AUTHOR.search(before):
        return {}
    by_before, link = _BY.search(before), closest(segment.element, "a")
    small = (each for each in self_and_ancestors(segment.element, 2) if subject.text.size(each) <= 6)
    return {
        "after “by”": bool(_BY.search(segment.text) or (by_before and not by_before[1])),
        "named as the author": any(_AUTHOR_NAME.search(name_words(each)) for each in small),
        "links to an author's page": link is not None
        and ("author" in link.get("rel", "") or bool(_AUTHOR_PAGE.search(link.get("href", "")))),
    }


def _bare_name(text: str) -> str:
    by = _BY.match(text)
    return "" if "://" in text else _AFTER_NAME.sub("", by[1] if by else text).strip(" ,;-–—")


def _may_be_name(text: str) -> bool:
    longest = max(len(name.split()) for name in re.split(r",| and | & ", text))
    return len(text) > 1 and longest <= 5 and any(map(str.isalpha, text)) and not _NO_NAME.fullmatch(text)


def _dates(subject: Subject) -> Iterator[Mention]:
    def mention(text: str, fact: Fact, signals: Signals) -> Iterator[Mention]:
        if day := read_date(text, subject.language):
            yield Mention(fact._replace(value=day), signals)

    for entity in subject.articles:
        fact = Fact("", entity.syntax)
        yield from mention(
            entity.text("datepublished", "dateposted", "datecreated"), fact, {"declared as published": 1}
        )
        yield from mention(entity.text("datemodified"), fact, {"declared as modified": 1})
    for name, text in subject.data.meta.items():
        if _META_MODIFIED.search(name):
            yield from mention(text, Fact("", "meta"), {"declared as modified": 1})
        elif _META_PUBLISHED.search(name):
            yield from mention(text, Fact("", "meta"), {"published, in a meta tag": 1})
    yield from mention(subject.address_words, Fact("", "address"), {"in the address": 1})
    for text in subject.data.state_values("date_?published|published_?(?:at|date)|publish_?date|post_?date")[
        :1
    ]:
        yield from mention(text, Fact("", "script"), {"the first in a script": 1})
    yield from islice(_shown_dates(subject), _MOST)


def _shown_dates(subject: Subject) -> Iterator[Mention]:
    near, is_first = {segment.place for segment in _near_heading(subject)}, True
    for segment in subject.text.segments:
        if len(segment.text) > 100 or not any(map(str.isdigit, segment.text)):
            continue
        time = closest(segment.element, "time")
        stamp = "" if time is None else time.get("datetime", "")
        if not (day := read_date(segment.text, subject.language) or read_date(stamp)):
            continue
        names = " ".join(map(name_words, self_and_ancestors(segment.element, 1)))
        words = f"{subject.text.text_at(segment.place - 1)[-25:]} {segment.text}"
        is_update = bool(_UPDATED.search(words))
        signals: Signals = {
            "shown": 1,
            "beside the heading": segment.place in near,
            "the first beside the heading": is_first and segment.place in near,
            "marked as a date": time is not None or bool(re.search(r"date|time|publish|meta", names)),
            "shown as published": bool(_PUBLISHED.search(words)) and not is_update,
            "shown as updated": is_update,
        }
        is_first = is_first and segment.place not in near
        placement = subject.placement(segment.element, segment.place)
        yield Mention(Fact(day, "page", segment.leaf), by_placement(signals, placement))
