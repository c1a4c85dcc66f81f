"""Where and how rows are saved, and saving a past run's again."""

from functools import partial

from pagepluck.gui.saving.database_dialog import run_to_database
from pagepluck.gui.saving.growing_dialog import GrowingDialog
from pagepluck.gui.saving.output_dialog import OutputDialog
from pagepluck.gui.saving.past_runs import PastRuns
from pagepluck.gui.saving.repeats import offer_to_drop_repeats
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.words import tr


def install(shell: Shell) -> None:
    offer_to_drop_repeats(shell)
    add = partial(shell.add_action, needs=lambda recipe: recipe.all_columns)
    add("other ways", tr("&Add new rows…"), lambda: GrowingDialog(shell).open(), icon="table-row-plus-after")
    add("upkeep", tr("&Output settings…"), lambda: OutputDialog(shell).open(), icon="tune")
    add("other ways", tr("Run to a &database…"), lambda: run_to_database(shell), icon="database")
    shell.add_action(
        "records", tr("&Past runs…"), PastRuns(shell).choose, icon="history", shortcut="Ctrl+Shift+H"
    )
