"""Runs a level's steps in a tab: clicks, typing, choices and waits."""

from collections.abc import Callable, Sequence

from pagepluck.core.document import as_node, element_of
from pagepluck.core.errors import FetchError, SecretError
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.tab import Tab, UsableElement
from pagepluck.core.fetch.browser.waiting import (
    ABSENT,
    COMPLETE,
    MAY_NEVER_COME,
    Readiness,
    WaitLimits,
    settle,
)
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level, ScrollPaging, Step

FindSecret = Callable[[str, str], str]
"""From an address and a secret's name to its value."""
_TRIES = 3
_WAIT_STEP = WaitLimits(idle=15, active=30, busy=ABSENT.busy)


def steps_before_rows(level: Level) -> Sequence[Step]:
    """Return the steps to do before the first rows are read.

    Scrolling ahead of scroll paging is left out: it could lose the first rows, where old rows leave the page.
    """
    steps = [step for step in level.steps if step.do != "click-all"]
    while steps and steps[-1].do == "scroll" and isinstance(level.next, ScrollPaging):
        steps = steps[:-1]
    return steps


def do_steps(tab: Tab, steps: Sequence[Step], find_secret: FindSecret) -> None:
    form_is_absent = False
    for place, step in enumerate(steps, 1):
        if form_is_absent and step.optional:
            # Someone who is signed in sees no form, and the button that fits its path may be "Sign out".
            form_is_absent = step.do not in ("click", "enter") or _has_more_typing(steps[place:])
        elif step.xpath is None:
            _scroll_down(tab)
        elif not _do_step(tab, step, find_secret):
            if not step.optional:
                raise FetchError(
                    tr(
                        "Step {} ({}) did not find {} on {}. "
                        "The site may have changed: record the steps again in Browse mode, or mark this "
                        "one as optional."
                    ).format(place, step.do, _describe_target(step), tab.url)
                )
            form_is_absent = step.do == "type"


def find_control(tab: Tab, xpath: str, limits: WaitLimits) -> UsableElement | None:
    """Wait for the page to settle and return the first usable match. `limits` applies while there is none."""

    def judge(snapshot: Snapshot) -> Readiness:
        return Readiness(COMPLETE if control_in(tab, snapshot, xpath) else limits)

    return control_in(tab, settle(tab, judge), xpath)


def control_in(tab: Tab, snapshot: Snapshot, xpath: str) -> UsableElement | None:
    return next(iter(controls_in(tab, snapshot, xpath)), None)


def controls_in(tab: Tab, snapshot: Snapshot, xpath: str) -> list[UsableElement]:
    found = snapshot.page.xpath(xpath)
    nodes = [node for node in map(as_node, found if isinstance(found, list) else ()) if node is not None]
    elements = [element for element in map(element_of, nodes) if element is not None]
    numbers = [number for element in elements if (number := snapshot.number_of(element))]
    return tab.usable(numbers) if numbers else []


def _do_step(tab: Tab, step: Step, find_secret: FindSecret) -> bool:
    assert step.xpath is not None
    limits = MAY_NEVER_COME if step.optional else _WAIT_STEP if step.do == "wait" else ABSENT
    for _ in range(_TRIES):
        if (control := find_control(tab, step.xpath, limits)) is None:
            return False
        text = _secret_for(control, step.secret, find_secret) if step.secret else step.text
        tab.do("forgetTimers")
        # None: the page has rebuilt the element since it was found.
        if (done := tab.act(control.number, step.do, text)) is False:
            raise FetchError(
                tr('{} has no option "{}". Choose another.').format(_describe_target(step), step.text)
            )
        if done:
            return True
    return False


def _secret_for(control: UsableElement, name: str, find_secret: FindSecret) -> str:
    """Return the secret to type: only that of the field's own site, and only for a password field."""
    if not control.is_password:
        raise SecretError(
            tr(
                'The secret "{}" was not typed, because its field is not for a password. '
                "Record the sign-in again in Browse mode."
            ).format(name)
        )
    return find_secret(control.origin + "/", name)


def _scroll_down(tab: Tab) -> None:
    settle(tab, lambda snapshot: Readiness(COMPLETE))
    tab.do("scrollToEnd")


def _has_more_typing(later: Sequence[Step]) -> bool:
    return any(step.optional and step.secret for step in later)


def _describe_target(step: Step) -> str:
    return f'"{step.label}"' if step.label else str(step.xpath)
