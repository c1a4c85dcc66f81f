"""Using Browse mode as a person does, with real mouse and key events."""

import json

from driving import LEFT, PATIENCE
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pagepluck.gui.renderer.profile import ISOLATED

# The middle of an element, once it shows and has been drawn.
_PLACE = """((selector) => {
  const element = document.querySelector(selector);
  if (!element?.checkVisibility()) return "";
  if (!element.drawn) {
    element.scrollIntoView({block: "center"});
    const next = requestAnimationFrame;
    next(() => next(() => next(() => element.drawn = true)));
    return "";
  }
  const box = element.getBoundingClientRect();
  addEventListener("click", () => (window.heard = true), {capture: true, once: true});
  window.heard = false;
  return JSON.stringify([box.x + box.width / 2, box.y + box.height / 2]);
})"""


class Browser:
    def __init__(self, user):
        self.user = user
        self.modes = user.window.modes
        user.press("Browse")

    @property
    def surface(self):
        return self.modes.live.view.focusProxy()

    def script(self, code):
        with self.user.qtbot.waitCallback(timeout=PATIENCE) as answer:
            self.modes.live.page.runJavaScript(code, ISOLATED, answer)
        return answer.args[0]

    def wait_for(self, selector):
        places = []
        self.user.wait(lambda: places.append(self.script(f"{_PLACE}({json.dumps(selector)})")) or places[-1])
        zoom = self.modes.live.view.zoomFactor()
        return QPoint(*(round(each * zoom) for each in json.loads(places[-1])))

    def click(self, selector):
        place = self.wait_for(selector)
        QTest.mouseClick(self.surface, LEFT, pos=place)
        self.user.wait(lambda: self.script("window.heard !== false"))

    def type(self, selector, text):
        self.click(selector)
        QTest.keyClicks(self.surface, text)
        self.user.wait(lambda: self.script("document.activeElement.value") == text)

    def key(self, key):
        QTest.keyClick(self.surface, key)

    def steps(self):
        shown = self.modes.steps.list
        return [shown.item(row).text().partition("  ")[2] for row in range(shown.count())]

    def pick(self):
        self.user.press("Pick")
        self.user.settle()
