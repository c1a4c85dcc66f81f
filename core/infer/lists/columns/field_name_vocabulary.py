"""Maps the words in class names and addresses, and the forms of values, to the names of fields.

Only these become names: a plain "Text" serves a user better than a programmer's "Sitestr".
"""

import re
from functools import lru_cache

from pagepluck.core.infer.features.stable_class_names import words_in
from pagepluck.core.infer.features.value_types import FIGURES, has_digit, value_type

_PLAIN = (
    "title name price author date time rating location address phone email company category description "
    "summary brand stock availability tags votes answers views replies comments posts salary score year "
    "size weight status reviews city country discount shipping subtitle subject type genre publisher "
    "artist album director duration colour color material maker model seller agent venue place region "
    "street area rooms beds baths rank points quantity website language note message topics members "
    "docket department employer condition mileage number code edition format team age role source quote "
    "question deadline when where day month likes experience skills store shop vendor floor bedrooms "
    "bathrooms distance delivery downloads followers forks shares photos logo badge currency unit "
    "deposit rent fee tax version licence license platform channel host speaker instructor organizer "
    "agency district postcode cuisine ingredients calories servings difficulty fuel transmission engine "
    "features benefits schedule position sold savings promotion abstract journal volume pages citations "
    "reference forum topic episode season "
)
_WORDS = {
    **{word: word for word in _PLAIN.split()},
    **dict.fromkeys(("headline", "heading", "permalink"), "title"),
    **dict.fromkeys(("excerpt", "snippet", "teaser"), "summary"),
    **dict.fromkeys(("user", "username"), "user"),
    **dict.fromkeys(("tit", "ttl", "titel", "titulo", "titre"), "title"),
    **dict.fromkeys(("preis", "precio", "prix", "preco", "prezzo"), "price"),
    **dict.fromkeys(("datum", "fecha", "timestamp", "datetime", "posted", "created", "pubdate"), "date"),
    **dict.fromkeys(("locality", "loc", "ort", "standort", "ubicacion", "town", "geo"), "location"),
    **dict.fromkeys(("adresse", "direccion", "endereco"), "address"),
    **dict.fromkeys(("authors", "autor", "auteur", "writer", "poster"), "author"),
    **dict.fromkeys(("categories", "kategorie", "categoria"), "category"),
    **dict.fromkeys(("intro", "lead", "standfirst", "blurb"), "summary"),
    **dict.fromkeys(("manufacturer", "marke", "marque", "marca"), "brand"),
    **dict.fromkeys(("colors", "colours", "swatches"), "color"),
    **dict.fromkeys(("ratings", "review"), "reviews"),
    "avatar": "user",
    "merchant": "seller",
    "bedroom": "bedrooms",
    "bathroom": "bathrooms",
    "surface": "area",
    "qty": "quantity",
    "updated": "updated",
    "desc": "description",
    "tel": "phone",
    "byline": "author",
    "stars": "rating",
    "tag": "tags",
    "cat": "category",
    "published": "date",
    "sku": "SKU",
    "isbn": "ISBN",
    "addr": "address",
    "cost": "price",
    "reply": "replies",
    "vote": "votes",
    "view": "views",
    "answer": "answers",
    "comment": "comments",
}
# "vote-count" is a number of votes, but "views-field" and "title-bar" are not what their first word says.
_SUFFIXES = frozenset(
    ("box", "count", "link", "text", "value", "wrap", "wrapper", "container", "label", "path")
)
_PAGES = {
    **dict.fromkeys(("user", "users", "member", "members", "memberlist", "profile"), "user"),
    **dict.fromkeys(("author", "authors", "editor", "editors"), "author"),
    **dict.fromkeys(("category", "categories"), "category"),
    **dict.fromkeys(("tag", "tags"), "tag"),
    **dict.fromkeys(("brand", "brands"), "brand"),
    **dict.fromkeys(("company", "companies", "employer", "employers"), "company"),
    **dict.fromkeys(("artist", "artists"), "artist"),
    **dict.fromkeys(("venue", "venues"), "venue"),
    **dict.fromkeys(("genre", "genres"), "genre"),
    **dict.fromkeys(("seller", "sellers"), "seller"),
}
_FORMS = {
    "email": re.compile(r"[\w.%+-]+@[\w-]+(?:\.[\w-]+)+"),
    "website": re.compile(
        r"(?:https?://|www\.)\S+|\(?[a-z\d.-]+\.(?:com|org|net|edu|gov|io|co\.[a-z]{2})(?:/\S*)?\)?"
    ),
    "phone": re.compile(r"\+\d[\d ()-]{8,}|\(\d{2,4}\) ?\d[\d -]{5,}|\d{3}([-.])\d{3}\1\d{4}"),
    "area": re.compile(r"[\d., ]+ ?(?:m²|m2|㎡|sq\.? ?(?:ft|m)\.?|ft²)", re.IGNORECASE),
    "size": re.compile(r"\(?[\d., ]+ ?[KMGT]i?B\)?", re.IGNORECASE),
    "distance": re.compile(r"[\d., ]+ ?(?:km|mi|miles)", re.IGNORECASE),
    "duration": re.compile(r"(?:\d+ ?(?:h|hrs?|mins?|minutes|hours?|мин|ч)\.? ?){1,2}"),
    "discount": re.compile(r"[-−–] ?\d\d? ?%|\(?(?:up to )?\d\d? ?% off\)?|save \d\d? ?%", re.IGNORECASE),
    "savings": re.compile(r"(?:you )?save:? \W?[\d.,]+ ?\W?|\W[\d.,]+ off", re.IGNORECASE),
    "shipping": re.compile(r"(?:free|\+? ?\W[\d.,]+) (?:shipping|delivery)", re.IGNORECASE),
    "percentage": re.compile(r"[+]?\d[\d.,]* ?%"),
    "rating": re.compile(r"\D{0,12}[0-5](?:[.,]\d\d?)? ?(?:/|out of|von|sur|de) ?5(?:[.,]0)?\D{0,12}"),
    "location": re.compile(r"[A-Z][A-Za-z. ]+, [A-Z]{2}(?:, [A-Za-z ]+)?|\d{5} [A-ZÄÖÜ][^\d,]+"),
    "address": re.compile(r"[^\n]*\d[^\n]*, (?:[A-Z]{2} \d{5}|\d{5} [A-ZÄÖÜ]\D+)"),
    "price": re.compile(
        r"(?:[A-Z]{0,3} ?[$£€¥₹₽₩₱₺₪₫￥] ?\d[\d., ]*|\d[\d., ]*(?:[$£€₽₺₫円元원]|zł|Kč|kr\.?))(?: ?[A-Z]{3})?"
    ),
    "time": re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?", re.IGNORECASE),
    "author": re.compile(r"[Bb]y:? [A-ZÀ-Ý][^\d\n]{2,60}"),
    "day": re.compile(r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day|\.)?", re.IGNORECASE),
    "month": re.compile(
        r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
        r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?",
        re.IGNORECASE,
    ),
    "availability": re.compile(
        r"(?:in|out of|low|back in) stock.{0,20}|sold out|(?:un|not )?available(?: for .{0,30})?"
        r"|only \d+ left.{0,12}|auf lager|(?:sofort |nicht )?(?:lieferbar|verfügbar)|en stock"
        r"|(?:нет )?в наличии|agotado|disponible",
        re.IGNORECASE,
    ),
    "job type": re.compile(
        r"(?:(?:full|part)[- ]?time|contract(?:or)?|freelance|internship|permanent|temporary"
        r"|vollzeit|teilzeit|CD[DI])(?: position)?",
        re.IGNORECASE,
    ),
    "badge": re.compile(
        r"new(?: arrival| in)?|(?:on )?sale|best ?seller|top rated|featured|exclusive|clearance|sponsored",
        re.IGNORECASE,
    ),
}
FIELDS = sorted({*_WORDS.values(), *_PAGES.values(), *_FORMS, "logo"})
"""These are in the catalogue of translations too."""
# Words that are often run together with another, as in "jobtitle". The end of "current" is no rent.
_ENDINGS = re.compile(
    r"(?:title|name|price|(?<!vali)(?<!candi)date|time|author|description|summary|location|address|category"
    r"|rating|score|comments|replies|(?<!pre)(?<!re)views|posts|topics|votes|phone|email|company|brand|year)$"
)
# An icon is named after what it shows.
_ICONS = {
    **dict.fromkeys(("marker", "pin", "map"), "location"),
    **dict.fromkeys(("thumbs", "heart", "like"), "likes"),
    **dict.fromkeys(("bubble", "chat"), "comments"),
    **dict.fromkeys(("building", "business"), "company"),
    "calendar": "date",
    "clock": "time",
    "eye": "views",
    "bed": "beds",
    "bath": "baths",
    "star": "rating",
    "envelope": "email",
    "person": "user",
}
_COUNTED = frozenset(
    "version votes answers views replies comments posts score year weight reviews area rooms beds "  # noqa: SIM905
    "baths rank points quantity topics members mileage number age likes bedrooms bathrooms "
    "distance downloads followers forks shares photos deposit rent fee calories servings "
    "pages citations sold phone postcode duration".split()
)
_WORDED = frozenset(
    "title name author user company category description summary brand tags location city "  # noqa: SIM905
    "country subtitle publisher artist seller venue place region language employer source "
    "store shop vendor badge logo status message maker type subject condition material".split()
)
# These are as often about the type that a value is set in.
_ONLY_AT_THE_END = frozenset(
    "size weight color colour type title name heading view state lead position format area "  # noqa: SIM905
    "tag number result when where shop store unit material region tax day".split()
)
_LONGEST_COUNT = 40
_LONGEST_NAME = 120
_NAMED = frozenset(
    "author user company category brand location city country region place venue seller vendor badge "  # noqa: SIM905
    "status type material color colour experience".split()
)
_FORMS_REQUIRED = {
    "year": re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)"),
    "time": re.compile(r"\d ?(?:[:.]\d\d|[^\W\d])"),
    "email": re.compile(r"@|\bat\b|^.{0,20}$"),
    "tax": re.compile(r"[^\d ]"),
    # A count of ratings is in brackets, or above 100.
    "rating": re.compile(r"^(?!\(\d+\)$|\(?[\d.,]+[kK]\)?$|(?!100$)\d{3,}$)(?:.*[\d★]|\D{1,16}$)"),
}


