"""Reducing a page to the features of its structure, which pages of one template share."""

import html
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from pagepluck.core.crawl.inspection.search_jumps import result_hash
from pagepluck.core.crawl.page_evidence import PageOutline
from pagepluck.core.crawl.task_types import Task
from pagepluck.core.document import Element, Page, as_node, element_of, key_of, markup_text, tidy
from pagepluck.core.extract import Record, locate_column
from pagepluck.core.recipe import Level

_LONGEST_LABEL = 32
_LONGEST_HEADING = 120
_FEWEST_AROUND = 16
"""Elements beside the values, for a part of the page to show a template."""
_ROWS_READ = 12
_MOST_FEATURES = 1500
_MOST_LANDMARKS = 60
_SHARED_WORDS = 0.6
_UNSEEN = frozenset(("script", "style", "noscript", "template", "svg", "head", "br"))
_NO_LABELS = frozenset(("a", "option", "h1", "title"))
_SITE_FRAME = (
    "//nav | //*[@role='navigation' or @role='banner' or @role='contentinfo']"
    " | (//header | //footer | //div[@id='header' or @id='footer' or @class='header' or @class='footer'])"
    "[not(ancestor::article or ancestor::main or ancestor::section or ancestor::li)]"
)
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[\u2e80-\u9fff]|\w+")
_HEADING = re.compile(r"<h1\b[^>]*>(.{1,600}?)</h1", re.DOTALL | re.IGNORECASE)


def outline_page(
    page: Page, level: Level, task: Task, records: Sequence[Record], rows: Sequence[Sequence[str | None]]
) -> PageOutline:
    """Return the outline of a page whose tree is whole. `records` gave the `rows`, or are empty."""
    root, is_data = page.root, page.kind != "html"
    chrome = set() if is_data else {e for top in page.xpath(_SITE_FRAME) for e in top.iter()}
    headings = [e for e in root.iter("h1", "h2") if e not in chrome] if not is_data else []
    in_rows = [[e for top in r.elements for e in top.iter()] for r in records] if level.rows else []
    listed = {element for row in in_rows for element in row}
    titles = [e for e in headings if e.tag == "h1" and e not in listed][:1]
    anchors = [row[0] for row in in_rows if row] if level.rows else _value_elements(level, records)
    around = _region([*anchors, *titles], listed, chrome) if anchors else set(root.iter()) - chrome

    features = {element: _features_of(element, is_data) for element in root.iter("*")}
    outside = {f for element, found in features.items() if element not in around for f in found}
    frame = {
        f for element, found in features.items() if element in around and element not in listed for f in found
    }
    counts = Counter(f for row in in_rows[:_ROWS_READ] for f in {f for e in row for f in features.get(e, ())})
    row = {
        f
        for f, count in counts.items()
        if count * 2 > len(in_rows[:_ROWS_READ]) and (f[0] != '"' or count > 1)
    }
    container = _container(anchors, titles, features, outside) if level.rows else None
    frame -= outside
    # What stands nearest to the values is the least likely to be on another kind of page.
    nearest = [e for a in anchors[:_ROWS_READ] if a.tag != "h1" for e in (a, a.getprevious(), a.getparent())]
    by_nearness = {element: features[element] for element in nearest if element in features} | features
    values = [cell for found in rows for cell in found if cell]
    is_empty_search = (
        task.request.keyword and level.rows and not (records or task.level or task.is_later_page)
    )
    return PageOutline(
        result_hash=_result_hash(page, task, around) if is_empty_search and not is_data else None,
        heading=_heading(page, headings),
        features=frozenset(
            sorted(outside | frame | counts.keys(), key=lambda f: f[0] == '"')[:_MOST_FEATURES]
        ),
        frame=frozenset(frame),
        row=frozenset(row),
        container=container,
        landmarks=_landmarks(page, by_nearness, (row if level.rows else frame) - outside, is_data),
        has_hint=_has_hint(page, task, headings, [] if level.rows else values),
        filled=frozenset(
            c.name for found in rows for c, cell in zip(level.columns, found, strict=True) if cell
        ),
        values=zlib.crc32("\0".join(values).encode(errors="replace")),
        is_data=is_data,
        is_bare=is_data and not any(text.strip() for text in root.itertext()),
        is_cut_off=is_cut_off(page),
        is_redirected=is_redirected(page, task),
        has_form=bool(page.xpath("//form[.//button or .//input[@type='submit']]")),
    )


def is_redirected(page: Page, task: Task) -> bool:
    """Whether the page is at another path than the one that was asked for."""
    if page.url == task.request.url or task.request.method != "GET" or task.request.search:
        return False
    return _has_other_path(page, task)


def _has_other_path(page: Page, task: Task) -> bool:
    return urlsplit(page.url).path.rstrip("/") != urlsplit(task.request.url).path.rstrip("/")


def _result_hash(page: Page, task: Task, content: set[Element]) -> int | None:
    texts = (
        text
        for element in page.root.iter("*")
        if element in content and element.tag not in (*_UNSEEN, "title", "option")
        for text in (element.text, *(child.tail for child in element))
        if text
    )
    return result_hash(texts, task.request, page.url, is_redirected=_has_other_path(page, task))


