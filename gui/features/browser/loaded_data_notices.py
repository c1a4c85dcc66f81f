"""Offers the data that a page loaded: before any pick, and in place of the picked values."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from pagepluck.core.document import Element
from pagepluck.core.fetch import Rendered
from pagepluck.core.i18n import format_count
from pagepluck.core.infer import DataOffer, PageSurvey, find_row_opener, survey_page
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Recipe, Request, signs_in
from pagepluck.core.secrets import count_unsaved_secrets
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.features.browser.load_more_probe import LoadMoreOffers
from pagepluck.gui.features.infer import ListSuggestions
from pagepluck.gui.widgets.notices import Choices
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class LeftPage(NamedTuple):
    """A page whose data is read in its place."""

    visit: PageVisit
    recipe: Recipe
    """What would read the page itself."""
    data: DataOffer
    opener: Element | None
    """What opens the details of its list's first row."""


class DataOffers(QObject):
    """Finds the data behind a rendered page, and moves the recipe to it and back."""

    details_asked = Signal(object)
    """The shown list was taken, and this element of its first row opens the details that are wanted too."""
    data_details_asked = Signal(object)
    """The details of this `LeftPage`'s rows are wanted beside its data."""

    def __init__(self, shell: Shell, paging: LoadMoreOffers, suggestions: ListSuggestions) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._suggestions = suggestions
        self._survey_task = shell.tasks.slot()
        self._find_task = shell.tasks.slot()
        self._accept_task = shell.tasks.slot()
        self._notice = shell.notices.slot("data", until="edit")
        self._moved_notice = shell.notices.slot("moved to data", until="run", urgency="aside")
        self._returned_notice = shell.notices.slot("back from data", until="edit")
        self._left: dict[tuple[str, ...], LeftPage] = {}
        """By the start of the recipe that reads its data."""
        self._loaded: tuple[DataOffer, ...] = ()
        self._has_shown_list = self._declined = False
        self._moves: list[dict[tuple[str, ...], PageVisit]] = []
        """For each move to data, the page and the data by the start of the recipe that reads each."""
        self._action = shell.add_action("access", self.tr("Data that the page loaded"), self._offer_loaded)
        self._action.setEnabled(False)
        self._state.visit_changed.connect(self._survey)
        self._state.recipe_changed.connect(self._follow_recipe)
        self._notice.dismissed.connect(self._decline)
        paging.probed.connect(self._find_picked_values)
        self._state.recipe_replaced.connect(self._forget_recipe)
        shell.loader.find_way_back = self.find_way_back

    @property
    def left_page(self) -> LeftPage | None:
        """The page whose data is shown and read now."""
        state, left = self._state, self._left.get(self._state.recipe.start)
        is_shown = left and not state.depth and state.visit is not left.visit
        return left if left and is_shown and state.recipe.rows == left.data.recipe.rows else None

    def find_way_back(self) -> Callable[[], None] | None:
        """Return what goes back from the shown data to its page."""
        left = self.left_page
        return partial(self._go_back, left) if left else None

    def return_to_page(self, left: LeftPage, recipe: Recipe) -> None:
        """Take a recipe that reads the page in place of its data, and show that page."""
        self._decline()
        self._state.edit(self.tr("Go back to the page"), recipe)
        if self._state.visit is not left.visit:
            self._state.show(left.visit, 0)

    def tell_of_lost_columns(self, before: Recipe) -> None:
        """Name the columns that the data had and the page has not."""
        kept = {column.name for column in self._state.recipe.all_columns}
        if lost := [column.name for column in before.all_columns if column.name not in kept]:
            text = self.tr("The page is read in place of its data, so these columns are gone: {}.")
            self._returned_notice.show(
                text.format(shorten(", ".join(lost))), {self.tr("Undo"): self._state.undo.undo}
            )

    def move_to_data(
        self, text: str, accept: Callable[[], Recipe], then: Callable[[], object], left: LeftPage | None
    ) -> None:
        """Take the recipe that `accept` returns in a task, as one edit, and show the data that it reads."""
        state, held = self._state, count_unsaved_secrets()

        def edit(recipe: Recipe) -> None:
            pages = {state.recipe.start: visit} if (visit := state.visits.get(0)) else {}
            if visit:
                state.data_titles[recipe.start] = visit.page.title
            if left:
                self._left[recipe.start] = left
            state.edit(text, recipe)
            self._shell.loader.open_level(recipe.start[0], 0, partial(show, pages))
            self._shell.warn_without_keyring(held)

        def show(pages: dict[tuple[str, ...], PageVisit], visit: PageVisit) -> None:
            self._moves.append(pages | {state.recipe.start: visit})
            state.show(visit, 0)
            then()

        self._accept_task.start(accept, edit)

    def _go_back(self, left: LeftPage) -> None:
        before = self._state.recipe
        self.return_to_page(left, left.recipe)
        if not left.recipe.is_blank:
            self.tell_of_lost_columns(before)

    def _follow_recipe(self) -> None:
        """After Undo or Redo of a move, show the page that the recipe now reads."""
        state = self._state
        self._accept_task.cancel()
        if not state.level.is_blank:
            self._survey_task.cancel()
        for pages in self._moves:
            wanted, shown = pages.get(state.recipe.start), state.visits.get(0)
            if wanted and shown is not wanted and shown in pages.values():
                state.show(wanted, 0)
        self._find_picked_values()

    def _survey(self) -> None:
        state, visit = self._state, self._state.visit
        self._survey_task.cancel()
        self._find_task.cancel()
        self._loaded = ()
        self._action.setEnabled(False)
        if visit and visit.captured and not state.depth and state.level.is_blank:
            shown = Rendered(visit.page, None, visit.captured)
            work = partial(survey_page, visit.request, shown, state.recipe)
            self._survey_task.start_cancellable(work, self._offer_survey, ignore)

    def _offer_survey(self, survey: PageSurvey) -> None:
        self._loaded = (*filter(None, [survey.behind]), *survey.others)
        self._has_shown_list = survey.shown is not None
        self._action.setEnabled(bool(self._loaded))
        if survey.behind and survey.shown:
            self._offer_behind(survey.behind, survey.shown, survey.opener)
        elif survey.others and (survey.shown is None or survey.has_drawing):
            self._offer_loaded()

    def _offer_behind(self, offer: DataOffer, shown: Recipe, opener: Element | None) -> None:
        counts = self._count_rows(offer)
        if offer.added:
            more = format_count(offer.added, self.tr("1 more column"), self.tr("{} more columns"))
            counts = self.tr("{} and {}").format(counts, more)
        choices = {
            self.tr("Take this list"): partial(self._use, offer, shown, opener),
            self.tr("Take only what the page shows"): partial(self._take_shown, shown),
        }
        if opener is not None:
            choices[self.tr("Open each row's details")] = partial(self._take_shown, shown, opener)
        if len(self._loaded) > 1:
            choices[self.tr("Show another")] = partial(self._offer_loaded, 1)
        self._show(offer, self.tr("The page loaded this list as data, with {}.").format(counts), choices)

    def _offer_loaded(self, place: int = 0) -> None:
        offer = self._loaded[place]
        names = shorten(", ".join(column.name for column in offer.recipe.columns), 400)
        choices = {self.tr("Take the data"): partial(self._use, offer)}
        if len(self._loaded) > 1:
            choices[self.tr("Show another")] = partial(self._offer_loaded, (place + 1) % len(self._loaded))
        text = self.tr("The page loaded data with {}: {}").format(self._count_rows(offer), names)
        if self._has_shown_list and place == 0 and not offer.pairs:
            self._notice.show(text, choices, one_line=True)
        else:
            self._show(offer, text, choices)

    def _show(self, offer: DataOffer, text: str, choices: Choices) -> None:
        """Show an offer in place of the suggested list, with its first rows."""
        self._suggestions.withdraw()
        self._notice.show(text, choices, one_line=not offer.pairs)
        self._suggestions.advise(next(iter(choices)), self._notice)
        if self._state.level.is_blank:
            self._suggestions.show_sample(offer.page, offer.recipe, Request(offer.page.url))

    def _count_rows(self, offer: DataOffer) -> str:
        rows = format_count(offer.row_count, self.tr("1 row"), self.tr("{} rows"))
        return rows if offer.is_counted else self.tr("{} on its first page").format(rows)

    def _take_shown(self, shown: Recipe, opener: Element | None = None) -> None:
        self._decline()
        self._state.edit(self.tr("Take the list"), shown)
        if opener is not None:
            self.details_asked.emit(opener)

    def _find_picked_values(self) -> None:
        state, probe = self._state, self._state.probe
        self._find_task.cancel()
        # Data that needs the steps' sign-in could not be had by a later run.
        is_wanted = not (state.depth or signs_in(state.level) or self._declined)
        if probe and state.visit and state.visit.rendered and is_wanted:
            self._find_task.start(partial(probe.find_data, state.recipe), self._offer_picked, ignore)

    def _offer_picked(self, offer: DataOffer | None) -> None:
        if offer is None:
            return
        text = self.tr("These values arrive as data. Reading that is much faster and needs no browser.")
        if offer.missing:
            text += " " + self.tr("It lacks: {}.").format(shorten(", ".join(offer.missing)))
        rows = self._state.preview.rows
        opener = find_row_opener(rows[0].element) if rows and self._state.level.rows else None
        self._notice.show(text, {self.tr("Read the data"): partial(self._use, offer, None, opener)})

    def _forget_recipe(self) -> None:
        self._declined, self._moves, self._left = False, [], {}

    def _decline(self) -> None:
        self._declined = True

    def _use(self, offer: DataOffer, shown: Recipe | None = None, opener: Element | None = None) -> None:
        state, visit = self._state, self._state.visit
        left = LeftPage(visit, shown or state.recipe, offer, opener) if visit else None
        choices = {}
        if left and opener is not None and not offer.recipe.follow:
            choices[self.tr("Open each row's details")] = partial(self.data_details_asked.emit, left)
        text = self.tr(
            "This is the data behind the page, which is faster to read. The table below has your rows."
        )
        explain = partial(self._moved_notice.show, text, choices)
        self.move_to_data(self.tr("Read the data behind the page"), offer.accept, explain, left)