def field_named(name: str) -> str:
    """Return the field that a class, id or property stands for, or nothing."""
    words = list(words_in(name))
    while words and words[-1] in _SUFFIXES:
        words.pop()
    if not words or (len(words) > 1 and words[-2] in ("font", "text", "a", "line")):
        return ""
    if words[-1] == "rating" and words_in(name)[-1] == "count":
        return "reviews"
    if words[-1] in ("name", "number") and len(words) > 1 and words[-2] in _WORDS:
        words.pop()
    ending = _ENDINGS.search(words[-1])
    return _WORDS.get(words[-1]) or (_WORDS[ending[0]] if ending else "")


def field_linked(address_shape: str) -> str:
    """Return the field that a link to such a page shows, or nothing."""
    return next((_PAGES[word] for word in words_in(address_shape.partition("/")[2]) if word in _PAGES), "")


@lru_cache(4096)
def field_shown(text: str) -> str:
    """Return the field that a value is by its form alone, or nothing."""
    return next((field for field, form in _FORMS.items() if form.fullmatch(text)), "")


def fields_named_in(words: list[str], *, is_icon: bool) -> list[str]:
    """Return the fields that any of a class's words stands for, the last first."""
    known = _WORDS | _ICONS if is_icon else _WORDS
    return [known[word] for word in reversed(words) if word in known and word not in _ONLY_AT_THE_END]


def fits(field: str, text: str) -> bool:
    """Tell whether a value could be of a field: a count has a digit, and a name is no price."""
    if field in _FORMS_REQUIRED and not _FORMS_REQUIRED[field].search(text):
        return False
    if field in _NAMED and (len(text) > _LONGEST_NAME or field_shown(text) in ("distance", "phone")):
        return False
    if field in ("comments", "reviews", "answers", "replies") and value_type(text) in ("words", "prose"):
        return " " in text or not text.isascii()
    if field in _COUNTED:
        return has_digit(text) and len(text) <= _LONGEST_COUNT
    if field in ("price", "date", "time", "rating", "updated"):
        return len(text) <= 2 * _LONGEST_COUNT
    return field not in _WORDED or value_type(text) not in FIGURES
