"""Made-up pages of any size, in the shapes that lists come in."""

import json
from datetime import date, timedelta
from random import Random
from xml.sax.saxutils import escape

WORDS = "harbour ferry crème window orchard lantern Zürich meadow copper violin saddle thistle".split()  # noqa: SIM905


def records(count):
    rng = Random(count)
    for n in range(count):
        day = date(2015, 1, 1) + timedelta(rng.randrange(4000))
        yield {
            "name": f"{' '.join(rng.choices(WORDS, k=3)).title()} {n}",
            "link": f"/notices/{n}",
            "price": f"€ {rng.uniform(1, 9000):,.2f}",
            "date": f"{day.day} {day:%B %Y}",
            "note": f"{' '.join(rng.choices(WORDS, k=rng.randrange(4, 30)))}, ref. AB-{n:06}",
        }


def framed(main):
    menu = "".join(f'<li><a href="/{word}">{word}</a>' for word in WORDS)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Notices</title>'
        f"<nav><ul>{menu}</ul></nav><main><h1>Notices</h1>{main}"
        '<p class="pager"><b>1</b> <a href="?page=2">2</a></main>'
    )


def filled(template, count):
    return "".join(template.format(**record) for record in records(count))


def cards(count):
    card = (
        '<div class="col"><div class="tile"><h2><a href="{link}">{name}</a></h2><p>{note}</p>'
        '<footer><b class="cost">{price}</b> <time>{date}</time></footer></div></div>\n'
    )
    return framed(f'<div class="grid">{filled(card, count)}</div>')


def table(count):
    row = '<tr><td><a href="{link}">{name}</a><td>{note}<td><b>{price}</b><td><time>{date}</time>\n'
    return framed(f"<table><tr><th>Name<th>Note<th>Price<th>Date{filled(row, count)}</table>")


def runs(count):
    """A record is several siblings, with nothing around them."""
    run = (
        '<h3><a href="{link}">{name}</a></h3><p>{note}</p><div>Fee: <b>{price}</b> <time>{date}</time></div>'
    )
    return framed(filled(run, count))


def as_json(count):
    return json.dumps({"total": count, "notices": list(records(count))})


def as_xml(count):
    fields = ("".join(f"<{k}>{escape(v)}</{k}>" for k, v in record.items()) for record in records(count))
    return f'<?xml version="1.0"?><notices>{"".join(f"<notice>{each}</notice>" for each in fields)}</notices>'


def embedded(count):
    return framed(f'<div id="app"></div><script type="application/json">{as_json(count)}</script>')


def scripted(count):
    fill = "list.innerHTML = all.notices.map((n) => `<li><a>${n.name}</a> <b>${n.price}</b>`).join('')"
    return framed(f'<ol id="list"></ol><script>const all = {as_json(count)}; {fill}</script>')
