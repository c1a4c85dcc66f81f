""" "Add new rows": turning it on, and asking before a file that was edited is replaced."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pagepluck.core.errors import EditedOutput
from pagepluck.core.extract.table import link_column
from pagepluck.core.model.columns import Column
from pagepluck.core.names import free_name
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.gui.saving.column_ticks import ColumnTicks
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.forms import FormDialog, side_by_side, tick_box
from pagepluck.gui.widgets.words import plain_label, tr


class GrowingDialog(FormDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Add new rows"), 480)
        self._state = shell.state
        output = shell.state.recipe.output
        self._recipe, proposed = _with_key(shell.state.recipe)
        self.adding = tick_box(self.tr("Add new rows to the file, and keep those of earlier runs"), True)
        names = [column.name for column in self._recipe.all_columns if not column.download]
        self.key = ColumnTicks(names, output.key or proposed)
        self.stops = tick_box(self.tr("Stop paging at rows that are collected already"), output.stop_at_known)
        for widget in (self.key, self.stops):
            self.adding.toggled.connect(widget.setEnabled)
        self.lay_out(
            self.tr(
                "Run into the same file each time, and its table grows with no repeats. If you have edited "
                "the file meanwhile, you are asked first."
            ),
            side_by_side(self.adding),
            plain_label(self.tr("A row is collected already if it is the same in:")),
            self.key,
            side_by_side(self.stops),
        )

    def accept(self) -> None:
        recipe, key = self._state.recipe, self.key.ticked()
        if not self.adding.isChecked():
            output = recipe.output.but(add_new=False)
        else:
            output = recipe.output.but(add_new=True, key=key, stop_at_known=self.stops.isChecked())
            recipe = recipe if set(key) <= {column.name for column in recipe.all_columns} else self._recipe
        self._state.edit(self.windowTitle(), recipe.but(output=output))
        super().accept()


def _with_key(recipe: Recipe) -> tuple[Recipe, tuple[str, ...]]:
    """The columns that best tell rows apart. Titles repeat, so that is the link, which may need a column."""
    depth = max((depth for depth, level in enumerate(recipe.levels) if level.rows), default=0)
    level = recipe.levels[depth]
    if level.follow is None:
        return recipe, tuple(column.name for column in recipe.all_columns if not column.download)
    link = link_column(level.follow)
    if own := [column for column in level.columns if _aim(column) == _aim(link) and not column.download]:
        return recipe, (own[0].name,)
    link = link.but(name=free_name(tr("Link"), (column.name for column in recipe.all_columns)), type="link")
    return recipe.with_level(depth, columns=(*level.columns, link)), (link.name,)


def _aim(column: Column) -> object:
    return column.xpath, column.take, column.cell, column.group


def ask_about_edits(shell: Shell, error: EditedOutput, output: Path, go_on: Callable[[], object]) -> None:
    from pagepluck.core.export.growing import allow_replacing, set_aside

    def kept(path: Path) -> None:
        shell.notify("edited", tr("Your version is kept as {}.").format(path.name), lasting=True)
        go_on()

    choices = {
        tr("Keep mine as a copy"): partial(shell.jobs.start, "edited", partial(set_aside, error.file), kept),
        tr("Replace it"): partial(
            shell.jobs.start, "edited", partial(allow_replacing, output, error.file), lambda _: go_on()
        ),
    }
    shell.notify("edited", error.cause, choices, tone="warning", lasting=True)
