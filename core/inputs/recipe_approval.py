"""Describes what a recipe would send, and records the user's approval of it on this computer.

Approvals are kept in the data folder. If the recipe held them, its author could approve it.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from pagepluck.core.data_folder import data_folder
from pagepluck.core.document import WEB, origin_of
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import ClickPaging, FormPaging, Level, Pair, Recipe, Step
from pagepluck.core.secrets import SECRET_PLACEHOLDER, ProxyAddress, secret_placeholder

_ADDRESSES_NAMED = 20


def needs_approval(recipe: Recipe) -> bool:
    """Whether a recipe posts, acts in a page or uses a secret, and is neither saved nor approved here."""
    # An approval may also be filed under the recipe as read, with the defaults that its file spells out.
    forms = recipe.canonical(), recipe
    return bool(describe_actions(recipe)) and not any(_approval_path(form).exists() for form in forms)


def approve(recipe: Recipe) -> None:
    """Remember that the user made this recipe or agreed to it. If that fails, they are asked again."""
    if describe_actions(recipe):
        path = _approval_path(recipe.canonical())
        with suppress(OSError):
            data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            path.touch()


def save_edited(recipe: Recipe, path: str | Path) -> None:
    """Save a recipe over the one that it was edited from. It is approved if that one was."""
    was_approved = not needs_approval(Recipe.load(path))
    recipe.save(path)
    if was_approved:
        approve(recipe)


def describe_actions(recipe: Recipe) -> list[str]:
    """Return a sentence for each thing that a recipe does besides opening pages, with where it goes."""
    sites = _join_addresses(origin_of(start) if start.startswith(WEB) else start for start in recipe.start)
    actions = [*_describe_requests(recipe), *_describe_secrets(recipe, sites)]
    for depth, level in enumerate(recipe.levels):
        place = tr("each page that a row links to") if depth else _join_addresses(recipe.start)
        actions += [tr("On {}, it {}.").format(place, action) for action in _page_actions(level)]
    return actions


def _describe_requests(recipe: Recipe) -> Iterator[str]:
    fetch = recipe.fetch
    if login := fetch.login:
        fields = (Pair("user", login.user), Pair("password", secret_placeholder(login.secret)), *login.fields)
        yield tr("It signs in at {} with: {}").format(login.url, _join_fields(fields))
    if (send := fetch.send) and send.method != "GET":
        files = (pair.but(value=tr("a file from this computer")) for pair in send.files)
        content = " ".join(filter(None, (_join_fields((*send.fields, *files)), send.body))) or tr("nothing")
        yield tr("It sends a {} request to {} with: {}").format(
            send.method, _join_addresses(recipe.start), content
        )
    if search := fetch.search:
        fields = (*(Pair(name, "…") for name in search.inputs), *search.fields)
        yield tr("It fills in and sends the form at {} with: {}").format(
            _join_addresses(recipe.start), _join_fields(fields)
        )


def _describe_secrets(recipe: Recipe, sites: str) -> Iterator[str]:
    fetch = recipe.fetch
    names = SECRET_PLACEHOLDER.findall(msgspec.json.encode((recipe.start, fetch.but(login=None))).decode())
    for name in dict.fromkeys((*names, *(["password"] if fetch.basic_user else []))):
        yield tr('It sends your secret "{}" to {}.').format(name, sites)
    if fetch.proxy and "@" in fetch.proxy:
        yield tr('It sends your secret "{}" to {}.').format("proxy", ProxyAddress.parse(fetch.proxy).origin)


def _page_actions(level: Level) -> Iterator[str]:
    if level.click:
        yield tr("presses {}").format(level.click)
    yield from filter(None, map(_step_action, level.steps))
    if isinstance(level.next, FormPaging | ClickPaging):
        yield tr("presses {} for the next page").format(level.next.xpath)


def _step_action(step: Step) -> str | None:
    # A label is the author's own words, so the selector is shown too.
    target = f'"{step.label}" ({step.xpath})' if step.label else step.xpath
    if step.do in ("wait", "scroll"):
        return None
    if step.secret:
        return tr('types your secret "{}" into {}').format(step.secret, target)
    if step.text is not None:
        return tr('enters "{}" in {}').format(step.text, target)
    return tr("presses {}").format(target)


def _join_fields(pairs: Iterable[Pair]) -> str:
    return ", ".join(f"{pair.name}={pair.value}" for pair in pairs)


def _join_addresses(addresses: Iterable[str]) -> str:
    """Join addresses. Many are cut down to their sites, of which none is left out."""
    distinct = dict.fromkeys(addresses)
    if len(distinct) > _ADDRESSES_NAMED:
        distinct = dict.fromkeys(origin_of(address) or address for address in distinct)
    return ", ".join(distinct) or tr("the start address")


def _approval_path(recipe: Recipe) -> Path:
    return data_folder() / "approved" / hashlib.sha256(msgspec.msgpack.encode(recipe)).hexdigest()
