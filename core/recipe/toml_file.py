"""A recipe's TOML file."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.errors import OutputError, RecipeError, translate_os_errors
from pagepluck.core.i18n import tr
from pagepluck.core.overwrite_guard import guarded_write
from pagepluck.core.recipe.levels import Level

FORMAT = 1
Top = TypeVar("Top", bound=Level)


def read_recipe(path: Path, kind: type[Top]) -> Top:
    table = _read_table(path)
    if (version := table.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise RecipeError(
            tr(
                "The recipe {} has format {!r}, and this PagePluck reads format {}. "
                "Update PagePluck, or correct the format line."
            ).format(path, version, FORMAT)
        )
    if isinstance(table.get("start"), str):
        table["start"] = [table["start"]]
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        from pagepluck.core.recipe.toml_errors import explain_validation_error

        raise RecipeError(
            tr("The recipe {} {}").format(path, explain_validation_error(str(error), table, kind))
        ) from error


def _read_table(path: Path) -> dict[str, Any]:
    try:
        with translate_os_errors(
            RecipeError, tr("The recipe {} cannot be opened: {}. Check its path."), path
        ):
            return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RecipeError(
            tr("The recipe {} is not UTF-8 text. Save it again as UTF-8.").format(path)
        ) from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RecipeError(
            tr(
                "The recipe {} is not valid TOML: {}. "
                "Correct that line; text with a \\ in it goes in 'single quotes'."
            ).format(path, error)
        ) from error


def write_recipe(recipe: Level, path: Path) -> None:
    with translate_os_errors(OutputError, _save_error_text(), path), atomic_write(path) as draft:
        draft.write_text(recipe_text(recipe), encoding="utf-8")


def write_new_recipe(recipe: Level, path: Path) -> list[str]:
    """Save a generated recipe, keeping a copy of any other file of that name. Return sentences on that."""
    notes: list[str] = []
    with translate_os_errors(OutputError, _save_error_text(), path), guarded_write(path, notes) as draft:
        draft.write_text(recipe_text(recipe), encoding="utf-8")
    return notes


def _save_error_text() -> str:
    return tr("The recipe cannot be saved as {}: {}. Choose another folder or name.")


def recipe_text(recipe: Level) -> str:
    """Return a recipe as TOML, with a `[[columns]]` table for each column, which is easy to edit."""
    table = msgspec.to_builtins(recipe.canonical())
    return _section({"format": FORMAT, "start": table.pop("start", ()), **table}, "")


def _section(table: dict[str, Any], prefix: str) -> str:
    import tomli_w

    lines, sections = "", ""
    for key, value in table.items():
        if isinstance(value, dict):
            sections += f"\n[{prefix}{key}]\n{_section(value, f'{prefix}{key}.')}"
        elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            sections += "".join(f"\n[[{prefix}{key}]]\n{_section(item, f'{prefix}{key}.')}" for item in value)
        else:
            lines += tomli_w.dumps({key: value})
    return lines + sections
