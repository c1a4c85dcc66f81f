"""A shop with a site's usual frame, whose list and pages a test can spoil or change during a run."""

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.levels import Level
from sites.catalogue import QUICK

WOODS = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gum", "Hazel", "Ironwood", "Juniper"]
THINGS = ["stool", "shelf", "chest", "bowl", "ladder", "crate", "bench", "tray", "desk", "rack", "bin"]
MENU = "".join(f'<li class="entry"><a href="/about/{word}">{word}</a>' for word in THINGS)
DETAILS = Level(link=".//a", columns=(Column("Title", "//h1"), Column("Cost", "//*[@class='cost']")))


def name_of(number):
    return f"{WOODS[number % 10]} {THINGS[number // 10 % 11]}" + "x" * (number // 110)


def framed(title, main, account=""):
    return (
        f'<html lang="en"><head><title>{title}</title></head><body><header class="top">{account}'
        f'<nav><ul class="menu">{MENU}</ul></nav></header><main class="page">{main}</main>'
        '<footer class="bottom"><p class="legal">All rights reserved</p></footer></body></html>'
    )


def notice(heading, words):
    return framed(heading, f'<h1>{heading}</h1><p class="message">{words}</p>')


class Store:
    """Its list is at /list?p=1. `instead` maps a page's number, or an item's path, to another answer."""

    def __init__(self, site, count=100, size=10, total="", pager=False):
        self.site, self.items, self.size = site, list(range(count)), size
        self.total, self.pager = total, pager
        self.instead, self.pinned = {}, []
        self.always_next = False
        self.before_page = lambda number: None
        site.routes = {"/list": self.list_page, "*": self.item_page}

    def link(self, number):
        return f"/item/{number}"

    def card(self, number):
        link = f'<a href="{self.link(number)}">{name_of(number)}</a>'
        return f'<li class="card"><h3>{link}</h3><p class="price">${number + 5}.50</p></li>'

    def list_page(self, seen):
        number = int(seen.query.get("p", 1))
        self.before_page(number)
        return self.instead[number] if number in self.instead else self.show(number)

    def show(self, number, following=None):
        first, last = (number - 1) * self.size, -(-len(self.items) // self.size)
        shown = self.items[first : first + self.size]
        total = self.total.format(low=first + 1, high=first + len(shown), all=len(self.items))
        links = [
            f'<a href="/list?p={n}">{n}</a>' if n != number else f"<b>{n}</b>" for n in range(1, last + 1)
        ]
        has_next = number < last or self.always_next
        onward = f'<a rel="next" href="/list?p={following or number + 1}">Next</a>' if has_next else ""
        cards = "".join(map(self.card, [*self.pinned, *shown]))
        pager = f'<div class="steps">{" ".join(links) if self.pager else ""}{onward}</div>'
        return framed("Furniture", f'<h1>Furniture</h1><p>{total}</p><ul class="cards">{cards}</ul>{pager}')

    def item_page(self, seen):
        return self.instead.get(seen.path) or self.item(int(seen.path.rpartition("/")[2].partition(";")[0]))

    def item(self, number, facts="", offer=None):
        offer = offer or f'<span class="cost">${number + 5}.50</span><button class="buy">Buy now</button>'
        return framed(
            name_of(number),
            f'<article class="product"><h1>{name_of(number)}</h1><div class="offer">{offer}</div>'
            f'<table class="facts"><tr><th>Weight</th><td>{number} kg</td></tr>'
            f"<tr><th>Height</th><td>{number + 40} cm</td></tr>{facts}</table></article>",
        )

    def recipe(self, **changes):
        columns = (Column("Name", ".//h3"), Column("Price", ".//p"))
        start = (self.site.url("/list?p=1"),)
        recipe = Recipe(start=start, rows="//li[h3]", next="//a[@rel='next']", columns=columns, fetch=QUICK)
        return recipe.but(**changes)


def names(numbers):
    return [name_of(number) for number in numbers]
