"""Keeping the preview in step with the recipe and the pages."""

from functools import partial

from pagepluck.core.errors import PluckError
from pagepluck.core.preview import Preview, preview_level
from pagepluck.gui.background_tasks import TaskSlot
from pagepluck.gui.window_frame import Shell


def keep_preview_current(shell: Shell) -> TaskSlot:
    state, notice = shell.state, shell.notices.slot("preview")
    task = shell.tasks.slot()

    def shown(preview: Preview) -> None:
        notice.hide()
        state.show_preview(preview)

    def failed(error: PluckError) -> None:
        # The headers stay, so that the column at fault can be edited or deleted.
        state.show_preview(Preview(state.level.all_columns))
        notice.show(str(error), tone="error")

    def refresh() -> None:
        visit = state.visit
        if visit is None:
            task.cancel()
            state.show_preview(Preview(state.level.all_columns))
            return
        linked = {
            link: sample.page
            for at, samples in state.samples.items()
            if at > state.depth
            for link, sample in samples.items()
        }
        work = partial(preview_level, [visit.page, *state.similar], state.level, linked, visit.request)
        task.compute(work, shown, failed, "recipe")

    for signal in (state.recipe_changed, state.visit_changed, state.samples_changed):
        signal.connect(refresh)
    return task
