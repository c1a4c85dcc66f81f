"""A small shop with the traps that the window's tests need."""

ITEMS = [
    ("Oak stool", "£12.50", "Made in 1999 by Arden"),
    ("Pine shelf", "£30.00", "Made in 2004 by Brook"),
    ("Elm bench", None, "Made in 2011 by Corin"),
    ("Ash table", "£99.99", "Made in 2018 by Dales"),
    ("Yew chair", "£45.00", "Made in 2020 by Ember"),
    ("Fir crate", "£5.25", "Made in 2021 by Fenna"),
]


def card(number):
    name, price, made = ITEMS[number]
    return (
        f'<li class="item"><h3><a class="name" href="/item/{number}">{name}</a></h3>\n'
        + (f'<span class="price">{price}</span>' if price else "")
        + f'<p class="made">{made}</p></li>\n'
    )


def listing(numbers, tail=""):
    return (
        "<!DOCTYPE html>\n<html><head><title>Furniture</title></head><body>\n<!-- the stock -->\n"
        f'<h1>Furniture</h1><ul class="stock">\n{"".join(map(card, numbers))}</ul>{tail}</body></html>'
    )


def detail(number):
    facts = [("Wood", ITEMS[number][0].split()[0]), ("Code", f"F-{number}7"), ("Weight", f"{number + 2} kg")]
    turned = facts[number % 3 :] + facts[: number % 3]
    rows = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in turned)
    maker = f'<p><a class="maker" href="/maker/{number}">Maker</a>'
    return f"<h1>{ITEMS[number][0]}</h1><table>{rows}</table>{maker}"


def routes():
    return {
        "/": listing(range(4), '<p class="pager"><a href="/2">Next</a></p>'),
        "/2": listing(range(4, 6), '<p class="pager"><a href="/">Previous</a></p>'),
        **{f"/item/{number}": detail(number) for number in range(len(ITEMS))},
        **{f"/maker/{number}": f"<h1>Workshop {number}</h1>" for number in range(len(ITEMS))},
    }
