"""A recipe's TOML file."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from pagepluck.core.errors import OutputError, RecipeError
from pagepluck.core.files import replacing
from pagepluck.core.model.levels import Level

FORMAT = 1
Top = TypeVar("Top", bound=Level)

_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table",
}


def read_recipe(path: Path, kind: type[Top]) -> Top:
    try:
        with path.open(encoding="utf-8-sig") as file:
            table = tomllib.loads(file.read())
    except OSError as error:
        raise RecipeError(f"The recipe {path} cannot be opened: {error.strerror}. Check its path.") from error
    except UnicodeDecodeError as error:
        raise RecipeError(f"The recipe {path} is not UTF-8 text. Save it again as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RecipeError(
            f"The recipe {path} is not valid TOML: {error}. "
            "Correct that line; text with a \\ in it goes in 'single quotes'."
        ) from error
    if (version := table.pop("format", FORMAT)) != FORMAT:
        raise RecipeError(
            f"The recipe {path} has format {version!r}, and this PagePluck reads format {FORMAT}. "
            "Update PagePluck, or correct the format line."
        )
    if isinstance(table.get("start"), str):
        table["start"] = [table["start"]]
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise RecipeError(f"The recipe {path} {_explain(str(error), table, kind)}") from error


def write_recipe(recipe: Level, path: Path) -> None:
    try:
        with replacing(path) as draft:
            draft.write_text(recipe_text(recipe), encoding="utf-8")
    except OSError as error:
        raise OutputError(
            f"The recipe cannot be saved as {path}: {error.strerror}. Choose another folder or name."
        ) from error


def recipe_text(recipe: Level) -> str:
    """TOML with a `[[columns]]` table for each column, which is easier to edit than one line each."""
    table = msgspec.to_builtins(recipe)
    return _section({"format": FORMAT, "start": table.pop("start", ()), **table}, "")


def _section(table: dict[str, Any], prefix: str) -> str:
    import tomli_w

    lines, sections = "", ""
    for key, value in table.items():
        if isinstance(value, dict) and key.isascii() and key.isidentifier():
            sections += f"\n[{prefix}{key}]\n{_section(value, f'{prefix}{key}.')}" if value else ""
        elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            sections += "".join(f"\n[[{prefix}{key}]]\n{_section(item, f'{prefix}{key}.')}" for item in value)
        else:
            lines += tomli_w.dumps({key: value})
    return lines + sections


def _explain(problem: str, table: dict[str, Any], kind: type[Level]) -> str:
    problem, _, path = problem.partition(" - at `$")
    steps = re.findall(r"\w+", path)
    place = " ".join(str(int(step) + 1) if step.isdecimal() else step for step in steps)
    where = f' in "{place}"' if place else ""
    known = _types_at(inspect.type_info(kind), table, steps)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        keys = [field.name for info in known if isinstance(info, inspect.StructType) for field in info.fields]
        nearest = difflib.get_close_matches(unknown[1].lower(), keys, n=1, cutoff=0)
        advice = f'The nearest known key is "{nearest[0]}".' if nearest else "Remove it."
        return f'has the unknown key "{unknown[1]}"{where}. {advice}'
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return f'lacks the key "{missing[1]}"{where}. Add it.'
    if steps[-1:] == ["kind"]:
        known = _types_at(inspect.type_info(kind), None, steps[:-1])
    choices = [value for info in known for value in _choices(info)]
    problem = re.sub(r"`(\w+)[^`]*`", lambda word: _WORDS.get(f"`{word[1]}`", word[0]), problem)
    advice = f"Use one of: {', '.join(choices)}." if choices else "Correct it."
    return f"has a wrong value{where}: {problem[0].lower()}{problem[1:]}. {advice}"


def _choices(info: inspect.Type) -> list[str]:
    if isinstance(info, inspect.LiteralType):
        return [f'"{value}"' for value in info.values]
    return [f'"{info.tag}"'] if isinstance(info, inspect.StructType) and info.tag else []


def _types_at(info: inspect.Type, value: Any, steps: list[str]) -> list[inspect.Type]:
    """The types that the model allows at a place in the file."""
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
