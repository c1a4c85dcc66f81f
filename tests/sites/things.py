"""Pages that each show one thing: a product, an article, a town."""

import json

from pagepluck.core import Page

MENU = "<nav><a href=/>Home</a> <a href=/cart>Basket $0.00</a> <span>Free shipping over $50</span></nav>"
RELATED = "<section><h2>You may also like</h2><ul>{}</ul></section>".format(
    "".join(
        f"<li class=card><a href=/p/{n}><img src=/{n}.jpg>Other thing {n}</a><span class=price>${n}.99</span>"
        for n in range(3, 9)
    )
)
PROSE = "".join(
    f"<p>Paragraph {n} tells at some length how the river was crossed, who paid for the bridge, and why the "
    f"ferryman of the {n}th landing never forgave the engineers for what they did.</p>"
    for n in range(10)
)


def json_ld(**item):
    return f'<script type="application/ld+json">{json.dumps(item)}</script>'


def product(block, head="", name="Acme Steel Kettle", related=RELATED):
    return (
        f"<title>{name} | Potshop</title>{head}{MENU}<main><div><h1>{name}</h1>{block}"
        f"<button>Add to cart</button></div>{related}</main>"
    )


def town(name, **facts):
    rows = "".join(f"<tr><th>{label}<td>{value}" for label, value in facts.items())
    return f"<title>{name}</title><h1>{name}</h1><table class=infobox>{rows}</table><p>A small town."


def open_page(markup, url="https://potshop.example/p/kettle"):
    return Page.from_bytes(markup.encode(), url, "text/html; charset=utf-8")
