"""Browse mode, the JavaScript switch, and the offers to scroll or to read a page's data."""

from pagepluck.gui.features.browser.javascript_switch import JavaScriptSwitch
from pagepluck.gui.features.browser.load_more import LoadMoreOffers
from pagepluck.gui.features.browser.mode_switch import ModeSwitch
from pagepluck.gui.features.infer import DetailPages, ListSuggestions
from pagepluck.gui.shell import Shell

__all__ = ["ModeSwitch", "install"]


def install(shell: Shell, details: DetailPages, suggestions: ListSuggestions) -> ModeSwitch:
    javascript = JavaScriptSwitch(shell, details, suggestions)
    LoadMoreOffers(shell)
    return ModeSwitch(shell, javascript)
