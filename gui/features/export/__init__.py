"""Where and how rows are saved, and saving a past run's again."""

from functools import partial

from pagepluck.core.i18n import tr
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.features.export.database_dialog import run_to_database
from pagepluck.gui.features.export.duplicate_rows import offer_to_drop_repeats
from pagepluck.gui.features.export.output_dialog import OutputDialog
from pagepluck.gui.features.export.past_runs import PastRunActions
from pagepluck.gui.panels.recipe_outline import RecipeOutline
from pagepluck.gui.window_frame import Shell


def install(shell: Shell, runner: Runner, outline: RecipeOutline) -> None:
    outline.filter_asked.connect(lambda: OutputDialog(shell).open())
    past_runs = PastRunActions(shell, runner)
    offer_to_drop_repeats(shell, runner)
    add = partial(shell.add_action, needs=lambda recipe: recipe.all_columns)
    add("upkeep", tr("&Output settings…"), lambda: OutputDialog(shell).open(), icon="tune")
    add(
        "other ways",
        tr("Run to a &database…"),
        runner.start_check.before(lambda: run_to_database(shell, runner)),
        icon="database",
    )
    shell.add_action("records", tr("&Past runs…"), past_runs.choose, icon="history", shortcut="Ctrl+Shift+H")
