"""Hashes that tell rows apart across pages, whatever session ids and clocks they carry."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from lxml import etree

from pagepluck.core.crawl.page_evidence import RowHashes
from pagepluck.core.document import Element
from pagepluck.core.extract import Record, RegexMatch, TextLine
from pagepluck.core.recipe import Level, Take, is_same_in_every_row

_DISTINCT_SHARE = 0.8
"""Of a page's rows, for something to be their key. A page may show a row twice."""
_FEWEST_DISTINCTIVE = 8
"""Fewer different figures than this may agree by chance on two pages."""
_TRACKING = re.compile(
    r"(?:utm_\w+|\w*sess(?:ion)?_?(?:id)?|\w{0,6}sid|cfid|cftoken|[a-z]{1,3}clid|mc_[ce]id|_ga|_gl|spm|qid"
    r"|ref_?|refer(?:r?er)?|\w*(?:csrf|nonce)\w*|_?ts|timestamp|_)=|\([A-Z]\(",
    re.IGNORECASE,
)
_LONG_WORD = re.compile(r"[A-Za-z0-9]{16}")
_RANDOM = re.compile(r"(?:^|=)(?=[\w-]*\d)[\w-]*[A-Za-z0-9]{12}[\w-]*$", re.ASCII)
_LINK_PARTS = re.compile(r"[?&;]|(?=/)")
_ID_NAME = re.compile(r"(?i:(?:.*[\W_])?(?:id|uuid|guid|sku|code|ref|isbn|number|no\.?)|编号)|.*[a-z]Id")
_TICKS = re.compile(r"(?<=\d:\d\d):\d\d(?:[.,]\d+)?|\b1\d{9,18}(?:\.\d+)?")
_SECONDS = re.compile(r"\d+:\d\d:\d\d(?:[.,]\d+)?")
_CLOCK = re.compile(r"\d+:\d\d")
_LETTER = re.compile(r"[^\W\d].")
_ADDRESSES = ("link", "image", "html", "address")

Values = tuple[str | None, ...]


class PageIdentity(NamedTuple):
    """The `Batch` fields of the same names."""

    identities: list[RowHashes]
    has_keys: bool
    fingerprint: int


class RowIdentifier:
    """Identifies the rows of one level's pages."""

    def __init__(self, level: Level) -> None:
        self._is_list = level.rows is not None
        columns = list(enumerate(level.columns))
        wide = {n for n, column in columns if level.rows is not None and is_same_in_every_row(column)}
        self._wide = [n for n in sorted(wide) if level.columns[n].take not in _ADDRESSES]
        own = [(n, column) for n, column in columns if n not in wide]
        self._texts = [n for n, column in own if column.take not in (*_ADDRESSES, Take.KEYWORD)]
        self._links = [n for n, column in own if column.take == Take.LINK]
        self._others = [n for n, column in own if column.takes_url]
        self._ids = [n for n in self._texts if _ID_NAME.fullmatch(level.columns[n].name)]

    def identify(
        self, rows: Sequence[Values], records: Sequence[Record], followed: Sequence[str]
    ) -> PageIdentity:
        """Identify one page's rows.

        `followed` has each row's link to the level below, if there is such a level.
        """
        wide = [_SECONDS.sub("", rows[0][n] or "") for n in self._wide]
        cells = [[row[n] or "" for n in self._texts] for row in rows]
        shown = _without_shared_clock(["\0".join(row) for row in cells])
        candidates = self._key_candidates(rows, records, followed) if self._is_list else ()
        if keys := next((found for found in candidates if _are_distinct(found)), None):
            texts = _without_clocks([f"{own}\0{_text_of(r)}" for own, r in zip(shown, records, strict=True)])
            names = (next(filter(_LETTER.search, own.split("\0")), "") for own in shown)
            identities = [
                RowHashes(_hash(key or text, _TICKS.sub("", name)), _hash(text, *wide))
                for key, name, text in zip(keys, names, texts, strict=True)
            ]
            whole = "\0".join(sorted(map(str.__add__, keys, shown)))
            return PageIdentity(
                identities, True, _hash(_SECONDS.sub("", whole) if ":" in shown[0] else whole, *wide)
            )
        others = [without_tracking([row[n] or "" for row in rows]) for n in self._others]
        shown = ["\0".join(parts) for parts in zip(shown, *others, strict=True)]
        if not _are_distinctive(shown):
            # Prices or "In stock" can be the same on pages that differ, so the rows' whole text decides.
            texts = _without_clocks(list(map(_text_of, records)))
            shown = [f"{own}\0{text}" for own, text in zip(shown, texts, strict=True)]
        identities = [RowHashes(key := _hash(own, *wide), key) for own in shown]
        return PageIdentity(identities, False, _hash(*sorted(shown), *wide))

    def _key_candidates(
        self, rows: Sequence[Values], records: Sequence[Record], followed: Sequence[str]
    ) -> Iterator[Sequence[str]]:
        if any(followed):
            yield without_tracking(followed)
        for place in self._links:
            yield without_tracking([row[place] or "" for row in rows])
        if records[0].elements:
            yield [_own_id(record.element) for record in records]
            links = [_hrefs(record) for record in records]
            for place in range(min(3, max(map(len, links)))):
                yield without_tracking([found[place] if place < len(found) else "" for found in links])
        for place in self._ids:
            ids = [row[place] or "" for row in rows]
            # A row's number on its page is no id.
            yield ids if ids[0].strip(".") != "1" or len(ids) == 1 or ids[1].strip(".") != "2" else []


