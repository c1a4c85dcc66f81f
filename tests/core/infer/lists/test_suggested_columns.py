"""Which list is suggested first, which of its values become columns, and what they are called."""

import pytest

from pagepluck.core import Pick, learn, suggest
from pagepluck.core.infer.lists.columns.column_naming import name_column
from sites.lists import at, page_of

TOOLS = ["Anvil", "Bellows", "Chisel", "Drill", "Easel", "File", "Gouge", "Hammer"]
AMOUNTS = [12, 47, 23, 81, 35, 64, 19, 58]


def cards(inside=lambda n: "", tag="li", name="card"):
    return "".join(
        f'<{tag} class="{name}"><h3><a href="/tool/{n}">{tool}</a></h3>{inside(n)}</{tag}>'
        for n, tool in enumerate(TOOLS)
    )


def table_of(*parts):
    page = page_of(*parts)
    rows = suggest(page)[0].extract(page, raw=True)
    return {name: [row[name] for row in rows] for name in rows[0]}


def columns_of(inside):
    return {k: v for k, v in table_of("<ul>", cards(inside), "</ul>").items() if k not in ("Title", "Link")}


def test_a_value_that_is_said_again_in_words_is_one_column_named_by_those_words():
    found = columns_of(
        lambda n: f"<div class=a>({AMOUNTS[n]})</div><p class=b>{AMOUNTS[n]} total reviews</p>"
    )
    assert found == {"Total reviews": [f"({amount})" for amount in AMOUNTS]}


@pytest.mark.parametrize(
    "junk",
    [
        lambda n: f"<a class=x href='/basket?id={n}'>{'Add to cart' if n % 3 else 'Choose options'}</a>",
        lambda n: f"<div class=x>+{n + 2}</div>",
        lambda n: f"<div class=avatar>{TOOLS[n][0]}K</div>",
        lambda n: f"<div class=x>{'Started by' if n % 2 else 'Most recent by'}</div>",
    ],
)
def test_buttons_counters_initials_and_labels_are_no_columns(junk):
    assert not [name for name in columns_of(junk) if not name.endswith("link")]


@pytest.mark.parametrize(
    ("inside", "names"),
    [
        (lambda n: f"<p class=original-price>£{AMOUNTS[n]}.00</p>", ["Price"]),
        (lambda n: f"<p class=current>{TOOLS[-n]} makers</p>", ["Text"]),
        (lambda n: f"<p data-ui=product-brand>{TOOLS[-n]} & Sons</p>", ["Brand"]),
        (lambda n: f"<p class='size-12 duration-300'>{AMOUNTS[n]}</p>", ["Number"]),
        (
            lambda n: f"<p class=a>£{AMOUNTS[n]}</p><div class=b>£{AMOUNTS[n] + 9}</div><b>{n + 11}% off</b>",
            ["Price", "Old price", "Discount"],
        ),
    ],
)
def test_names_fit_the_values(inside, names):
    assert list(columns_of(inside)) == names


