"""A spreadsheet or a paste of addresses as a job, with no clicks in a page."""

from pagepluck.gui.features.address_list.opener import AddressListOpener
from pagepluck.gui.features.address_list.sampler import AddressSampler
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.shell import Shell

__all__ = ["AddressListOpener", "install"]


def install(shell: Shell, files: RecipeFiles) -> AddressListOpener:
    return AddressListOpener(shell, files, AddressSampler(shell))
