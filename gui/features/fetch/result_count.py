"""Marking the number of results that the site states, which a run is then checked against."""

from functools import partial

from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Node
from pagepluck.core.i18n import tr
from pagepluck.core.infer import learn_total
from pagepluck.gui.features.infer import Picker
from pagepluck.gui.window_frame import Shell


def offer_totals(shell: Shell, picker: Picker) -> None:
    shell.node_menu.connect(partial(_on_node, shell, picker))
    shell.level_menu.connect(partial(_on_rows, shell, picker))


def _on_node(shell: Shell, picker: Picker, menu: QMenu, node: Node) -> None:
    menu.addAction(tr("This is the number of results"), partial(_learn, shell, picker, node))


def _on_rows(shell: Shell, picker: Picker, menu: QMenu, part: str) -> None:
    state = shell.state
    if part != "rows" or state.page is None:
        return
    prompt = tr("Click where the page says how many results there are.")
    ask = partial(picker.wait_for_click, prompt, lambda click: _learn(shell, picker, click.node))
    menu.addAction(tr("Click the number of results…"), ask)
    if state.level.total:
        forget = partial(state.edit_level, tr("Remove the total"), total=None)
        menu.addAction(tr("Do not check the number of results"), forget)


def _learn(shell: Shell, picker: Picker, node: Node) -> None:
    if page := shell.state.page:
        task = shell.tasks.slot(until=shell.state.visit_changed)
        task.compute(partial(learn_total, page, node), picker.use_total)
