"""Turns what the user does in Browse mode into steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec

from pagepluck.core.fetch import Frame, Snapshot
from pagepluck.core.infer.browser.step_selectors import is_in_banner, step_on
from pagepluck.core.recipe import Action, Request, Step
from pagepluck.core.secrets import secret_name, store_secret


class InputEvent(msgspec.Struct):
    """One user action, as record.js reports it. Further typing in the same field comes with no frame."""

    action: Action
    frame: Frame | None = None
    node: str = ""
    text: str | None = None
    password: str | None = None
    """For a password field, the address of its site."""
    toggles: bool = False


@dataclass(frozen=True)
class Recording:
    """The steps that were recorded since an address was opened."""

    start: Request
    steps: tuple[Step, ...] = ()
    last_url: str = ""
    """Where the browser was at the latest step."""
    passwords: Mapping[str, tuple[str, str]] = field(default_factory=dict, repr=False)
    """The site and value of each secret. They stay in memory unless the steps are kept."""
    signing_in: bool = False

    def after(self, report: str, url: str) -> "Recording":
        """Return the recording with a reported action added."""
        event = msgspec.json.decode(report, type=InputEvent)
        if event.frame and not event.frame.path:
            # By the time a click on a link is reported, the browser may have left for the link's address.
            url = event.frame.url
        steps, step = self.steps, _step_for(event)
        was_typing = bool(steps) and steps[-1].do == "type"
        if event.action == "type" and was_typing and (not step or step.xpath == steps[-1].xpath):
            steps, step = steps[:-1], steps[-1]
        if step is None:
            return self
        if event.password:
            return self._with_password(steps, step, event, url)
        # Someone who is signed in is not shown the form, so each step up to sending it may be absent.
        step = step.but(text=event.text, optional=step.optional or self.signing_in)
        sent = event.action in ("click", "enter") and not event.toggles
        return replace(self, steps=(*steps, step), last_url=url, signing_in=self.signing_in and not sent)

    def keep_passwords(self) -> None:
        used = {step.secret for step in self.steps}
        for name, (site, value) in self.passwords.items():
            if name in used:
                store_secret(site, name, value)

    def _with_password(
        self, earlier: tuple[Step, ...], step: Step, event: InputEvent, url: str
    ) -> "Recording":
        # Named for the user, so that two accounts on one site do not take each other's place.
        user = next((typed.text for typed in reversed(earlier) if typed.do == "type" and typed.text), "")
        name = secret_name(f"password {user}")
        steps = tuple(each.but(optional=True) for each in (*earlier, step.but(text=None, secret=name)))
        passwords = {**self.passwords, name: (event.password or "", event.text or "")}
        return Recording(self.start, steps, url, passwords, signing_in=True)


def _step_for(event: InputEvent) -> Step | None:
    if event.action == "scroll":
        return Step("scroll")
    if event.frame is None:
        return None
    snapshot = Snapshot([event.frame])
    if (element := snapshot.element(event.node)) is None:
        return None
    aimed = step_on(snapshot.page, element, "click")
    return aimed.but(do=event.action, text=event.text, optional=is_in_banner(snapshot.page, element))
