import ast
import re
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QIcon

from pagepluck.gui.widgets.theme import icon

WINDOW = Path(str(files("pagepluck.resources") / "window"))
DRAWN = {path.stem for path in (WINDOW / "icons").iterdir()}


def icon_expressions(node):
    """Where a node names icons: for `icon` or `icon_button`, as `icon=`, or in `_ICON` or `_ICONS`."""
    match node:
        case ast.Call(func=ast.Name("icon" | "icon_button"), args=[name, *_]) | ast.keyword("icon", name):
            return [name]
        case ast.Assign([ast.Name("_ICON" | "_ICONS")], value):
            return value.values if isinstance(value, ast.Dict) else [value]
    return []


def named_icons():
    expressions = [
        expression
        for path in Path(str(files("pagepluck.gui"))).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        for expression in icon_expressions(node)
    ]
    names = {each.value for tree in expressions for each in ast.walk(tree) if isinstance(each, ast.Constant)}
    return names | set(re.findall(r"icons/([\w-]+)\.svg", (WINDOW / "window.qss").read_text("utf-8")))


def test_the_icons_are_those_that_the_code_names():
    assert named_icons() == DRAWN


def test_each_icon_is_drawn_and_is_fainter_when_disabled(qapp):
    def ink(name, mode):
        image = icon(name).pixmap(16, mode).toImage()
        return sum(image.pixelColor(x, y).alpha() for x in range(16) for y in range(16))

    for name in DRAWN:
        assert 0 < ink(name, QIcon.Mode.Disabled) < ink(name, QIcon.Mode.Normal) / 2, name
