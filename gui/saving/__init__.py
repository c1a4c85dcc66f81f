"""Types, clean-up, the results table, and where and how rows are saved."""

from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.words import tr


def install(shell: Shell) -> None:
    # Imported late: these use gui.running, which itself shows this package's results table.
    from pagepluck.gui.saving.column_menu import add_column_entries, add_paging_entries
    from pagepluck.gui.saving.database_dialog import run_to_database
    from pagepluck.gui.saving.growing import GrowingDialog
    from pagepluck.gui.saving.output_dialog import OutputDialog
    from pagepluck.gui.saving.past_runs import PastRuns
    from pagepluck.gui.saving.questions import Questions
    from pagepluck.gui.saving.repeats import offer_to_drop_repeats

    Questions(shell)
    offer_to_drop_repeats(shell)
    shell.column_menu.connect(lambda menu, name: add_column_entries(shell, menu))
    shell.level_menu.connect(lambda menu, part: add_paging_entries(shell, menu, part))
    needing_columns = (
        shell.add_action(
            "other ways",
            tr("&Add new rows…"),
            lambda: GrowingDialog(shell).open(),
            icon="table-row-plus-after",
        ),
        shell.add_action("upkeep", tr("&Output settings…"), lambda: OutputDialog(shell).open(), icon="tune"),
        shell.add_action(
            "other ways", tr("Run to a &database…"), lambda: run_to_database(shell), icon="database"
        ),
    )
    shell.add_action(
        "records", tr("&Past runs…"), PastRuns(shell).choose, icon="history", shortcut="Ctrl+Shift+H"
    )

    def enable() -> None:
        for action in needing_columns:
            action.setEnabled(bool(shell.state.recipe.all_columns))

    shell.state.recipe_changed.connect(enable)
    enable()
