"""Browse mode, the JavaScript switch, buttons, and the offers to scroll or to read a page's data."""

from pagepluck.gui.address_bar import AddressBar
from pagepluck.gui.features.browser.button_actions import ButtonActions
from pagepluck.gui.features.browser.javascript_switch import JavaScriptSwitch
from pagepluck.gui.features.browser.load_more_probe import LoadMoreOffers
from pagepluck.gui.features.browser.loaded_data_notices import DataOffers
from pagepluck.gui.features.browser.pick_browse_switch import ModeSwitch
from pagepluck.gui.features.infer import DetailPages, ListSuggestions, Picker
from pagepluck.gui.window_frame import Shell

__all__ = ["ModeSwitch", "install"]


def install(
    shell: Shell, address: AddressBar, picker: Picker, details: DetailPages, suggestions: ListSuggestions
) -> ModeSwitch:
    javascript = JavaScriptSwitch(shell, details, suggestions)
    ButtonActions(shell, picker, details, DataOffers(shell, LoadMoreOffers(shell), suggestions))
    return ModeSwitch(shell, javascript, address)
