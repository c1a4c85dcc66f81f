"""One small catalogue in several designs, with other records for each seed."""

import random

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.columns import Trim

FIELDS = ("title", "maker", "price", "was", "date")
HEADERS = {"title": "Product", "maker": "Maker", "price": "Price", "was": "List price", "date": "Added"}
_KINDS = ["desk lamp", "reading chair", "wall clock", "kitchen scale", "door mat", "coat stand", "tea kettle"]
_LOOKS = ["Large oak", "Small brass", "Folding steel", "Round glass", "Painted pine", "Light bamboo"]
_MAKERS = [
    "Alder Works",
    "Birch Brothers",
    "Corvid",
    "Dunmore Studio",
    "Elm Street",
    "Fenwick",
    "Garnet Home",
]
_NEWS = ["Our autumn opening hours", "Ten years of the shop", "How we pack parcels", "Meet the workshop team"]


def records(seed, count=10):
    chance = random.Random(seed)
    prices = [chance.randrange(500, 9000) / 100 for _ in range(count)]
    return [
        {
            "title": f"{chance.choice(_LOOKS)} {chance.choice(_KINDS)} no. {seed}{number}",
            "link": f"/product/{seed}{number}",
            "maker": chance.choice(_MAKERS),
            "price": f"${price:.2f}",
            "was": f"${price * 1.25:.2f}",
            "date": f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        }
        for number, price in enumerate(prices)
    ]


def cards_recipe(url):
    return Recipe(
        start=(url,),
        rows="//div[@class='card']",
        columns=(
            Column("Title", "./h3/a"),
            Column("Link", "./h3/a", take="link", type="link"),
            Column("Maker", "./p[@class='maker']"),
            Column("Price", ".//b[@class='price']", type="number", cleanup=(Trim(prefix="$"),)),
            Column("Added", "./time", type="date", date_order="YMD"),
        ),
    )


def framed(content):
    news = "".join(f'<li><a href="/news/{n}">{title}</a></li>' for n, title in enumerate(_NEWS))
    return (
        f"<!doctype html><title>Shop</title><h1>Shop</h1><main>{content}</main><aside><ul>{news}</ul></aside>"
    )


def as_cards(rows):
    card = (
        '<div class="card"><h3><a href="{link}">{title}</a></h3><p class="maker">{maker}</p>'
        '<p>Price: <b class="price">{price}</b></p><p>List price: <span class="was">{was}</span></p>'
        "<time>{date}</time></div>"
    )
    return framed("".join(card.format(**row) for row in rows) + '<a class="next" href="?page=2">Next</a>')


def as_table(rows, fields=FIELDS):
    head = "".join(f"<th>{HEADERS[field]}</th>" for field in fields)
    body = "".join(f"<tr>{''.join(f'<td>{_shown(row, f)}</td>' for f in fields)}</tr>" for row in rows)
    return framed(f'<table><tr>{head}</tr>{body}</table><a rel="next" href="?p=2">Next page</a>')


def as_tiles(rows, fields=FIELDS):
    """With generated class names, and each value after its label."""
    line = '<div class="css-9x{0}"><span class="css-l0">{1}:</span> <span class="css-v{0}">{2}</span></div>'
    tiles = (
        "".join(
            f"<h2>{_shown(row, f)}</h2>" if f == "title" else line.format(n, HEADERS[f], row[f])
            for n, f in enumerate(fields)
        )
        for row in rows
    )
    return framed(
        "<ul>" + "".join(f'<li class="css-1q8z"><div>{tile}</div></li>' for tile in tiles) + "</ul>"
    )


def as_definitions(rows, fields=FIELDS):
    """Each record is two siblings."""
    pairs = (
        f"<dt>{_shown(row, 'title')}</dt><dd>"
        + " ".join(f'<span class="entry-{field}">{row[field]}</span>' for field in fields if field != "title")
        + "</dd>"
        for row in rows
    )
    return framed(f"<dl>{''.join(pairs)}</dl>")


def as_detail(row, fields=FIELDS, modern=False):
    line = "<dt>{}</dt><dd>{}</dd>" if modern else "<tr><th>{}</th><td>{}</td></tr>"
    facts = "".join(line.format(HEADERS[field], row[field]) for field in fields if field != "title")
    if modern:
        return framed(f'<section><h2 class="product-name">{row["title"]}</h2><dl>{facts}</dl></section>')
    return framed(f'<h2 id="name">{row["title"]}</h2><table>{facts}</table>')


def _shown(row, field):
    return f'<a href="{row["link"]}">{row["title"]}</a>' if field == "title" else row[field]
