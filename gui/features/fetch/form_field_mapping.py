"""A form's fields, each with a choice of what goes in it."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QScrollArea, QWidget

from pagepluck.core.extract import FormField
from pagepluck.core.inputs import Every, FieldSource
from pagepluck.gui.widgets.text import plain_label, shorten

_ROWS_IN_SIGHT = 6


class SourceBox(QComboBox):
    """Chooses what goes in one field. Words that are typed in it go there for every search."""

    def __init__(self, box: FormField) -> None:
        super().__init__()
        self._box = box
        self._sources: list[FieldSource | None] = []
        self._offered: object = None
        self.is_chosen = False
        """The user has had a say, so suggestions no longer change it."""
        self.setAccessibleName(box.label)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setEditable(not box.options)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.activated.connect(self._note_choice)
        if line := self.lineEdit():
            self.setCompleter(None)  # type: ignore[arg-type]
            line.setPlaceholderText(self.tr("As it is on the page, or type words for every search"))
            line.textEdited.connect(self._note_choice)

    @property
    def source(self) -> FieldSource | None:
        index = self.findText(self.currentText()) if self.isEditable() else self.currentIndex()
        return self._sources[index] if index >= 0 else self.currentText().strip() or None

    def offer(self, columns: Sequence[str], source: FieldSource | None) -> None:
        if self._offered == (columns, source) and self.source == source:
            return
        self._offered, choices = (columns, source), self._box.choices
        entries: dict[FieldSource | None, str] = {None: self.tr("As it is on the page") if choices else ""}
        entries |= dict(enumerate(columns))
        if choices:
            entries[Every.OPTION] = self.tr("Every option ({:,})").format(len(choices))
            entries |= {words: shorten(words, 60) for words in choices}
        if isinstance(source, str):
            source = self._box.choice_for(source) or source
            entries.setdefault(source, source)
        self._sources = list(entries)
        self.clear()
        self.addItems(list(entries.values()))
        self.setCurrentIndex(self._sources.index(source) if source in entries else 0)

    def _note_choice(self) -> None:
        self.is_chosen = True


class FieldSources(QScrollArea):
    """Lists a form's fields, each with a `SourceBox`."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.choices: dict[str, SourceBox] = {}
        self.setFixedHeight(0)

    def show_fields(self, boxes: Sequence[FormField]) -> None:
        holder = QWidget()
        form = QFormLayout(holder)
        form.setContentsMargins(0, 0, 0, 0)
        self.choices = {box.name: SourceBox(box) for box in boxes}
        for box in boxes:
            form.addRow(plain_label(shorten(box.label, 30)), self.choices[box.name])
        self.setWidget(holder)
        self.setFixedHeight(holder.sizeHint().height() * min(len(boxes), _ROWS_IN_SIGHT) // len(boxes))

    def suggest(self, columns: Sequence[str], sources: Mapping[str, FieldSource]) -> None:
        for name, choice in self.choices.items():
            choice.offer(columns, choice.source if choice.is_chosen else sources.get(name))

    def sources(self) -> dict[str, FieldSource]:
        return {
            name: source for name, choice in self.choices.items() if (source := choice.source) is not None
        }
