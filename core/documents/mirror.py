"""The copy of a page that the window shows.

A browser may read the source differently from our tree, so it is given our tree, with a number on each
element. A click comes back as that number.
"""

import copy
from collections.abc import Callable

from lxml import etree

from pagepluck.core.documents.data_view import data_view
from pagepluck.core.documents.nodes import Element, Leaf
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.positions import positions_of

NUMBER = "data-pluck"


def mirror_html(page: Page, image_of: Callable[[Element], str | None]) -> str:
    """`image_of` gives an image's real address, which the page's scripts would have filled in."""
    if page.kind != "html":
        return data_view(page, NUMBER)
    root = copy.deepcopy(page.root)
    for original, twin in zip(page.root.iter("*"), list(root.iter("*")), strict=True):
        # A page's own attribute of this name would pass for one of the picker's marks.
        for name in [name for name in twin.attrib if name.startswith(NUMBER)]:
            del twin.attrib[name]
        twin.set(NUMBER, str(page.numbers[original]))
        if twin.tag == "img" and (address := image_of(original)):
            twin.set("src", address)
        if twin.tag == "template" and twin.get("shadowrootmode"):
            _open_shadow(twin)
        _disarm(twin)
    doctype = (node.value for node in positions_of(page).top_nodes() if isinstance(node, Leaf))
    return next(doctype, "") + etree.tostring(root, encoding="unicode", method="html", with_tail=False)


def _open_shadow(template: Element) -> None:
    """A browser would make a shadow tree of it, where the picker cannot reach."""
    template.tag = "pluck-shadow"
    template.set("style", "display: contents")
    for style in template.iterchildren("style"):
        style.text = "@scope {" + (style.text or "").replace(":host", ":scope") + "}"


def _disarm(element: Element) -> None:
    if element.tag == "meta":
        # A refresh would leave the page, and a content policy would block the highlights.
        element.attrib.pop("http-equiv", "")
    elif element.tag == "link" and (address := element.attrib.pop("href", "")):
        # The picker puts it back. Added late, a style sheet that never arrives cannot keep the page blank.
        if "stylesheet" in element.get("rel", "").lower():
            element.set(f"{NUMBER}-href", address)
    elif element.tag in ("script", "iframe"):
        element.text = None
    elif element.tag in ("video", "audio"):
        element.attrib.pop("autoplay", "")
