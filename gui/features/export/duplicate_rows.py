"""Offering to leave out repeated rows, such as notices that are pinned to every page.

Two sales may well look alike, so it is the user who decides.
"""

from functools import partial

from pagepluck.core.export import is_database
from pagepluck.core.i18n import format_count, tr
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.window_frame import Shell

_LOOKED_AT = 100_000


def offer_to_drop_repeats(shell: Shell, runner: Runner) -> None:
    task, notice = shell.tasks.slot(), shell.notices.slot("repeated rows", until="edit")

    def look() -> None:
        summary, options = runner.summary, runner.last_recipe.output
        paths = summary.saved.paths if summary and summary.saved else ()
        if not summary or len(paths) != 1 or is_database(paths[0]):
            return
        if options.unique or options.add_new or options.filters:
            return
        table = summary.table
        unique = options.but(unique=tuple(column.name for column in table.columns))
        save = partial(runner.save_again, unique)

        def offer(count: int) -> None:
            if count:
                text = format_count(
                    count,
                    tr("1 row is exactly like an earlier one."),
                    tr("{} rows are exactly like earlier ones."),
                )
                notice.show(text, {tr("Save without repeats"): save}, tone="warning")

        task.start(partial(table.count_repeats, _LOOKED_AT), offer)

    def forget() -> None:
        task.cancel()
        notice.hide()

    runner.ended.connect(look)
    runner.launched.connect(forget)
