"""Keeping the preview in step with the recipe and the pages."""

from functools import partial

from pagepluck.core.errors import PluckError
from pagepluck.core.preview import Preview, preview_level
from pagepluck.gui.shell import Shell


def keep_preview_current(shell: Shell) -> None:
    state = shell.state

    def shown(preview: Preview) -> None:
        shell.dismiss("preview")
        state.show_preview(preview)

    def failed(error: PluckError) -> None:
        # The headers stay, so that the column at fault can be edited or deleted.
        state.show_preview(Preview(state.level.all_columns))
        shell.notify("preview", str(error), tone="error")

    def refresh() -> None:
        visit = state.visit
        if visit is None:
            shell.jobs.cancel("preview")
            state.show_preview(Preview(state.level.all_columns))
            return
        linked = {
            link: sample.page
            for at, samples in state.samples.items()
            if at > state.depth
            for link, sample in samples.items()
        }
        work = partial(preview_level, [visit.page, *state.similar], state.level, linked, visit.request)
        shell.jobs.compute("preview", work, shown, failed, "recipe")

    for signal in (state.recipe_changed, state.visit_changed, state.samples_changed):
        signal.connect(refresh)
