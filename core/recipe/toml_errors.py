"""msgspec's complaint about a recipe file, in words for whoever typed it."""

import difflib
import re
from typing import Any

from msgspec import inspect

from pagepluck.core.i18n import QT_TR_NOOP, tr
from pagepluck.core.recipe.levels import Level

_WORDS = {
    "`str`": QT_TR_NOOP("text in quotes"),
    "`int`": QT_TR_NOOP("a whole number"),
    "`float`": QT_TR_NOOP("a number"),
    "`bool`": QT_TR_NOOP("true or false"),
    "`array`": QT_TR_NOOP("a list in [ ]"),
    "`object`": QT_TR_NOOP("a table"),
}


def explain_validation_error(problem: str, table: dict[str, Any], kind: type[Level]) -> str:
    """Reword msgspec's error as the end of a sentence that begins with the recipe's name."""
    problem, _, path = problem.partition(" - at `$")
    steps = re.findall(r"\w+", path)
    location = " ".join(str(int(step) + 1) if step.isdecimal() else step for step in steps)
    where = tr(' in "{}"').format(location) if location else ""
    known = _types_at(inspect.type_info(kind), table, steps)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        keys = [field.name for info in known if isinstance(info, inspect.StructType) for field in info.fields]
        nearest = difflib.get_close_matches(unknown[1].lower(), keys, n=1, cutoff=0)
        advice = tr('The nearest known key is "{}".').format(nearest[0]) if nearest else tr("Remove it.")
        return tr('has the unknown key "{}"{}. {}').format(unknown[1], where, advice)
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return tr('lacks the key "{}"{}. Add it.').format(missing[1], where)
    if steps[-1:] == ["kind"]:
        known = _types_at(inspect.type_info(kind), None, steps[:-1])
    choices = [value for info in known for value in _choices(info)]
    problem = re.sub(r"`(\w+)[^`]*`", lambda word: tr(_WORDS.get(f"`{word[1]}`", word[0])), problem)
    advice = tr("Use one of: {}.").format(", ".join(choices)) if choices else tr("Correct it.")
    return tr("has a wrong value{}: {}{}. {}").format(where, problem[0].lower(), problem[1:], advice)


def _choices(info: inspect.Type) -> list[str]:
    if isinstance(info, inspect.LiteralType):
        return [f'"{value}"' for value in info.values]
    return [f'"{info.tag}"'] if isinstance(info, inspect.StructType) and info.tag else []


def _types_at(info: inspect.Type, value: Any, steps: list[str]) -> list[inspect.Type]:
    """List the types that a recipe allows at a place in the file."""
    if isinstance(info, inspect.UnionType):
        tag = value.get("kind") if isinstance(value, dict) else None
        fitting = [option for option in info.types if tag and getattr(option, "tag", None) == tag]
        return [found for option in fitting or info.types for found in _types_at(option, value, steps)]
    if not steps:
        return [info]
    if isinstance(info, inspect.VarTupleType) and steps[0].isdecimal():
        return _types_at(info.item_type, value and value[int(steps[0])], steps[1:])
    fields = info.fields if isinstance(info, inspect.StructType) else ()
    below = value.get(steps[0]) if isinstance(value, dict) else None
    return [found for f in fields if f.name == steps[0] for found in _types_at(f.type, below, steps[1:])]
