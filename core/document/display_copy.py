"""The copy of a page that the window shows.

A browser may read the source differently from our tree, so it is given our tree, with a number on each
element. A click comes back as that number.
"""

import copy
from collections.abc import Callable

from lxml import etree

from pagepluck.core.document.json_xml_as_html import render_data_view
from pagepluck.core.document.nodes import Element, Leaf
from pagepluck.core.document.page import Page
from pagepluck.core.document.source_positions import positions_of

NUMBER = "data-pluck"


def display_html(page: Page, image_of: Callable[[Element], str | None]) -> str:
    """The page's HTML with a number on each element, and nothing that runs or navigates.

    `image_of` gives an image's real address, which the page's scripts would have filled in.
    """
    if page.kind != "html":
        return render_data_view(page, NUMBER)
    root = copy.deepcopy(page.root)
    _number_elements(page, root)
    for original, copied in zip(page.root.iter("img"), root.iter("img"), strict=True):
        if address := image_of(original):
            copied.set("src", address)
    for template in root.xpath("//template[@shadowrootmode != '']"):
        _open_shadow(template)
    _disable_active_content(root)
    doctype = (node.value for node in positions_of(page).top_nodes() if isinstance(node, Leaf))
    return next(doctype, "") + etree.tostring(root, encoding="unicode", method="html", with_tail=False)


def _number_elements(page: Page, root: Element) -> None:
    # A page's own attribute of this name would pass for one of the picker's marks.
    for own in root.xpath(f"//@*[starts-with(name(), '{NUMBER}')]"):
        del own.getparent().attrib[own.attrname]
    for original, copied in zip(page.root.iter("*"), root.iter("*"), strict=True):
        copied.set(NUMBER, str(page.numbers[original]))


def _open_shadow(template: Element) -> None:
    """Turn a declarative shadow root into a plain element, which the picker can reach."""
    template.tag = "pluck-shadow"
    template.set("style", "display: contents")
    for style in template.iterchildren("style"):
        style.text = "@scope {" + (style.text or "").replace(":host", ":scope") + "}"


def _disable_active_content(root: Element) -> None:
    for meta in root.iter("meta"):
        # A refresh would leave the page, and a content policy would block the highlights.
        meta.attrib.pop("http-equiv", "")
    for link in root.iter("link"):
        # The picker puts it back. Added late, a style sheet that never arrives cannot keep the page blank.
        if (address := link.attrib.pop("href", "")) and "stylesheet" in link.get("rel", "").lower():
            link.set(f"{NUMBER}-href", address)
    for code in root.iter("script", "iframe"):
        code.text = None
    for player in root.iter("video", "audio"):
        player.attrib.pop("autoplay", "")
