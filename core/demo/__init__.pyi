from .recipe import shop_recipe as shop_recipe
from .server import serve as serve
