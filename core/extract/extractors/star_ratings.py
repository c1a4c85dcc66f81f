"""A rating that a page draws as stars, read as a number."""

import re
from collections.abc import Callable
from decimal import Decimal
from itertools import groupby, islice

from pagepluck.core.document import (
    Element,
    Page,
    get_or_compute,
    parent_or_root,
    self_and_ancestors,
    visible_text,
)

_STARS = r"(?:stars?(?![kelt])|sterne?|[ée]toiles?|estrellas?|stelle|[★星])"
_ABOUT_STARS = re.compile(rf"(?:(?<![a-z])|all)(?:{_STARS}|rating|rated)", re.IGNORECASE)
_RATED = re.compile(
    rf"^\D{{0,20}}\d(?:[.,]\d+)?\s*(?:{_STARS}\W*$"
    rf"|(?:{_STARS} )?(?:out of|von|sur|de|su) (?:5|10)\b|/ ?5 {_STARS})"
    r"|^rat(?:ed|ing):? \d|つ星",
    re.IGNORECASE,
)
_PICTURE = re.compile(
    r"[\d_-]*(?:stars?|rating)(?:[\d_.-]|on|off|full|half|empty)*\.(?:gif|png|svg)", re.IGNORECASE
)
_COUNT = re.compile(r"\(\d[\d.,]*\)|\d[\d.,]* (?:reviews?|ratings?|votes?)")
_LABELS = ("aria-label", "title", "alt")
_VALUES = ("data-rating", "data-score", "data-stars", "data-rate", "data-value", "aria-valuenow")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SCALE = re.compile(
    r"(?:out of|\bof|/|von|sur|\bde|\bsu|\bvan|из|满分)\s*\d+|\d+\s*(?:つ星のうち|[点分]満点中?)"
)
_WORDS = ("zero", "one", "two", "three", "four", "five")
_IN_A_NAME = re.compile(
    r"(?:stars?|rating|rated?|score|bubble)(?:[-_]+[a-z]+)??[-_]*(\d)(?:[-_.]?(\d))?(?![\dx])"
    r"|(?<![\w.])(\d)(?:[-_.]?(\d))?[-_]?stars?"
)
_WIDTH = re.compile(r"(?<![\w-])width\s*:\s*(\d+(?:\.\d+)?)%")
_PROPERTY = re.compile(r"--(?:rating|stars|score|value)\s*:\s*(\d(?:\.\d+)?)\s*(?:;|$)")
_EMPTY = re.compile(
    r"empty|outline|border|inactive|gr[ae]y|\b(?:off|zero|far|regular|blank|un\w+ed)\b|star o\b"
)
_FULL = re.compile(r"\b(?:full|fill(?:ed)?|on|active|checked|selected|lit)\b")
_IN_ENGLISH = {
    **dict.fromkeys(("voll", "plein", "pleine", "llena", "piena", "cheia"), "full"),
    **dict.fromkeys(("halb", "demi", "mezza", "meia"), "half"),
    **dict.fromkeys(("leer", "grau", "vide", "vacia", "vuota", "vazia", "leeg"), "empty"),
}
_PAINT = re.compile(r"(?<![\w-])(?:color|fill)\s*:\s*([^;]+)")
_LIGHT_GREY = re.compile(r"#[9a-f]{3}|#(?:[9a-f][\da-f]){3}|silver|gainsboro")
_GOLD = re.compile(r"\b(?:gold|orange|yellow|[ef][\da-f][7-9a-e][\da-f][0-6][\da-f])\b")
_MOST_ELEMENTS = 40
_LARGEST = 400
_MOST_WRAPPERS = 4
_LONGEST_LABEL = 40
_HIGHEST_RATING = 10
_FULL_ROW = 5


def stars_around(element: Element) -> Element | None:
    """The whole rating that an element is, or is one star of."""
    found = None
    for each in self_and_ancestors(element, _MOST_WRAPPERS):
        # The parent of a row is the whole list, whose text is slow to read.
        is_large = next(islice(each.iter("*"), _LARGEST, None), None) is not None
        if is_large or len(text := visible_text(each)) > _LONGEST_LABEL:
            break
        icons = each.findall("*")
        is_row = bool(icons) and all(map(_is_star, icons)) and (len(icons) > 1 or found is None)
        is_wrapper = each is element and len(icons) == 1
        is_rating = is_row or _is_named_stars(each) or bool(_picture_row(icons[0] if is_wrapper else each))
        if is_rating and _is_wordless(each, text) and stars_of(each) is not None:
            found = each
    return found


def _is_wordless(element: Element, text: str) -> bool:
    """Whether a rating has no words, other than those for a screen reader such as "4 out of 5"."""
    spoken = _SCALE.search(text) or (text.endswith("%") and _WIDTH.search(_styles(element)))
    return bool(spoken) or not any(map(str.isalnum, text))


def _is_star(icon: Element) -> bool:
    """Whether an icon, or the only thing in it, is called a star. An icon font draws the word as one."""
    own = icon[0] if len(icon) == 1 and icon.tag == "li" else icon
    is_ligature = "material-" in own.get("class", "") and (own.text or "").strip().startswith("star")
    return is_ligature or _is_named_stars(icon) or _is_named_stars(own)


