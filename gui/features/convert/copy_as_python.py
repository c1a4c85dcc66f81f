"""Copy as Python."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from pagepluck.core.extract import Language
from pagepluck.core.i18n import tr
from pagepluck.gui.features.recipe import suggested_stem
from pagepluck.gui.widgets.notices import NoticeSlot
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell

_ICON = "code-braces"


def add_copy_actions(shell: Shell) -> None:
    notice = shell.notices.slot("copy as python")
    whole = partial(shell.when_settled, partial(_copy_recipe, shell))
    shell.add_action(
        "expert", tr("Copy as &Python"), whole, icon=_ICON, needs=lambda recipe: recipe.all_columns
    )

    def offer(menu: QMenu, language: Language, expression: str) -> None:
        menu.addAction(
            icon(_ICON), tr("Copy as Python"), lambda: _copy_expression(shell, notice, language, expression)
        )

    shell.expression_menu.connect(offer)


def _copy_recipe(shell: Shell) -> None:
    from pagepluck.core.convert import recipe_script

    state = shell.state
    _copy(shell, recipe_script(state.recipe, f"{suggested_stem(state)}.xlsx"))


def _copy_expression(shell: Shell, notice: NoticeSlot, language: Language, expression: str) -> None:
    from pagepluck.core.convert import expression_script

    if visit := shell.state.visit:
        rows = shell.state.level.rows
        work = partial(expression_script, visit.page, visit.request, language, expression, rows)
        shell.tasks.slot().compute(work, partial(_copy, shell))
        if visit.rendered:
            text = tr(
                "The script does not run the page's JavaScript. Recipe > Copy as Python gives one that does."
            )
            notice.show(text, tone="warning")


def _copy(shell: Shell, script: str) -> None:
    QGuiApplication.clipboard().setText(script)
    shell.say(tr("Copied. Paste it into a .py file."))
