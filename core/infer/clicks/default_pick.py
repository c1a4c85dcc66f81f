"""Makes, for scripts, the pick that a plain click makes in the window."""

from typing import Any

from pagepluck.core.document import Page, as_node
from pagepluck.core.infer.clicks.click_target import find_target
from pagepluck.core.infer.clicks.learn_context import Click, PickOptions
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Level


def pick(page: Page, node: Any, name: str) -> Pick:
    """Return the `Pick` that a plain click on a node makes in the window.

    It takes the whole price, Yes or No, the stars or all the tags, and a value only where it is shown.
    """
    if (found := as_node(node)) is None:
        return Pick(name, node)
    return find_target(page, Level(), Click(found), PickOptions(), is_first_click=False).as_pick(name)
