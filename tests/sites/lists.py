"""Small list pages for the tests of inference, and a user who clicks on them."""

import json

from pagepluck.core import Page, Pick, learn

URL = "https://shop.example/list"
NAMES = ["Anvil", "Bellows", "Chisel", "Drill", "Easel", "File", "Gouge", "Hammer", "Iron", "Jigsaw"]
FRAME = """<!doctype html><html lang="en"><title>Tools</title>
<div id="top"><ul class="menu"><li><a href="/">Home</a><li><a href="/new">New</a><li><a href="/sale">Sale</a>
<li><a href="/help">Help</a></ul></div>
<div id="content"><h1>Hand tools</h1>{}</div>
<div id="bottom"><ul><li><a href="/terms">Terms</a>
<li><a href="/jobs">Jobs</a><li><a href="/us">About</a></ul></div>"""


def page_of(*parts):
    markup = "".join(part if isinstance(part, str) else "".join(part) for part in parts)
    return Page.from_bytes(FRAME.format(markup).encode(), url=URL, content_type="text/html; charset=utf-8")


def data_page(data):
    """JSON or XML text, or a value to send as JSON."""
    text = data if isinstance(data, str) else json.dumps(data)
    return Page.from_bytes(text.encode(), "http://127.0.0.1/")


def price(number):
    return f"£{number + 1}.50"


def card(number, inside=None, classes="product", tag="div"):
    inside = f'<p class="price">{price(number)}</p>' if inside is None else inside
    title = f'<h3><a href="/tool/{number}">{NAMES[number]}</a></h3>'
    return f'<{tag} class="{classes}"><img src="/{number}.jpg">{title}{inside}</{tag}>'


def cards(numbers):
    return "".join(map(card, numbers))


def at(page, text, number=0):
    """The innermost element that shows this text."""
    return page.xpath(f'//body//*[normalize-space()="{text}"][not(*[normalize-space()="{text}"])]')[number]


def text_at(page, text):
    return page.xpath(f'//body//text()[normalize-space()="{text}"]')[0]


def taught(page, *more, **clicks):
    """The recipe for a click on each text, and then the further picks."""
    return learn(page, [*(Pick(name, at(page, text)) for name, text in clicks.items()), *more])


def table(recipe, page):
    return [tuple(row.values()) for row in recipe.extract(page, raw=True)]


def column(recipe, page, name):
    return [row[name] for row in recipe.extract(page, raw=True)]


def priced(numbers):
    return [(NAMES[number], price(number)) for number in numbers]
