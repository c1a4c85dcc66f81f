from .crawl import run as run
from .document import Page as Page
from .errors import PluckError as PluckError
from .infer import (
    Pick as Pick,
    find_next as find_next,
    learn as learn,
    learn_next as learn_next,
    repair as repair,
    suggest as suggest,
)
from .recipe import Column as Column, Recipe as Recipe
