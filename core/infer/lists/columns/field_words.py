"""The words for fields that sites use in class names and addresses, and the fields that a form gives away.

Only these become names: a plain "Text" serves a user better than a programmer's "Sitestr".
"""

import re

from pagepluck.core.infer.features.class_names import words_in

_PLAIN = (
    "title name price author date time rating location address phone email company category description "
    "summary brand stock availability tags votes answers views replies comments posts salary score year "
    "size weight status reviews city country discount shipping subtitle subject type genre publisher "
    "artist album director duration colour color material maker model seller agent venue place region "
    "street area rooms beds baths rank points quantity website language note message topics members "
    "docket department employer condition mileage number code edition format level team age role source "
    "quote question deadline when where day month likes"
)
_WORDS = {
    **{word: word for word in _PLAIN.split()},
    **dict.fromkeys(("headline", "heading", "permalink"), "title"),
    **dict.fromkeys(("excerpt", "snippet", "teaser"), "summary"),
    **dict.fromkeys(("user", "username"), "user"),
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
    "brand": "brand",
}
_FORMS = {
    "email": re.compile(r"[\w.%+-]+@[\w-]+(?:\.[\w-]+)+"),
    "website": re.compile(
        r"(?:https?://|www\.)\S+|[a-z\d.-]+\.(?:com|org|net|edu|gov|io|co\.[a-z]{2})(?:/\S*)?"
    ),
    "phone": re.compile(r"\+\d[\d ()-]{8,}|\(\d{2,4}\) ?\d[\d -]{5,}|\d{3}([-.])\d{3}\1\d{4}"),
    "time": re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?", re.IGNORECASE),
}
FIELDS = sorted({*_WORDS.values(), *_PAGES.values(), *_FORMS})
"""These are in the catalogue of translations too."""
_LONGEST_WORD_THAT_MUST_STAND_ALONE = 3


def field_named(name: str) -> str:
    """Return the field that a class, id or property stands for, or nothing."""
    words = list(words_in(name))
    while words and words[-1] in _SUFFIXES:
        words.pop()
    if not words:
        return ""
    if words[-1] in ("name", "number") and len(words) > 1 and words[-2] in _WORDS:
        words.pop()
    run_together = (
        field
        for word, field in _WORDS.items()
        if len(word) > _LONGEST_WORD_THAT_MUST_STAND_ALONE and words[-1].endswith(word)
    )
    return _WORDS.get(words[-1]) or next(run_together, "")


def field_linked(address_shape: str) -> str:
    """Return the field that a link to such a page shows, or nothing."""
    return next((_PAGES[word] for word in words_in(address_shape.partition("/")[2]) if word in _PAGES), "")


def field_shown(text: str) -> str:
    """Return the field that a value is by its form alone, or nothing."""
    return next((field for field, form in _FORMS.items() if form.fullmatch(text)), "")
