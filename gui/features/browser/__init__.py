"""Browse mode, rendering in the window, and the hidden browser that renders pages for a run."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pagepluck.gui.shell import Shell


def install(shell: Shell) -> None:
    # The hidden browser's process imports this package too, and needs none of the window.
    from pagepluck.gui.features.browser.javascript_switch import JavaScriptSwitch
    from pagepluck.gui.features.browser.load_more import LoadMoreOffers
    from pagepluck.gui.features.browser.mode_switch import ModeSwitch

    rendering = JavaScriptSwitch(shell)
    LoadMoreOffers(shell)
    ModeSwitch(shell, rendering)
