"""Taking and leaving out single categories of a recipe's menu."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from pagepluck.core.document import Element, Node, element_of
from pagepluck.core.errors import LearnError
from pagepluck.core.infer import Category, CategoryTree, find_categories, with_categories
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.features.infer.category_dialog import CategoryDialog
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class CategoryChoice(QObject):
    """Knows the menu's categories, changes which are taken, and keeps the sample pages to those."""

    changed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._task = shell.tasks.slot()
        self._notice = shell.notices.slot("chosen categories", until="edit")
        self.tree: CategoryTree | None = None
        self._subject: object = None
        self._left_out: set[str] = set()
        """The addresses of the categories that were taken once and are not now."""
        for signal in (self._state.recipe_changed, self._state.visit_changed):
            signal.connect(self._find)
        self._state.samples_changed.connect(self._drop_samples)

    def at(self, node: Node | None) -> Category | None:
        """Return the category that a node is in, while the menu is shown."""
        element = None if node is None or self._state.depth else element_of(node)
        return self.tree.at(element) if self.tree and element is not None else None

    def is_taken(self, category: Category) -> bool:
        """Whether a run reads any of a category."""
        return bool(self.tree and category.ends & self.tree.taken)

    def switch(self, category: Category) -> None:
        """Leave out a category that is taken, or take one that is not."""
        if tree := self.tree:
            self._take(tree.taken - category.ends if self.is_taken(category) else tree.taken | category.ends)

    def choose(self) -> None:
        """Let the user tick the categories."""

        def open_dialog() -> None:
            if self.tree:
                CategoryDialog(self._shell.window, self.tree, self._take).open()
            else:
                text = self.tr("The start page does not show the menu. Open a page that does.")
                self._shell.error_notice.show(text, tone="warning")

        self._shell.tasks.after([self._task], open_dialog, until=self._state.recipe_replaced)

    def _take(self, taken: frozenset[Element]) -> None:
        if self.tree is None or taken == self.tree.taken:
            return
        tree = self.tree._replace(taken=taken)
        try:
            recipe = with_categories(self._state.recipe, tree)
        except LearnError as error:
            self._notice.show(str(error), tone="warning")
            return
        self._state.edit(self.tr("Choose the categories"), recipe)
        self._keep(tree)
        text = self.tr("A run will read: {}.").format(_names(tree.chosen()))
        if partly := tree.partly_taken():
            why = self.tr("The page of {} itself is skipped, as it may list what you left out.")
            text += " " + why.format(_names(partly))
        self._notice.show(text)

    def _find(self) -> None:
        recipe, visit = self._state.recipe, self._state.visits.get(0)
        subject = (visit, recipe.rows) if visit and recipe.is_menu else None
        if subject == self._subject:
            return
        if subject is None or not (self.tree and self.tree.top[0].entry in subject[0].page.numbers):
            self._keep(None)
        self._subject = subject
        self._task.cancel()
        if visit and subject:
            self._task.compute(partial(find_categories, visit.page, recipe), self._keep, ignore)

    def _keep(self, tree: CategoryTree | None) -> None:
        before, self.tree = self.tree, tree
        if before and tree:
            self._left_out = (self._left_out | _addresses(before)) - _addresses(tree)
            self._drop_samples()
        else:
            self._left_out = set()
        self.changed.emit()

    def _drop_samples(self) -> None:
        if self._left_out:
            self._state.drop_pages(1, self._left_out)


def _addresses(tree: CategoryTree) -> set[str]:
    return {category.address for category in tree.categories if tree.takes(category)}


def _names(categories: list[Category]) -> str:
    return shorten(", ".join(category.label for category in categories), 70)
