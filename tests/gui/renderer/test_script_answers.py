import tracemalloc

import pytest

from pagepluck.gui.renderer.profile import BrowserProfile
from pagepluck.gui.renderer.restricted_page import RestrictedPage


@pytest.mark.browser
def test_answers_arrive_whole_and_are_not_kept(qtbot):
    profile = BrowserProfile()
    page = RestrictedPage(profile, profile)
    with qtbot.waitSignal(page.loadFinished, timeout=60_000):
        page.setHtml("<p>")
    tracemalloc.start()
    try:
        for _ in range(10):
            with qtbot.waitCallback(timeout=60_000) as answered:
                page.ask_frames("'é'.repeat(1e6)", answered)
            assert answered.args[0] == ["é" * 10**6]
        qtbot.waitUntil(lambda: tracemalloc.get_traced_memory()[0] < 5e6)
    finally:
        tracemalloc.stop()
        page.deleteLater()
        qtbot.wait(1)
        profile.deleteLater()
