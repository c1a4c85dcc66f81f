"""What the window is showing. A panel talks to the state, never to another panel."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from pagepluck.core.document import Node, Page
from pagepluck.core.extract import Language, SelectorResult
from pagepluck.core.infer import PagingProbe, Pick
from pagepluck.core.preview import PageVisit, Preview, RecipeSnapshot
from pagepluck.core.recipe import Column, Level, Recipe, with_replacement


class WindowState(QObject):
    """Holds the recipe with its undo history, the pages, the current node and the preview."""

    recipe_changed = Signal()
    visit_changed = Signal()
    """Another page is shown, perhaps of another level."""
    samples_changed = Signal()
    node_changed = Signal()
    reveal = Signal(object)
    """Scroll the page to a node, without selecting it."""
    hover_changed = Signal()
    expression_changed = Signal()
    selector_result_changed = Signal()
    preview_changed = Signal()
    probe_changed = Signal()
    garbled_found = Signal(object)
    """The texts in the preview that look misread."""
    file_changed = Signal()
    recipe_replaced = Signal()
    """Another recipe is about to take this one's place, by New or Open."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.undo = QUndoStack(self)
        self.snapshot = RecipeSnapshot()
        self.path: Path | None = None
        self.saved = self.snapshot.recipe
        self.depth = 0
        """The level that is shown: 0 is the top, 1 its detail page."""
        self.visits: dict[int, PageVisit] = {}
        self.routes: dict[int, Callable[[Recipe], Recipe]] = {}
        """For each level whose page the user went to, what makes a recipe go there too."""
        self.samples: dict[int, dict[str, PageVisit]] = {}
        """For each level below the top, the pages fetched as examples, by the link to them."""
        self.data_titles: dict[tuple[str, ...], str] = {}
        """For each start that is the data behind a page, that page's title."""
        self.node: Node | None = None
        self.hovered: Node | None = None
        self.column_name: str | None = None
        self.expression: tuple[Language, str] = "xpath", ""
        """What is in the tester."""
        self.selector_result = SelectorResult()
        self.preview = Preview()
        self.probe: PagingProbe | None = None
        """What a hidden browser found out about the shown list, once it has."""

    @property
    def recipe(self) -> Recipe:
        return self.snapshot.recipe

    @property
    def level(self) -> Level:
        levels = self.recipe.levels
        return levels[min(self.depth, len(levels) - 1)]

    @property
    def paged_depth(self) -> int:
        """The depth of the level whose paging matters here: for a menu or a detail page, its list's."""
        level, levels = self.level, self.recipe.levels
        depth = min(self.depth, len(levels) - 1)
        if level.next or (level.rows and not level.is_menu):
            return depth
        around = [depth + 1] if level.is_menu else reversed(range(depth))
        return next((at for at in around if levels[at].next), depth)

    @property
    def visit(self) -> PageVisit | None:
        return self.visits.get(self.depth)

    @property
    def page(self) -> Page | None:
        return self.visit.page if self.visit else None

    def title_at(self, depth: int) -> str:
        """Return the title of a level's open page. Data has that of the page that loaded it."""
        visit = self.visits.get(depth)
        return (visit.page.title or self.data_titles.get(self.recipe.start, "")) if visit else ""

    @property
    def similar(self) -> list[Page]:
        """The level's other sample pages."""
        samples = self.sample_pages(self.depth)
        return [page for page in samples if self.page is None or page.url != self.page.url]

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self.picks_on(self.page) if self.page else ()

    @property
    def column(self) -> Column | None:
        return next((c for c in self.recipe.all_columns if c.name == self.column_name), None)

    @property
    def columns_above(self) -> int:
        """How many of the recipe's columns come before the preview's, which sets their colours."""
        return max(len(self.recipe.all_columns) - len(self.preview.columns), 0)

    @property
    def unsaved(self) -> bool:
        return self.recipe.but(start=()) != Recipe() and self.recipe != self.saved

    @property
    def starts_as_saved(self) -> bool:
        """Whether the recipe still starts at some page that its file starts at."""
        saved, start = self.saved.start, self.recipe.start
        return saved[:1] == start[:1] or not set(saved).isdisjoint(start)

    def recipe_as_shown(self) -> Recipe:
        """Return the recipe that would read the pages that are shown, which the user may have gone to."""
        recipe = self.recipe
        for depth, route in self.routes.items():
            recipe = route(recipe) if depth < len(recipe.levels) else recipe
        return recipe

    def depth_of(self, column: Column) -> int:
        return next(depth for depth, level in enumerate(self.recipe.levels) if column in level.columns)

    def known_pages(self, depth: int) -> list[Page]:
        """Return a level's open page and its samples, each address once."""
        opened = [visit.page] if (visit := self.visits.get(depth)) else []
        return list({page.url: page for page in (*opened, *self.sample_pages(depth))}.values())

    def sample_pages(self, depth: int) -> list[Page]:
        return [visit.page for visit in self.samples.get(depth, {}).values()]

    def picks_on(self, page: Page) -> tuple[Pick, ...]:
        """Return a page's picks for the shown level. A category's page also serves the menu's level."""
        names = {column.name for column in self.level.columns}
        return tuple(pick for pick in self.snapshot.picks.get(page, ()) if pick.name in names)

    def edit(self, text: str, recipe: Recipe) -> None:
        """Change the recipe, as one step of undo that is called `text`."""
        if recipe != self.recipe:
            self._push(text, self.snapshot.with_recipe(recipe))

    def put_above(self, text: str, recipe: Recipe) -> None:
        """Change to a recipe that has one more level at the top. The pages at hand move down with theirs."""
        self.undo.push(
            _Edit(text, self._apply, self.snapshot, RecipeSnapshot(recipe, self.snapshot.picks), shift=1)
        )

    def edit_level(self, text: str, **changes: object) -> None:
        self.edit(text, self.recipe.with_level(self.depth, **changes))

    def edit_column(self, text: str, name: str, column: Column | None) -> None:
        """Replace the column of that name, at whatever level. None deletes it."""
        recipe = with_replacement(self.recipe, name, column)
        if recipe == self.recipe:
            return
        if self.column_name == name:
            self.column_name = column.name if column else None
        self._push(
            text,
            self.snapshot.with_recipe(recipe, {name: column.name} if column else {}),
        )

    def apply_learned(self, text: str, level: Level, picks: tuple[Pick, ...]) -> None:
        """Apply the level and picks that were learned from clicks on the shown page, as one step of undo."""
        assert self.page is not None
        others = [pick for pick in self.snapshot.picks.get(self.page, ()) if pick not in self.picks]
        recipe = self.recipe.with_level(
            self.depth, columns=level.columns, follow=level.follow, **level.row_settings
        )
        self._push(text, RecipeSnapshot(recipe, {**self.snapshot.picks, self.page: (*others, *picks)}))

    def reset(self, recipe: Recipe, path: Path | None = None) -> None:
        """Start on another recipe, with no undo history."""
        self.recipe_replaced.emit()
        self.routes = {}
        self.samples, self.column_name = {}, None
        self.start_afresh(recipe)
        self.mark_saved(path)

    def start_afresh(self, recipe: Recipe) -> None:
        """Replace a recipe that holds no work yet."""
        self.undo.clear()
        self._apply(RecipeSnapshot(recipe))

    def mark_saved(self, path: Path | None) -> None:
        self.path, self.saved = path, self.recipe
        self.file_changed.emit()

    def show(self, visit: PageVisit | None, depth: int) -> None:
        self.depth = depth
        left = self.visits.pop(depth, None)
        if not (visit and left and visit.request == left.request):
            self.routes.pop(depth, None)
        if visit:
            self.visits[depth] = visit
        self.node = self.hovered = None
        self.selector_result, self.preview = SelectorResult(), Preview()
        for signal in (
            self.visit_changed,
            self.node_changed,
            self.selector_result_changed,
            self.preview_changed,
        ):
            signal.emit()

    def add_sample(self, depth: int, link: str, visit: PageVisit) -> None:
        self.samples.setdefault(depth, {})[link] = visit
        self.samples_changed.emit()

    def drop_pages(self, depth: int, addresses: Collection[str]) -> None:
        """Forget a level's pages that a run no longer reads. Another sample takes the open one's place."""

        def is_dropped(visit: PageVisit) -> bool:
            return visit.request.url in addresses or visit.page.url in addresses

        samples, opened = self.samples.get(depth, {}), self.visits.get(depth)
        kept = {link: visit for link, visit in samples.items() if not is_dropped(visit)}
        self.samples[depth] = kept
        if opened and is_dropped(opened):
            # The pages below were reached from the open one.
            self.samples = {at: visits for at, visits in self.samples.items() if at <= depth}
            self.visits = {at: visit for at, visit in self.visits.items() if at < depth}
            if kept:
                self.visits[depth] = next(iter(kept.values()))
            if self.depth >= depth:
                nearest = max(self.visits, default=0)
                self.show(self.visits.get(nearest), nearest)
        if len(kept) < len(samples):
            self.samples_changed.emit()

    def select(self, node: Node | None) -> None:
        if node != self.node:
            self.node = node
            self.node_changed.emit()

    def hover(self, node: Node | None) -> None:
        if node != self.hovered:
            self.hovered = node
            self.hover_changed.emit()

    def select_column(self, name: str | None) -> None:
        self.column_name = name

    def set_expression(self, language: Language, expression: str) -> None:
        self.expression = language, expression
        self.expression_changed.emit()

    def show_selector_result(self, result: SelectorResult) -> None:
        self.selector_result = result
        self.selector_result_changed.emit()

    def show_preview(self, preview: Preview) -> None:
        self.preview = preview
        self.preview_changed.emit()

    def show_probe(self, probe: PagingProbe | None) -> None:
        self.probe = probe
        self.probe_changed.emit()

    def _push(self, text: str, snapshot: RecipeSnapshot) -> None:
        self.undo.push(_Edit(text, self._apply, self.snapshot, snapshot))

    def _apply(self, snapshot: RecipeSnapshot, shift: int = 0) -> None:
        self.snapshot = snapshot
        if shift:
            self._move_pages(shift)
        lowest = len(snapshot.recipe.levels) - 1
        self.samples = {depth: pages for depth, pages in self.samples.items() if depth <= lowest}
        self.visits = {depth: visit for depth, visit in self.visits.items() if depth <= lowest}
        if self.depth > lowest:
            self.show(self.visits.get(lowest), lowest)
        for signal in (self.recipe_changed, self.file_changed):
            signal.emit()

    def _move_pages(self, shift: int) -> None:
        """Move the pages at hand up or down by some levels. The top page stays at the top too."""
        self.routes = {}
        top = {0: self.visits[0]} if 0 in self.visits else {}
        self.visits = {at + shift: visit for at, visit in self.visits.items() if at + shift > 0} | top
        self.samples = {at + shift: visits for at, visits in self.samples.items() if at + shift > 0}
        depth = max(self.depth + shift, 0)
        self.show(self.visits.get(depth), depth)


class _Edit(QUndoCommand):
    def __init__(
        self,
        text: str,
        apply: Callable[[RecipeSnapshot, int], None],
        before: RecipeSnapshot,
        after: RecipeSnapshot,
        shift: int = 0,
    ) -> None:
        super().__init__(text)
        self._apply, self._before, self._after, self._shift = apply, before, after, shift

    def redo(self) -> None:
        self._apply(self._after, self._shift)

    def undo(self) -> None:
        self._apply(self._before, -self._shift)