def is_cut_off(page: Page) -> bool:
    """Whether the source stops short of its closing tag, as after an error in the site's program."""
    return page.kind == "html" and all(page.data.rfind(tag) < 0 for tag in (b"</html", b"</HTML"))


def first_heading(page: Page) -> str:
    """Return the words of the first `h1`, from the source, as a pruned tree lacks it."""
    found = _HEADING.search(page.source) if page.kind == "html" else None
    return markup_text(found[1])[:_LONGEST_HEADING] if found else ""


def _value_elements(level: Level, records: Sequence[Record]) -> list[Element]:
    nodes = (as_node(locate_column(records, column)[0]) for column in level.columns) if records else ()
    elements = [element for node in nodes if node is not None and (element := element_of(node)) is not None]
    root = records[0].element if records else None
    # A value in the head, or in JSON inside a script, says nothing of where the page's content is.
    return [
        element
        for element in elements
        if element.getroottree().getroot() is root and not element.xpath("ancestor::head")
    ]


def _region(anchors: list[Element], listed: set[Element], chrome: set[Element]) -> set[Element]:
    """Return the elements of the smallest part of the page that holds all the anchors and some more."""
    path = [anchors[0], *anchors[0].iterancestors()]
    places = {element: place for place, element in enumerate(path)}
    top = max(
        next((places[e] for e in (anchor, *anchor.iterancestors()) if e in places), 0) for anchor in anchors
    )
    inside: set[Element] = set()
    for element in path[top:]:
        inside = (set(element.iter()) - chrome) | listed
        if len(inside) - len(listed) >= _FEWEST_AROUND or element.tag == "body":
            break
    return inside | set(anchors)


def _features_of(element: Element, is_data: bool) -> tuple[str, ...]:
    parent = element.getparent()
    if parent is None or (not is_data and (element.tag in _UNSEEN or parent.tag in _UNSEEN)):
        return ()
    if is_data:
        return (f"{key_of(parent)}>{key_of(element)}",)
    found = _markup_features(str(parent.tag), str(element.tag), element.get("class"), element.get("id"))
    text = element.text
    if text and len(text) < 4 * _LONGEST_LABEL and element.tag not in _NO_LABELS:
        label = " ".join(text.split())
        if 1 < len(label) <= _LONGEST_LABEL and not _DIGITS.search(label):
            return (*found, f'"{label}')
    return found


@lru_cache(4096)
def _markup_features(parent: str, tag: str, classes: str | None, id_: str | None) -> tuple[str, ...]:
    names = [f".{name}" for name in (classes or "").split()[:3]] + ([f"#{id_}"] if id_ else [])
    return tuple(f"{parent}>{tag}{_DIGITS.sub('', name)}" for name in names or [""])


def _container(
    rows: list[Element], titles: list[Element], features: dict[Element, tuple[str, ...]], outside: set[str]
) -> str | None:
    holder = rows[0].getparent() if rows else None
    if holder is not None and holder.tag == "tbody":
        holder = holder.getparent()
    if holder is None or holder.tag == "body" or any(holder in title.iterancestors() for title in titles):
        return None
    return next((feature for feature in features.get(holder, ()) if feature not in outside), None)


def _landmarks(
    page: Page, features: dict[Element, tuple[str, ...]], wanted: set[str], is_data: bool
) -> dict[str, str]:
    found: dict[str, str] = {}
    for element, own in features.items():
        for feature in own if len(found) < _MOST_LANDMARKS else ():
            if feature not in wanted or feature in found:
                continue
            if is_data:
                piece = f'"{key_of(element)}"' if page.kind == "json" else f"<{key_of(element)}"
            elif feature[0] == '"':
                piece = f">{html.escape(feature[1:], quote=False)}<"
            else:
                piece = f'class="{element.get("class")}"' if "." in feature else f'id="{element.get("id")}"'
            if "." in feature or "#" in feature or feature[0] == '"' or is_data:
                found[feature] = piece
    return {feature: piece for feature, piece in found.items() if piece.isascii() and piece in page.source}


def _heading(page: Page, headings: Sequence[Element]) -> str:
    """Return the words by which a person would tell what kind of page this is."""
    ranked = sorted(headings, key=lambda element: str(element.tag))
    texts = (*(_text(element) for element in ranked[:3]), page.title)
    if found := next(filter(None, texts), None):
        return found[:_LONGEST_HEADING]
    shown = (e.text or "" for e in page.root.iter("*") if e.tag not in _UNSEEN)
    return tidy(" ".join(shown))[:_LONGEST_HEADING]


def _text(element: Element) -> str:
    return tidy("".join(element.itertext()))


def _has_hint(page: Page, task: Task, headings: Sequence[Element], values: Iterable[str]) -> bool | None:
    """Whether a detail page names its row, or a list's later page is headed as its first."""
    if task.is_later_page:
        wanted = set(_WORD.findall(_DIGITS.sub("", task.hint).casefold()))
        texts = [_text(element) for element in headings if element.tag == "h1"]
    else:
        wanted = set(_WORD.findall(task.hint.casefold()))
        texts = [page.title, *map(_text, headings[:8]), *values]
    if not wanted:
        return None
    return any(
        len(wanted & set(_WORD.findall(text.casefold()))) >= len(wanted) * _SHARED_WORDS for text in texts
    )
