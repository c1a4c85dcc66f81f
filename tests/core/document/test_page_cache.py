import gc
import weakref

from pagepluck.core import Page, Pick, learn, suggest
from pagepluck.core.document import cascade_for, visible_text

ROWS = "".join(f"<li><a href=/{n}>Tool {n}</a> same <b>£{n}</b> same</li>" for n in range(6))


def test_what_is_remembered_of_a_page_lets_it_go():
    page = Page.from_bytes(f"<h1>Tools</h1><ul>{ROWS}</ul>".encode())
    suggest(page)
    learn(page, [Pick("Tool", page.xpath("//a")[0])])
    learn(page, [Pick("Title", page.xpath("//h1")[0])], single=True)
    alive = weakref.ref(page)
    del page
    gc.collect()
    assert alive() is None


def test_two_texts_that_read_the_same_are_not_one_click():
    page = Page.from_bytes(f"<ul>{ROWS}</ul>".encode())
    for text in page.xpath("//li[1]/text()"):
        recipe = learn(page, [Pick("Tool", page.xpath("//a")[0]), Pick("Note", text)])
        assert recipe.locate(page)[0]["Note"].getparent() is text.getparent()


def test_a_styled_tree_is_freed_with_its_page_and_without_the_garbage_collector():
    rules = "".join(f"{above} .a {{ display: none }}" for above in ("html", "body", "p", "body p", "html p"))
    page = Page.from_bytes(f"<style>{rules}</style><p>One <b class=a>two</b>".encode())
    assert visible_text(page.xpath("//p")[0]) == "One"
    cascade = weakref.ref(cascade_for(page.root))
    gc.disable()
    try:
        del page
        assert cascade() is None
    finally:
        gc.enable()
