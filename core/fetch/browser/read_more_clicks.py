"""Clicks every "Read more" button of a page before its rows are read."""

from collections.abc import Callable, Sequence

from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.step_runner import controls_in
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Step

_MOST_ROUNDS = 50
"""A click may bring further buttons, or rebuild the page and with it the buttons not yet clicked."""

_Seen = tuple[str, str]


class Expander:
    """Runs a level's "click-all" steps in a tab."""

    def __init__(self, tab: Tab, steps: Sequence[Step]) -> None:
        self._tab = tab
        self._xpath = " | ".join(step.xpath for step in steps if step.do == "click-all" and step.xpath)
        self._opened: set[_Seen] = set()
        """Buttons that stayed after their click. A second click might close what the first opened."""

    def expand(self, settle: Callable[[], Snapshot]) -> None:
        """Click until nothing more opens. `settle` waits for the page to rest, and is called last of all."""
        snapshot, clicked = settle(), set[str]()
        address = snapshot.page.url.partition("#")[0]
        had_dialog = self._xpath and self._tab.do("showsDialog")
        for _ in range(_MOST_ROUNDS if self._xpath else 0):
            buttons = self._buttons(snapshot)
            self._opened.update(seen for seen in buttons if seen[0] in clicked)
            if not (closed := [seen[0] for seen in buttons if seen not in self._opened]):
                return
            self._tab.do("forgetTimers")
            clicked.update(number for number in closed if self._tab.act(number, "click"))
            snapshot = settle()
            if len(clicked) > 1 and self._tab.do("showsDialog") and not had_dialog:
                text = tr(
                    "The buttons that a step clicks on {} all open one dialog, which shows only the last "
                    "row. Remove the step, click one of them, and choose Open each row's details."
                )
                raise FetchError(text.format(address))
            if snapshot.page.url.partition("#")[0] != address:
                text = tr(
                    "A link that a step clicks on {} leads to another page. "
                    "Remove the step, and open those links as a detail page."
                )
                raise FetchError(text.format(address))
        if self._xpath:
            text = tr(
                "{} still had more to open after {} rounds of clicks. "
                "If that button loads more rows, make it the next page instead."
            )
            raise FetchError(text.format(address, _MOST_ROUNDS))

    def _buttons(self, snapshot: Snapshot) -> list[_Seen]:
        """Return each button's number and surrounding text, since a later page may reuse a button."""
        controls = controls_in(self._tab, snapshot, self._xpath)
        around = {snapshot.number_of(each): each.getparent() for each in snapshot.page.root.iter("*")}
        holders = ((control.number, around[control.number]) for control in controls)
        return [(number, "" if holder is None else "".join(holder.itertext())) for number, holder in holders]
