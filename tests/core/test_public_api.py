import re
from pathlib import Path

from msgspec import inspect

from pagepluck import core

FUNCTIONS = {"find_next", "learn", "learn_next", "pick", "repair", "run", "suggest"}
CLASSES = {"Page", "Pick", "PluckError"}
MANUAL = (Path(__file__).parents[2] / "docs" / "guide" / "reference" / "api.md").read_text("utf-8")


def recipe_types():
    found, waiting = {}, [inspect.type_info(core.Recipe)]
    while waiting:
        info = waiting.pop()
        if isinstance(info, inspect.StructType) and info.cls.__name__ not in found:
            found[info.cls.__name__] = info.cls
            waiting += [field.type for field in info.fields]
        waiting += getattr(info, "types", ()) or getattr(info, "item_types", ())
        waiting += filter(None, [getattr(info, "item_type", None), getattr(info, "type", None)])
    return found


def test_the_public_names_are_the_functions_and_every_part_of_a_recipe():
    types = recipe_types()
    assert set(core.__all__) == FUNCTIONS | CLASSES | set(types)
    assert {name: getattr(core, name) for name in types} == types


def test_the_manual_names_each_of_them():
    assert [name for name in core.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []
