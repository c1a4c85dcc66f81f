"""The status bar's hint about what to do next."""

from pagepluck.core.i18n import tr
from pagepluck.gui.state import WindowState
from pagepluck.gui.window_frame import Shell


def keep_hint_current(shell: Shell) -> None:
    def refresh() -> None:
        if not shell.is_page_hidden:
            shell.say(next_step(shell.state))

    for signal in (
        shell.state.recipe_changed,
        shell.state.visit_changed,
        shell.loader.ended,
        shell.tables.currentChanged,
    ):
        signal.connect(refresh)
    shell.loader.started.connect(lambda address: shell.say(tr("Loading {}…").format(address)))
    refresh()


def next_step(state: WindowState) -> str:
    level = state.level
    if state.page is None:
        return tr("Paste the address of a page, or try the practice site.")
    if level.is_menu:
        return tr("Click a category to leave it out or take it. The products' values are under “List page”.")
    if level.is_blank and state.depth:
        return tr("This is one row's detail page. Click each value that you want from it.")
    if level.is_blank:
        return tr("Click a value that you want, such as a title or a price.")
    if state.depth:
        return tr("Click more values, check them on the sample pages below, then press Run.")
    if level.rows is not None and level.next is None and state.page.kind == "html":
        return tr("Click more values to add columns, and the “next” link if there is one. Then press Run.")
    return tr("Click more values to add columns, or press Run to get your workbook.")
