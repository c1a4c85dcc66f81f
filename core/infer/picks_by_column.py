"""Gathers picks by column, and checks that they are of this page."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from lxml import etree

from pagepluck.core.document import Element, Leaf, Node, Page, as_node, element_of, holder, is_element
from pagepluck.core.errors import LearnError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.selectors.xpath_steps import attribute_step
from pagepluck.core.recipe import Take


@dataclass
class ColumnTarget:
    """What the user asks of one column. Its nodes are elements, or text between elements."""

    name: str
    take: str = Take.TEXT
    join: str | None = None
    ending: str = ""
    """The last step, from the element to its attribute or comment."""
    wanted: list[Node] = field(default_factory=list)
    unwanted: list[Node] = field(default_factory=list)
    parts: list[Pick] = field(default_factory=list)

    @property
    def element(self) -> Element:
        """Return the element of the first wanted node."""
        return holder(self.wanted[0])

    @property
    def key(self) -> Hashable:
        """Return a value that is equal for targets that ask the same."""
        parts = tuple((as_node(pick.node), pick.part) for pick in self.parts)
        return self.name, self.take, self.join, self.ending, tuple(self.wanted), tuple(self.unwanted), parts


def gather_targets(page: Page, picks: Sequence[Pick]) -> list[ColumnTarget]:
    """Return one target for each column. Of two picks on one node, the later counts."""
    targets: dict[str, ColumnTarget] = {}
    for pick in picks:
        target = targets.setdefault(pick.name, ColumnTarget(pick.name))
        node, ending = _node_of(page, pick)
        for nodes in (target.wanted, target.unwanted):
            if node in nodes:
                nodes.remove(node)
        (target.wanted if pick.wanted else target.unwanted).append(node)
        if pick.wanted:
            target.take, target.ending = pick.take, ending
            target.join = target.join if pick.join is None else pick.join
            if pick.part:
                target.parts.append(pick)
    return list(targets.values())


def target_at(page: Page, node: object) -> ColumnTarget:
    """Return the target of one click that has no column yet."""
    return gather_targets(page, [Pick("", node)])[0]


def anchor(node: Node) -> Element:
    """Return where a node is among the elements: text that follows an element goes with that element."""
    return node.owner if isinstance(node, Leaf) and is_element(node.owner) else holder(node)


def _node_of(page: Page, pick: Pick) -> tuple[Node, str]:
    node = as_node(pick.node)
    element = None if node is None else element_of(node)
    if node is None or element not in index_page(page).place:
        raise LearnError(
            tr('The pick for "{}" is not a part of this page. Click a value in the page.').format(pick.name)
        )
    if isinstance(node, Leaf):
        return (node.owner, f"/{attribute_step(node.name)}") if node.kind == "attribute" else (node, "")
    if is_element(node):
        return node, ""
    place = 1 + sum(1 for _ in node.itersiblings(etree.Comment, preceding=True))
    return holder(node), f"/comment()[{place}]"