def _is_named_stars(element: Element) -> bool:
    names = " ".join(element.get(name, "") for name in ("class", "itemprop", "data-testid", "data-icon"))
    picture = element.get("src", "").rpartition("/")[2]
    # A book may be called "A Star Is Born", so a label counts only beside its number.
    labelled = any(_RATED.search(element.get(name, "")) for name in _LABELS)
    signs = re.match(r"\s*[★☆⭐]", element.text or "")
    return labelled or bool(
        signs or _ABOUT_STARS.search(f"{names} {' '.join(element.keys())}") or _PICTURE.fullmatch(picture)
    )


def stars_of(element: Element, *, stated: bool = False) -> str | None:
    """The rating that an element draws.

    `stated` is for a site that gives its ratings as a class, label or width. There, icons that are all alike
    are grey, and are no rating.
    """
    stars = _read_stated_rating(element)
    if stars is None and not (stated and _are_icons_alike(element)):
        stars = _count_icons(element)
    return (
        None
        if stars is None or stars > _HIGHEST_RATING
        else f"{stars.quantize(Decimal('0.01')).normalize():f}"
    )


def is_stated_on_page(page: Page, element: Element) -> bool:
    """Whether this page states its ratings as a class, label or width, or marks the stars that are lit."""
    kind = next(iter(element.get("class", "").split()), "")
    icons = _describe_icons(element)

    def search() -> bool:
        peers = (each for each in page.root.iter(str(element.tag)) if kind in each.get("class", "").split())
        return any(map(shows_rating, peers))

    def shows_rating(peer: Element) -> bool:
        others = _describe_icons(peer)
        if others == icons:
            return _read_stated_rating(peer) is not None
        return others[-1:] == icons[-1:] and _count_leading(others) is not None

    is_open = bool(kind) and _are_icons_alike(element)
    return is_open and get_or_compute(page, ("stated stars", str(element.tag), kind, *icons), search)


def _read_stated_rating(element: Element) -> Decimal | None:
    numbers = (read(element) for read in _READINGS)
    return next((stars for stars in numbers if stars is not None and stars <= _HIGHEST_RATING), None)


def _describe_icons(element: Element) -> list[str]:
    icons = next((found for part in _parts(element) if len(found := part.findall("*")) > 1), [])
    return [_describe_icon(icon) for icon in icons or _parts(element)[1:2]]


def _are_icons_alike(element: Element) -> bool:
    descriptions = _describe_icons(element)
    return (
        len(descriptions) >= _FULL_ROW and len(set(descriptions)) == 1 and not _FULL.search(descriptions[0])
    )


def _parts(element: Element) -> list[Element]:
    return list(islice(element.iter("*"), _MOST_ELEMENTS))


def _styles(element: Element) -> str:
    return ";".join(part.get("style", "") for part in _parts(element))


def _number_in(text: str) -> Decimal | None:
    found = _NUMBER.search(_SCALE.sub("", text))
    return Decimal(found[0].replace(",", ".")) if found else None


def _read_consistent(element: Element, read: Callable[[Element], Decimal | None]) -> Decimal | None:
    """The number on the element, or else the one that its parts agree on."""
    if (own := read(element)) is not None:
        return own
    said = [number for part in _parts(element) if (number := read(part)) is not None]
    return said[0] if 0 < len(said) < 3 and len(set(said)) == 1 else None


def _from_label(part: Element) -> Decimal | None:
    numbers = (_number_in(part.get(name, "")) for name in (*_VALUES, *_LABELS))
    return next((number for number in numbers if number is not None and number <= _HIGHEST_RATING), None)


def _from_radios(element: Element) -> Decimal | None:
    """The value, or else the place, of the chosen one in a row of radio buttons."""
    radios = [box for box in islice(element.iter("input"), _MOST_ELEMENTS) if box.get("type") == "radio"]
    if len(radios) != _FULL_ROW:
        return None
    chosen = ((place, box) for place, box in enumerate(radios, 1) if box.get("checked") is not None)
    return next((_number_in(box.get("value", "")) or Decimal(place) for place, box in chosen), None)


def _from_class(part: Element) -> Decimal | None:
    if "zero" in part.get("class", "") and len(parent_or_root(part).findall(str(part.tag))) == _FULL_ROW:
        return None  # It is one unlit star, and not the rating.
    names = f"{part.get('class', '')} {part.get('src', '').rpartition('/')[2]}".lower()
    if found := _IN_A_NAME.search(names):
        whole, tenths = found[1] or found[3], found[2] or found[4] or "0"
        return Decimal(f"{whole}.{tenths}") + (Decimal("0.5") if "half" in names and tenths == "0" else 0)
    words = re.findall("[a-z]+", names)
    stars = next((Decimal(number) for number, word in enumerate(_WORDS) if word in words), None)
    return stars if stars is None or "half" not in words else stars + Decimal("0.5")


