"""The practice site: an invented bookshop, served on loopback, with a corner for each kind of page."""

from pagepluck.core.demo.recipe import shop_recipe
from pagepluck.core.demo.server import serve

__all__ = ["serve", "shop_recipe"]
