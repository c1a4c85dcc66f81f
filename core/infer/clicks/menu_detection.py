"""Recognises a site's menus, whose links a user clicks to go somewhere and seldom to collect."""

import re

from pagepluck.core.document import Element, Node, element_of, visible_text

_MENU_NAME = re.compile(r"(?<![a-z])(?:(?:side|sub)?(?:nav|menu)|navbar|navigation|sidebar|facets?)(?![a-z])")
_LEAST_LINK_DENSITY = 0.7


def is_in_menu(node: Node) -> bool:
    """Whether a node is in a block that is marked as a menu or a sidebar, and holds little but links."""
    element = element_of(node)
    menu = None if element is None else next(filter(_is_marked_as_menu, element.iterancestors()), None)
    # A wrapper of the whole layout may be named for the sidebar that it makes room for.
    if menu is None or menu.xpath("descendant-or-self::*[self::body or self::main or self::h1]"):
        return False
    linked = sum(map(_count_letters, menu.iter("a")))
    return linked > 0 and linked >= _LEAST_LINK_DENSITY * _count_letters(menu)


def _is_marked_as_menu(element: Element) -> bool:
    if element.tag in ("nav", "aside"):
        return True
    names = " ".join(element.get(name, "") for name in ("class", "id", "role"))
    return bool(_MENU_NAME.search(names.lower()))


def _count_letters(element: Element) -> int:
    return sum(map(str.isalpha, visible_text(element)))
