"""Marking the number of results that the site states, which a run is then checked against."""

from functools import partial

from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Node
from pagepluck.core.i18n import tr
from pagepluck.core.infer import learn_total
from pagepluck.gui.features.infer.picker import Picker
from pagepluck.gui.shell import Shell


def offer_totals(shell: Shell) -> None:
    shell.node_menu.connect(partial(_on_node, shell))
    shell.state.recipe_changed.connect(partial(shell.dismiss, "total"))
    shell.level_menu.connect(partial(_on_rows, shell))


def _on_node(shell: Shell, menu: QMenu, node: Node) -> None:
    menu.addAction(tr("This is the number of results"), partial(_learn, shell, node))


def _on_rows(shell: Shell, menu: QMenu, part: str) -> None:
    state, picker = shell.state, shell.part(Picker)
    if part != "rows" or state.page is None:
        return
    prompt = tr("Click where the page says how many results there are.")
    ask = partial(picker.wait_for_click, prompt, lambda click: _learn(shell, click.node))
    menu.addAction(tr("Click the number of results…"), ask)
    if state.level.total:
        forget = partial(state.edit_level, tr("Remove the total"), total=None)
        menu.addAction(tr("Do not check the number of results"), forget)


def _learn(shell: Shell, node: Node) -> None:
    if page := shell.state.page:
        shell.jobs.compute("total", partial(learn_total, page, node), shell.part(Picker).use_total)