def _from_style(element: Element) -> Decimal | None:
    styles = _styles(element)
    if found := _PROPERTY.search(styles):
        return Decimal(found[1])
    # The grey stars behind the lit ones may be given their full width too.
    widths = [Decimal(width) for width in _WIDTH.findall(styles)]
    return min(widths) / 20 if 0 < len(widths) < 3 else None


def _from_text(element: Element) -> Decimal | None:
    text = "".join(element.itertext())
    return _number_in(_COUNT.sub("", text)) if len(text.split()) < 12 else None


def _count_icons(element: Element) -> Decimal | None:
    """The sum of a row of icons or signs, each full, half or empty."""
    if len(element.findall("input[@type='radio']")) == len(element) == _FULL_ROW:
        return Decimal(0)  # None of them is chosen.
    if (named := _count_named_icons(element)) is not None:
        return named
    row = next(filter(None, map(_picture_row, _parts(element)[:_MOST_WRAPPERS])), None)
    return _count_pictures(element, row) if row else None


def _picture_row(element: Element) -> list[str]:
    """The markup of each of five pictures in a row that repeat as a rating's do; else nothing."""
    if len(element) != _FULL_ROW or any(child.tag not in ("img", "svg") for child in element):
        return []
    row = [repr([part.items() for part in _parts(picture)]) for picture in element]
    runs = [len(list(run)) for _, run in groupby(row)]
    is_rating = len(runs) == len(set(row)) and (len(runs) < 3 or (len(runs) == 3 and runs[1] == 1))
    return row if is_rating else []


def _count_pictures(element: Element, row: list[str]) -> Decimal | None:
    """The sum of pictures whose names say nothing. The page's rows show which is lit: it comes first."""
    pictures = islice(element.getroottree().iter("img", "svg"), _LARGEST)
    holders = dict.fromkeys(map(parent_or_root, pictures))
    kinds = (list(dict.fromkeys(each)) for each in (row, *map(_picture_row, holders)))
    values: dict[str, Decimal] = {}
    # Only a row with all three kinds tells a half from an empty one.
    for first, *others in sorted((found for found in kinds if len(found) > 1), key=len):
        values |= {first: Decimal(1), others[0]: Decimal("0.5")} | {others[-1]: Decimal(0)}
    return sum((values[picture] for picture in row), Decimal(0)) if row[0] in values else None


def _count_named_icons(element: Element) -> Decimal | None:
    descriptions = _describe_icons(element)
    text = "".join(element.itertext())
    marked = any(
        _FULL.search(description) or _EMPTY.search(description) or "half" in description
        for description in descriptions
    )
    is_named = all(re.search(r"\bstar\b", description) for description in descriptions)
    if not marked and (is_named or "★" in text) and "☆" not in text and (lit := _count_leading(descriptions)):
        return Decimal(lit)
    if re.search("[★☆⭐]", text) and not marked:
        return Decimal(len(re.findall("[★⭐]", text))) + Decimal("0.5") * ("½" in text)
    if not marked and not (descriptions and is_named):
        is_gold = (
            len(descriptions) == _FULL_ROW and len(set(descriptions)) == 1 and _GOLD.search(descriptions[0])
        )
        return Decimal(_FULL_ROW) if is_gold else None
    plain_is_full = not any(map(_FULL.search, descriptions))
    return sum((_icon_value(description, plain_is_full) for description in descriptions), Decimal(0))


def _count_leading(descriptions: list[str]) -> int | None:
    """How many icons lead a full row whose others are drawn in one other way. Those are the lit ones."""
    runs = [len(list(run)) for _, run in groupby(descriptions)]
    return runs[0] if len(runs) == 2 and len(descriptions) in (_FULL_ROW, _HIGHEST_RATING) else None


def _icon_value(description: str, plain_is_full: bool) -> Decimal:
    if "half" in description:
        return Decimal("0.5")
    is_full = not _EMPTY.search(description) and (plain_is_full or _FULL.search(description))
    return Decimal(1 if is_full else 0)


def _describe_icon(icon: Element) -> str:
    names = (part.get(name, "") for part in _parts(icon) for name in ("class", "src", "href", "alt"))
    words = " ".join((*names, icon.text or "", *map(_paint_of, _parts(icon)))).lower()
    words = re.sub(r"(?:\b(?:first|last)\b|[\W_])+", " ", words)
    return " ".join(_IN_ENGLISH.get(word, word) for word in words.split(" "))


def _paint_of(part: Element) -> str:
    """The colour that an element gives itself. Any light grey is "grey"."""
    found = _PAINT.search(part.get("style", ""))
    paint = (found[1] if found else part.get("fill", "")).strip().lower()
    if not _LIGHT_GREY.fullmatch(paint):
        return paint
    levels = [int(digit, 16) for digit in paint[1 :: len(paint) // 3]] if paint[0] == "#" else [0]
    return "grey" if max(levels) - min(levels) < 2 else paint


_READINGS: tuple[Callable[[Element], Decimal | None], ...] = (
    lambda element: _read_consistent(element, _from_label),
    _from_radios,
    _from_style,
    _from_text,
    lambda element: _read_consistent(element, _from_class),
)
