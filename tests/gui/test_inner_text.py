"""Our visible text against Chromium's `innerText`, on generated pages."""

import json
import random

from pagepluck.core import Page
from pagepluck.core.document.element_text import visible_text
from sites.server import Site

TAGS, CLASSES = ("div", "span", "b", "section"), ("a", "b", "c", "d")
CONDITIONS = ("@media screen", "@media print", "@media (max-width:100px)", "@media (min-width:100px)")
CONDITIONS += ("@supports (display:grid)", "@layer one", "@layer two")


def compound(chance):
    tests = [f".{name}" for name in chance.sample(CLASSES, chance.randint(1, 2))]
    extra = ("", "", "", ":first-child", ":not(.a)", "[title]", ":nth-child(2n)", ":hover", ":is(.b,b)")
    return chance.choice(("", "", *TAGS)) + "".join(tests) + chance.choice(extra)


def rule(chance):
    selector = compound(chance)
    while chance.random() < 0.4:
        selector = compound(chance) + chance.choice((" ", ">", " + ", " ~ ")) + selector
    value = chance.choice(("none", "none", "inline", "block")) + chance.choice(("", "", "", "!important"))
    text = f"{selector}{{color:red;display:{value}}}"
    return f"{chance.choice(CONDITIONS)}{{{text}}}" if chance.random() < 0.4 else text


def markup(chance, depth):
    tag, names = chance.choice(TAGS), " ".join(chance.sample(CLASSES, chance.randint(0, 2)))
    extra = chance.choice(("", "", "", "", " title=t", " hidden", " style=display:inline"))
    inside = "".join(markup(chance, depth - 1) for _ in range(chance.randint(0, 3) if depth else 0))
    return f'<{tag} class="{names}"{extra}>w{chance.randrange(1000)}x{inside}</{tag}>'


def test_the_text_has_the_words_that_the_browser_shows(user):
    chance = random.Random(17)
    with Site({"/": "<p>Empty"}) as site:
        user.open(site.url("/"))
    hidden = 0
    for _ in range(150):
        sheet = "".join(rule(chance) for _ in range(12))
        body = f"<style>{sheet}</style><main>{''.join(markup(chance, 3) for _ in range(3))}</main>"
        shown = user.script(f"document.body.innerHTML = {json.dumps(body)}; document.body.innerText + ' '")
        main = Page.from_bytes(body.encode()).xpath("//main")[0]
        assert "".join(visible_text(main).split()) == "".join(shown.split()), body
        hidden += len("".join(shown.split())) < len("".join(main.itertext()))
    assert hidden > 100
