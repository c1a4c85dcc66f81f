"""Browse mode, rendering in the window, and the hidden browser that renders pages for a run."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pagepluck.gui.shell import Shell


def install(shell: Shell) -> None:
    # The hidden browser's process imports this package too, and needs none of the window.
    from pagepluck.gui.browsing.further import Scout
    from pagepluck.gui.browsing.modes import Modes
    from pagepluck.gui.browsing.rendering import Rendering

    rendering = Rendering(shell)
    Scout(shell)
    Modes(shell, rendering)
