"""Printing and saving a proposed repair after a watch finds its recipe broken."""

from pathlib import Path

from pagepluck.core.cli.terminal_output import say
from pagepluck.core.document import Page
from pagepluck.core.errors import PluckError
from pagepluck.core.export import Target
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import PreviewClient
from pagepluck.core.recipe import Fetch, Recipe, Request
from pagepluck.core.watch import load_page_pairs, propose_repair

_SHOWN = 34


def write_proposal(path: Path, output: Target, fetch: Fetch) -> None:
    """Save a repaired copy beside the recipe. Trouble here does not change the check's exit status."""
    try:
        _propose(path, output, fetch)
    except PluckError as error:
        say(tr("No repair is proposed. {}").format(error))


def _propose(path: Path, output: Target, fetch: Fetch) -> None:
    recipe = Recipe.load(path)
    opener = PreviewClient(fetch, recipe.start)

    def linked(depth: int, request: Request) -> Page:
        return opener.open(request, recipe.levels[depth], depth).page

    proposal = propose_repair(recipe, load_page_pairs(output), linked)
    for part in proposal.parts:
        if part.status != "unchanged":
            sides = " -> ".join(_shorten(side[0]) for side in (part.before, part.now) if side)
            say(f"  {part.name}: {part.verdict}" + (f" ({sides})" if part.now else ""))
    if proposal.has_repairs:
        text = tr("A repaired recipe is proposed in {}. If it is right, put it in the place of {}.")
        say(text.format(proposal.save_beside(path), path))
    else:
        say(tr("No repair was found. Open the recipe in the window to mend it."))


def _shorten(value: str) -> str:
    line = " ".join(value.split())
    return line if len(line) <= _SHOWN else f"{line[: _SHOWN // 2]}…{line[1 - _SHOWN // 2 :]}"
