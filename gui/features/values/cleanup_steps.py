"""One line of fields for each clean-up step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Cleanup, Default, FirstNumber, Replace, Split, Trim
from pagepluck.gui.widgets.forms import check_box, remove_button
from pagepluck.gui.widgets.text import plain_label

_PIECES = (*range(1, 10), -2, -1)


def step_titles() -> dict[Cleanup, str]:
    """Return the title of each kind of step, by a blank step of that kind."""
    return {
        Trim(): tr("Trim the start or end"),
        Replace(""): tr("Replace"),
        Split(""): tr("Split and keep a piece"),
        FirstNumber(): tr("Keep the first number"),
        Default(""): tr("Fill empty cells"),
    }


class StepLine(QWidget):
    """Edits one clean-up step."""

    changed = Signal()

    def __init__(self, step: Cleanup) -> None:
        super().__init__()
        self._step = step
        self.fields: dict[str, QLineEdit | QCheckBox | QComboBox] = {}
        self.remove = remove_button()
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        for name, label in self._labels().items():
            self.fields[name] = field = self._field(getattr(step, name), label)
            field.setAccessibleName(label)
            if not isinstance(field, QCheckBox):
                self._line.addWidget(plain_label(label))
            self._line.addWidget(field, isinstance(field, QLineEdit))
        if not self.fields:
            self._line.addWidget(plain_label(step_titles()[step]), 1)
        self._line.addWidget(self.remove)
        self.setFocusProxy(next(iter(self.fields.values()), self.remove))

    @property
    def is_blank(self) -> bool:
        """Whether the step has fields, and none is filled in yet."""
        return bool(self.fields) and self.step() in step_titles()

    def step(self) -> Cleanup:
        return self._step.but(**{name: self._value(field) for name, field in self.fields.items()})

    def _labels(self) -> dict[str, str]:
        match self._step:
            case Trim():
                return {"prefix": self.tr("Trim from the start"), "suffix": self.tr("from the end")}
            case Replace():
                return {"find": self.tr("Replace"), "by": self.tr("with"), "regex": self.tr("Regex")}
            case Split():
                labels = {"at": self.tr("Split at"), "keep": self.tr("and keep")}
                return labels | {"rest": self.tr("and the rest"), "regex": self.tr("Regex")}
            case FirstNumber():
                return {}
            case Default():
                return {"value": self.tr("Fill empty cells with")}

    def _field(self, value: str | bool | int, label: str) -> QLineEdit | QCheckBox | QComboBox:
        if isinstance(value, str):
            box = QLineEdit(value.replace("\n", "\\n"))
            box.setToolTip(self.tr("Type \\n for a line break"))
            box.textChanged.connect(self.changed)
            return box
        if isinstance(value, bool):
            tick = check_box(label, value)
            tick.toggled.connect(self.changed)
            return tick
        pieces = QComboBox()
        names = {-1: self.tr("the last piece"), -2: self.tr("the last but one")}
        for number in dict.fromkeys((*_PIECES, value)):
            pieces.addItem(names.get(number, self.tr("piece {}").format(number)), number)
        pieces.setCurrentIndex(pieces.findData(value))
        pieces.currentIndexChanged.connect(self.changed)
        return pieces

    def _value(self, field: QLineEdit | QCheckBox | QComboBox) -> object:
        if isinstance(field, QLineEdit):
            is_regex = isinstance(tick := self.fields.get("regex"), QCheckBox) and tick.isChecked()
            return field.text() if is_regex else field.text().replace("\\n", "\n")
        return field.isChecked() if isinstance(field, QCheckBox) else field.currentData()
