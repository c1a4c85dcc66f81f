"""A static shop for the crawl benchmark.

Start at list/1.html. Each list page has 20 items and a next link; each item has a
detail page of about 50 KB. expected.csv holds the rows a scraper must find, in order.
"""

import csv
from html import escape
from pathlib import Path
from random import Random

PER_PAGE = 20
COLUMNS = ["name", "price", "rating", "sku", "brand", "stock", "description"]
WORDS = (  # noqa: SIM905
    "oak steel linen compact classic café modern travel kitchen garden lamp chair "
    "kettle blanket shelf durable light warm quiet folding 绿茶 R&D with for and the"
).split()


def words(rng: Random, count: int) -> str:
    return " ".join(rng.choices(WORDS, k=count))


def prose(rng: Random, count: int) -> str:
    return escape(words(rng, count))


def menu(rng: Random, groups: int) -> str:
    return "".join(
        f'<li class="menu-group"><span>{prose(rng, 2)}</span><ul class="submenu">'
        + "".join(
            f'<li class="menu-item"><a href="/category/{group}-{link}.html">{prose(rng, 2)}</a></li>\n'
            for link in range(10)
        )
        + "</ul></li>"
        for group in range(groups)
    )


def page(rng: Random, title: str, main: str) -> str:
    state = ",".join(f'{{"id":{n},"tag":"{words(rng, 3)}"}}' for n in range(120))
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<title>{escape(title)}</title><link rel="stylesheet" href="/shop.css">'
        f"<script>window.state=[{state}]</script></head>\n"
        f'<body><header><nav><ul class="menu">{menu(rng, 10)}</ul></nav></header>\n'
        f'<main><div class="container"><div class="row">{main}</div></div></main>\n'
        f'<footer><ul class="menu">{menu(rng, 4)}</ul></footer></body></html>'
    )


def card(number: int, item: dict[str, str]) -> str:
    return (
        f'<article class="product"><img src="/img/{number}.jpg" alt="" loading="lazy">'
        f'<div class="card-body"><h3><a href="/item/{number}.html">'
        f'{escape(item["name"])}</a></h3><span class="price">{item["price"]}</span>'
        f'<span class="rating">{item["rating"]}</span></div></article>\n'
    )


def detail(rng: Random, item: dict[str, str]) -> str:
    specs = "".join(f"<tr><th>{prose(rng, 2)}</th><td>{prose(rng, 4)}</td></tr>\n" for _ in range(25))
    reviews = "".join(
        f'<li class="review" data-id="{rng.randrange(10**6)}"><div class="review-head">'
        f'<img class="avatar" src="/img/user{n}.png" alt=""><b>{prose(rng, 2)}</b>'
        f'<time>2026-03-{n % 28 + 1:02}</time></div><div class="review-body">'
        f"<p>{prose(rng, 50)} <em>{prose(rng, 3)}</em></p></div>"
        '<button class="btn btn-link" type="button">Helpful</button></li>\n'
        for n in range(48)
    )
    return (
        f'<section class="details"><h1>{escape(item["name"])}</h1><dl>'
        f'<dt>SKU</dt><dd class="sku">{item["sku"]}</dd>'
        f'<dt>Brand</dt><dd class="brand">{escape(item["brand"])}</dd>'
        f'<dt>In stock</dt><dd class="stock">{item["stock"]}</dd></dl>'
        f'<p id="description">{escape(item["description"])}</p>'
        f'<table class="specs"><tbody>{specs}</tbody></table></section>'
        f'<section><ul class="reviews">{reviews}</ul></section>'
    )


def product(rng: Random, number: int) -> dict[str, str]:
    return {
        "name": f"{words(rng, 3).title()} {number}",
        "price": f"${rng.uniform(1, 900):.2f}",
        "rating": f"{rng.uniform(1, 5):.1f}",
        "sku": f"SKU-{number:07}",
        "brand": words(rng, 1).title(),
        "stock": str(rng.randrange(500)),
        "description": words(rng, 40),
    }


def style_sheet(rng: Random) -> str:
    """200 KB, of which a third of the rules are about display, and some are on the shop's own classes."""
    own = (
        "[hidden],.submenu{display:none}.menu-group:hover>.submenu{display:block}.product{display:flex}"
        '.menu-item+.menu-item::before{content:"/"}.card-body .price:empty{color:#999}dd{display:block}'
        "@media (max-width:767px){.rating,.avatar{display:none}}"
    )
    bodies = ("display:none", "display:flex;gap:8px", *["margin:0 auto;padding:4px 12px;color:#123456"] * 4)
    rules = [own]
    while sum(map(len, rules)) < 200_000:
        name = f".{rng.choice(WORDS[:5])}-{len(rules)}"
        tail = rng.choice(("", "", " a", " > li:first-child", ":not(.open) span", ":hover"))
        rule = f"{name}{tail}{{{rng.choice(bodies)}}}"
        rules.append(
            f"@media (min-width:{rng.choice((576, 1400))}px){{{rule}}}" if len(rules) % 9 == 0 else rule
        )
    return "\n".join(rules)


def build(folder: Path, count: int, seed: int) -> None:
    rng = Random(seed)
    items = [product(rng, number) for number in range(count)]

    def write(name: str, title: str, main: str) -> None:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page(rng, title, main).encode())

    for number, item in enumerate(items):
        write(f"item/{number}.html", item["name"], detail(rng, item))
    for index, first in enumerate(range(0, count, PER_PAGE), 1):
        end = min(first + PER_PAGE, count)
        main = "".join(card(number, items[number]) for number in range(first, end))
        if end < count:
            main += f'<a class="next" rel="next" href="/list/{index + 1}.html">Next</a>'
        write(f"list/{index}.html", f"Page {index}", main)
    with (folder / "expected.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(items)
    (folder / "shop.css").write_text(style_sheet(rng), encoding="utf-8")
