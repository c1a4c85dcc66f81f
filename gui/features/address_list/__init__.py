"""Makes a recipe from a spreadsheet or a paste of addresses, with no clicks in a page."""

from pagepluck.gui.features.address_list.drop_and_paste import AddressListOpener
from pagepluck.gui.features.address_list.sampler import AddressSampler
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.window_frame import Shell

__all__ = ["AddressListOpener", "install"]


def install(shell: Shell, files: RecipeFiles) -> AddressListOpener:
    return AddressListOpener(shell, files, AddressSampler(shell))
