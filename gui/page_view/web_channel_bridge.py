"""The web channel's object that the picker script calls."""

from PySide6.QtCore import QObject, QPoint, Signal, Slot

from pagepluck.core.document import Element, Leaf, Page
from pagepluck.core.infer import Click


class PickerBridge(QObject):
    """Turns the script's element numbers back into nodes.

    Each call carries the serial number of its page, so a late one cannot land on the next page.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.events = PickerEvents(self)
        self.page: Page | None = None
        self.serial = 0

    @Slot(int)
    def started(self, serial: int) -> None:
        if serial == self.serial:
            self.events.started.emit()

    @Slot(int, int)
    def hovered(self, serial: int, number: int) -> None:
        self.events.hovered.emit(self._element(serial, number))

    @Slot(int, int, str, int, str)
    def clicked(self, serial: int, number: int, kind: str, position: int, part: str) -> None:
        if click := self._click(serial, number, kind, position, part):
            self.events.clicked.emit(click)

    @Slot(int, int, str, int, float, float)
    def asked(self, serial: int, number: int, kind: str, position: int, x: float, y: float) -> None:
        if click := self._click(serial, number, kind, position, ""):
            self.events.asked.emit(click, QPoint(int(x), int(y)))

    @Slot(int, str)
    def moved(self, serial: int, direction: str) -> None:
        if serial == self.serial:
            self.events.moved.emit(direction)

    def _element(self, serial: int, number: int) -> Element | None:
        if serial != self.serial or self.page is None or not 0 <= number < len(self.page.nodes):
            return None
        return self.page.nodes[number]

    def _click(self, serial: int, number: int, kind: str, position: int, part: str) -> Click | None:
        """Make a `Click`. `kind` and `position` locate the clicked text: see the script's `placeOf`."""
        element = self._element(serial, number)
        if element is None:
            return None
        if kind == "attribute" and 0 <= position < len(element.attrib):
            return Click(Leaf(element, "attribute", list(element.attrib)[position]))
        line = Leaf(element, "text") if kind == "text" else None
        if kind == "tail" and (before := self._element(serial, position)) is not None:
            line = Leaf(before, "tail")
        return Click(element, line=line, part=" ".join(part.split()) or None)


class PickerEvents(QObject):
    """Holds the bridge's signals, which a web channel would publish if they were its own."""

    started = Signal()
    hovered = Signal(object)
    clicked = Signal(object)
    asked = Signal(object, QPoint)
    moved = Signal(str)