def test_tags_with_dots_between_them_are_one_column():
    def inside(n):
        tags = (f'<a class="t" href="/t/{tool}">{tool.lower()}s</a>' for tool in TOOLS[n // 2 :][: 2 + n % 2])
        return f"<div>{'<span>•</span>'.join(tags)}</div>"

    assert columns_of(inside)["Tags"][:2] == ["anvils, bellowss", "anvils, bellowss, chisels"]


def test_a_header_with_a_part_for_each_value_of_its_cells_names_them():
    rows = (
        f"<tr><td>{tool}<td><b class=a>{amount}</b><div class=b>{amount * 31}</div>"
        for tool, amount in zip(TOOLS, AMOUNTS, strict=True)
    )
    assert list(table_of("<table><tr><th>Topic<th>Replies / Views", rows, "</table>")) == [
        "Topic",
        "Replies",
        "Views",
    ]


def test_questions_under_a_list_are_not_the_main_list():
    answer = "<p>We send every order within two days, and take it back for a month, whatever the reason.</p>"
    questions = "".join(
        f"<div class=q><h3>Can I return my {tool}?</h3>{answer}<a href=/help/{tool}>Help</a></div>"
        for tool in TOOLS
    )
    found = table_of(
        "<ul>", cards(lambda n: f"<p>£{AMOUNTS[n]}</p><img src=/{n}.jpg>"), f"</ul><div>{questions}</div>"
    )
    assert found["Title"] == TOOLS


def test_a_second_layout_of_each_record_adds_no_rows():
    def both(n, tool):
        card = f'<div class="card"><h3><a href="/tool/{n}">{tool}</a></h3><p>£{AMOUNTS[n]}</p></div>'
        return f'<section class="box wide">{card}</section><section class="box tall">{card}</section>'

    page = page_of("<main>", (both(n, tool) for n, tool in enumerate(TOOLS)), "</main>")
    assert [row["Tool"] for row in learn(page, [Pick("Tool", at(page, "Anvil"))]).extract(page)] == TOOLS


def test_a_calendars_events_are_the_rows_and_not_its_weeks():
    events = {3: ["Audit"], 10: ["Budget", "Contracts"], 12: ["Drains"], 24: ["Estates"]}

    def day(number):
        listed = "".join(
            f'<article class=event><time>{9 + n}:00</time><a class=title href="/{name}">{name}</a></article>'
            for n, name in enumerate(events.get(number, ()))
        )
        return f'<td class="day"><div class="date">{number}</div><div class="events">{listed}</div></td>'

    weeks = (f'<tr class="week">{"".join(day(7 * week + n) for n in range(1, 8))}</tr>' for week in range(4))
    page = page_of("<table>", weeks, "</table>")
    rows = learn(page, [Pick("Event", at(page, "Audit")), Pick("Day", at(page, "3"))]).extract(page, raw=True)
    assert [(row["Event"], row["Day"]) for row in rows] == [
        (name, str(number)) for number, names in events.items() for name in names
    ]


def test_a_link_with_a_class_for_its_state_is_still_the_rows_link():
    def item(n, tool):
        also = "" if n else ' (<a href="/wiki/Block">Block</a>)'
        return f'<li><a href="/wiki/{tool}{n}" {"class=redirect" * (n % 4 == 3)}>{tool} {n}</a>{also}'

    page = page_of("<ul>", (item(n, tool) for n, tool in enumerate(TOOLS * 3)), "</ul>")
    rows = learn(page, [Pick("Tool", at(page, "Bellows 1"))]).extract(page)
    assert [row["Tool"] for row in rows] == [f"{tool} {n}" for n, tool in enumerate(TOOLS * 3)]


def test_stripes_with_unknown_names_are_all_rows():
    def item(n, tool):
        mark = "<em><img src=/new.png></em>" * (n != 5)
        return (
            f"<div class={('hell', 'dunkel')[n % 2]}><a href=/{n}>{tool}</a><p>£{AMOUNTS[n]}</p>{mark}</div>"
        )

    page = page_of("<main>", (item(n, tool) for n, tool in enumerate(TOOLS)), "</main>")
    assert [row["Tool"] for row in learn(page, [Pick("Tool", at(page, "Anvil"))]).extract(page)] == TOOLS


def test_the_price_is_the_one_to_pay_in_every_row():
    def inside(n):
        sale = f"<b data-ui=sale>£{AMOUNTS[n] - 4}</b>" * (n % 4 > 0)
        return f"<div>{sale}<span data-ui={'compare' if sale else 'full'}>£{AMOUNTS[n]}</span></div>"

    assert columns_of(inside)["Price"] == [f"£{amount - 4 * (n % 4 > 0)}" for n, amount in enumerate(AMOUNTS)]


def test_a_click_on_a_lone_price_takes_the_sale_price_where_there_is_one():
    def inside(n):
        sale = f"<span class=k>£{AMOUNTS[n] - 4}</span><span class=q>compared to £{AMOUNTS[n]}</span>"
        return f"<div>{sale if n % 2 else f'<span>£{AMOUNTS[n]}</span>'}</div>"

    page = page_of("<ul>", cards(inside), "</ul>")
    rows = learn(page, [Pick("Price", at(page, "£12"))]).extract(page, raw=True)
    assert [row["Price"] for row in rows] == [f"£{amount - 4 * (n % 2)}" for n, amount in enumerate(AMOUNTS)]


def test_a_header_names_the_name_in_its_cell_and_not_the_number_after_it():
    rows = (
        f"<tr><td>{AMOUNTS[n]}.50<td class=col-supplier><a href=/s/{n}>{tool}</a>&nbsp;<em>{n + 1}</em>"
        for n, tool in enumerate(TOOLS)
    )
    found = table_of("<table><tr><th>amount<th>supplier", *rows, "</table>")
    assert found["supplier"] == TOOLS
    assert found["supplier number"] == list("12345678")


def test_ticks_and_crosses_get_no_column_for_their_pictures():
    icons = ("<img src=/icon-yes.svg alt=True>", "<img src=/icon-no.svg alt=False>")
    rows = (f"<tr><td>{tool}<td>{icons[n % 2]}" for n, tool in enumerate(TOOLS))
    found = table_of("<table><tr><th>Tool<th>Sold", *rows, "</table>")
    assert found == {"Tool": TOOLS, "Sold": ["Yes", "No"] * 4}


def test_two_descriptions_under_each_term_are_its_fields():
    results = "".join(
        f'<dt><a href="/tool/{n}">{tool}</a></dt><dd class=text>A well made <span class=hit>steel</span> '
        f"{tool.lower()} for the bench</dd><dd>By <span class=who>{TOOLS[-n]}son</span></dd>"
        for n, tool in enumerate(TOOLS)
    )
    found = table_of("<dl>", results, "</dl>")
    assert TOOLS in found.values()
    assert [f"{TOOLS[-n]}son" for n in range(len(TOOLS))] in found.values()


def test_a_header_that_opens_each_record_is_not_the_sites():
    entries = "".join(
        f'<div class=header><a href="/tool/{n}">{tool}</a> <i class=age>{n + 2} days</i></div>'
        f"<div class=facts><a href='/by/{n}'>{TOOLS[-n]}son</a> <time>2024-03-1{n}</time></div>"
        for n, tool in enumerate(TOOLS)
    )
    found = table_of("<div><div class=header><a href=/tool/all>Every tool</a></div>", entries, "</div>")
    assert TOOLS in found.values()
    assert [f"2024-03-1{n}" for n in range(len(TOOLS))] in found.values()


@pytest.mark.parametrize(("address", "titles"), [("/tool/new", ["Newest", *TOOLS]), ("/tool/3", TOOLS)])
def test_a_lead_item_in_its_own_box_is_a_row_unless_the_list_repeats_it(address, titles):
    def facts(n):
        return (
            f"<time class=date>2024-03-1{n}</time><b class=author>{TOOLS[-n]}son</b>"
            f"<i class=category>Shelf {'ABC'[n % 3]}</i>"
        )

    lead = f'<aside><section><h2><a href="{address}">Newest</a></h2>{facts(8)}</section></aside>'
    assert table_of(lead, "<ul>", cards(facts), "</ul>")["Title"] == titles


def test_an_age_with_a_machines_date_behind_it_is_a_date():
    ages = ["now", "last week", "last month", "last year"]
    page = page_of(cards(lambda n: f"<x-age datetime=2024-03-1{n}>{ages[n % 4]}</x-age>"))
    assert name_column(page, page.xpath("//x-age")[1], "text", ()) == "Date"


def test_a_link_to_a_category_is_one_though_it_is_marked_as_a_tag():
    page = page_of(cards(lambda n: f"<p><a rel=tag href=/category/{n % 3}/>Shelf {'ABC'[n % 3]}</a></p>"))
    assert name_column(page, page.xpath("//p/a")[1], "text", ()) == "Category"