def without_tracking(links: Sequence[str]) -> Sequence[str]:
    """Return one page's links without their session and tracking parts.

    Such a part has a well-known name, or is not needed to tell the links apart and either looks random or is
    the same parameter in every link.
    """
    joined = "\n".join(links)
    if not ("=" in joined or _LONG_WORD.search(joined)):
        return links
    split = [_LINK_PARTS.split(link) for link in links]
    counts = Counter(part for parts in split for part in set(parts))
    known = {part for part in counts if _TRACKING.match(part.lstrip("/"))}
    shared = {part for part, count in counts.items() if count == len(links) > 1}
    random = {part for part in counts if _RANDOM.search(part.lstrip("/"))}
    shared = {part for part in shared if "=" in part or part in random}
    different = len(set(links))
    for dropped in (known | shared | random, known | shared, shared):
        kept = ["".join(f"{part}&" for part in parts if part not in dropped) for parts in split]
        if len(set(kept)) >= different * _DISTINCT_SHARE and (different > 1 or len(links) == 1):
            return [link and bare for link, bare in zip(links, kept, strict=True)]
    return links


def _hash(*parts: str) -> int:
    data = "\0".join(parts).encode(errors="replace")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def _are_distinct(keys: Sequence[str]) -> bool:
    return bool(keys) and len(set(keys) - {""}) >= len(keys) * _DISTINCT_SHARE


def _are_distinctive(rows: Sequence[str]) -> bool:
    """Whether there are as many different values as rows. A few figures may agree by chance."""
    cells = {cell for row in rows for cell in row.split("\0") if cell}
    if len(cells) < _FEWEST_DISTINCTIVE:
        cells = set(filter(_LETTER.search, cells))
    return len(cells) >= max(2, len(rows))


def _own_id(element: Element) -> str:
    """Return the id that a row's markup or data gives it. An `id` attribute may only number the rows."""
    for name, value in element.items():
        if name.startswith("data-") and name.endswith(("-id", "-sku", "-key")):
            return value
    if element.get("type") == "object" or not element.attrib:
        return next(
            (child.text or "" for child in element.iterchildren("id", "_id", "uuid", "guid", "sku")), ""
        )
    return ""


def _hrefs(record: Record) -> list[str]:
    found = (link.get("href", "") for member in record.elements for link in member.iter("a"))
    return [href for href in found if href.strip("#") and not href.startswith("javascript:")]


def _text_of(record: Record) -> str:
    if isinstance(record, RegexMatch):
        return record.match.group()
    if isinstance(record, TextLine):
        return record.text
    return "".join(etree.tostring(e, method="text", encoding=str, with_tail=False) for e in record.elements)


def _without_shared_clock(texts: list[str]) -> list[str]:
    """Take out a time, to the second, that every row shows: it is the time of the request."""
    stamps = (*_SECONDS.findall(texts[0]), *_TICKS.findall(texts[0])) if len(texts) > 1 else ()
    for stamp in stamps:
        if all(stamp in text for text in texts):
            texts = [text.replace(stamp, "") for text in texts]
    return texts


def _without_clocks(texts: list[str]) -> list[str]:
    """Take out seconds, and the minutes too unless they differ from row to row, as in a timetable."""
    if not _has_clock(texts[0]) and not _has_clock(texts[-1]):
        return texts
    texts = [_TICKS.sub("", text) for text in texts]
    is_timetable = len({time for text in texts for time in _CLOCK.findall(text)[:1]}) > 1
    return texts if is_timetable else [_CLOCK.sub("", text) for text in texts]


def _has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text) or _TICKS.search(text))
