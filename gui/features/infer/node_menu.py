"""What can be done with a node: the right-click menu, and the bar of its commonest entries under the page."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton

from pagepluck.core.document import Leaf, Node, element_of, is_element
from pagepluck.core.extract import extract_value
from pagepluck.core.infer import Category, Click, PickOptions
from pagepluck.core.preview import MOST_ROWS, ColumnMatch, column_holding, has_new_link
from pagepluck.core.recipe import Take
from pagepluck.gui.features.infer.click_handler import Picker
from pagepluck.gui.features.recipe import take_titles
from pagepluck.gui.page_view.view import PageView
from pagepluck.gui.widgets.layouts import in_a_row
from pagepluck.gui.widgets.text import menu_text, plain_label
from pagepluck.gui.window_frame import Shell


class NodeBar(QFrame):
    """Shows the commonest actions for the current node, and opens the menu of all of them."""

    def __init__(self, shell: Shell, picker: Picker, view: PageView) -> None:
        super().__init__()
        self._shell, self._state, self._picker, self._view = shell, shell.state, picker, view
        self.setProperty("role", "bar")
        self._about = plain_label()
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.add = self._button(self.tr("Add as a column"))
        self.link = self._button(self.tr("Add its link"))
        self.reject = self._button(self.tr("Not this one"))
        self.take = self._button(self.tr("Take this one too"))
        self.table = self._button(self.tr("Take the whole list"))
        self.more = self._button(self.tr("More…"))
        buttons = self.add, self.link, self.reject, self.take, self.table, self.more
        in_a_row(self, self._about, *buttons, stretch=self._about)
        self.setFixedHeight(self.more.sizeHint().height() + 8)
        self.add.clicked.connect(lambda: picker.pick(self._click(), PickOptions(take=Take.TEXT)))
        self.link.clicked.connect(lambda: picker.pick(self._click(), PickOptions(take=Take.LINK)))
        self.reject.clicked.connect(lambda: self._reject(self._click()))
        self.take.clicked.connect(self._take_category)
        self.table.clicked.connect(lambda: picker.pick_table(self._click()))
        self.more.clicked.connect(lambda: self.open_menu(self._click(), self.more.mapToGlobal(QPoint(0, 0))))
        for signal in (self._state.node_changed, self._state.preview_changed, picker.categories.changed):
            signal.connect(self._update)
        picker.finished.connect(self._update_unless_previewing)
        self._update()

    def open_menu(self, click: Click, at: QPoint) -> None:
        state, picker, menu = self._state, self._picker, self._shell.new_menu()
        state.select(click.node)
        self._add_takes(menu.addMenu(self.tr("Add as a column")), click)
        if state.level.columns:
            belongs = menu.addMenu(self.tr("This belongs in the column"))
            for column in state.level.columns:
                belongs.addAction(menu_text(column.name), partial(picker.correct, click, column.name))
        if category := picker.categories.at(click.node):
            is_taken = picker.categories.is_taken(category)
            switch = partial(picker.categories.switch, category)
            menu.addAction((self.reject if is_taken else self.take).text(), switch)
        elif self._holder(click.node):
            menu.addAction(self.tr("Not this one"), partial(self._reject, click))
        menu.addSeparator()
        menu.addAction(self.tr("Take the whole table or list"), partial(picker.pick_table, click))
        menu.addAction(self.tr("This leads to the next page"), partial(picker.pick_next, click))
        menu.addSeparator()
        element = element_of(click.node)
        if state.page and element is not None and (address := extract_value(state.page, element, "link")):
            menu.addAction(self.tr("Open this link"), partial(self._shell.loader.open_link, address))
        menu.addAction(self.tr("Hide this banner or cover"), partial(self._view.hide_cover, click.node))
        self._shell.node_menu.emit(menu, click.node)
        menu.popup(at)

    def _add_takes(self, menu: QMenu, click: Click) -> None:
        node = click.node

        def offer(into: QMenu, text: str, options: PickOptions, of: Node = node) -> None:
            into.addAction(text, partial(self._picker.pick, Click(of), options))

        offer(menu, take_titles()["text"], PickOptions(take=Take.TEXT))
        if isinstance(node, Leaf) or not is_element(node):
            return
        if click.line is not None and len(node):
            offer(menu, self.tr("Only this line of its text"), PickOptions(take=Take.TEXT), click.line)
        for what in ("link", "image", "stars", "path", "html"):
            offer(menu, take_titles()[what], PickOptions(take=what))
        attributes = menu.addMenu(take_titles()["@"])
        attributes.setEnabled(bool(node.attrib))
        for name, value in node.items():
            offer(attributes, menu_text(f"{name} = {value}"), PickOptions(take=f"@{name}"))
        menu.addSeparator()
        offer(menu, self.tr("All like it, joined in one cell"), PickOptions(take=Take.TEXT, join=", "))
        offer(menu, self.tr("The main text around it"), PickOptions(take=Take.MAIN))
        if self._state.level.is_blank:
            menu.addSeparator()
            offer(menu, self.tr("One row for each value like it"), PickOptions(take=Take.TEXT, single=False))
            offer(menu, self.tr("One row for the whole page"), PickOptions(take=Take.TEXT, single=True))

    def _button(self, text: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setProperty("role", "link")
        return button

    def _click(self) -> Click:
        assert self._state.node is not None
        return Click(self._state.node)

    def _reject(self, click: Click) -> None:
        if category := self._picker.categories.at(click.node):
            self._picker.categories.switch(category)
        elif holder := self._holder(click.node):
            self._picker.correct(Click(holder.match), holder.column, wanted=False)

    def _take_category(self) -> None:
        if category := self._picker.categories.at(self._state.node):
            self._picker.categories.switch(category)

    def _holder(self, node: Node) -> ColumnMatch | None:
        return column_holding(self._state.preview, node, self._state.column_name)

    def _update_unless_previewing(self) -> None:
        if self._state.preview.columns == self._state.level.all_columns:
            self._update()

    def _update(self) -> None:
        # What the preview says of a node is about to change while a click is being learned.
        state, node = self._state, None if self._picker.task.busy else self._state.node
        if category := self._picker.categories.at(node):
            self._show_category(category)
            return
        self.take.hide()
        holder = None if node is None else self._holder(node)
        listed = state.level.rows is not None
        self._about.setText(self._describe(holder))
        self.add.setVisible(node is not None and not holder)
        self.link.setVisible(
            node is not None and state.page is not None and has_new_link(state.preview, state.page, node)
        )
        self.reject.setVisible(bool(holder) and listed)
        self.table.setVisible(node is not None and listed and len(state.level.columns) == 1)
        self.more.setVisible(node is not None)

    def _show_category(self, category: Category) -> None:
        is_taken = self._picker.categories.is_taken(category)
        text = self.tr("A run reads “{}”") if is_taken else self.tr("A run leaves out “{}”")
        self._about.setText(text.format(category.label))
        shown = self.reject if is_taken else self.take, self.more
        for button in self.findChildren(QToolButton):
            button.setVisible(button in shown)

    def _describe(self, holder: ColumnMatch | None) -> str:
        if self._picker.task.busy:
            return self.tr("Looking for values like it…")
        if holder:
            return self.tr("In the column “{}”").format(holder.column)
        if self._state.preview.count > MOST_ROWS:
            return self.tr("Only the first {:,} rows are previewed").format(MOST_ROWS)
        return "" if self._state.node is None else self.tr("Not in a column")
