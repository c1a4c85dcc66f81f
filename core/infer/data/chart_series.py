"""Builds a table from arrays of equal length, which is how charts often get their labels and values."""

from collections import Counter
from itertools import islice

from pagepluck.core.document import Element, Page
from pagepluck.core.extract import Record
from pagepluck.core.infer.data.column_names import data_name
from pagepluck.core.infer.data.column_types import infer_data_type
from pagepluck.core.infer.data.key_paths import KeyPaths, xpath_of
from pagepluck.core.infer.data.thresholds import Lists
from pagepluck.core.recipe import Column, Level
from pagepluck.core.unique_names import free_name

_PLAIN_ARRAYS = "//*[@type='array'][item[{least}]][not(item/*)][not(../@type='array')]"


def series_table(page: Page) -> Level | None:
    """Return a level with a row for each index and a column for each array. One array must hold numbers."""
    if page.kind != "json":
        return None
    arrays = page.xpath(_PLAIN_ARRAYS.format(least=Lists.LEAST_LOADED_ITEMS))
    lengths = Counter(map(len, arrays))
    length = max((length for length, count in lengths.items() if count > 1), default=0)
    series = [array for array in arrays if len(array) == length]
    # Many short arrays are a value of each record, such as its tags or its place on a map.
    if not series or len(series) > length or all(array[0].get("type") != "number" for array in series):
        return None
    series.sort(key=lambda array: array[0].get("type") == "number")
    paths, records = KeyPaths(page), [Record(item) for item in series[0]]
    columns: dict[str, Column] = {}
    for array in islice(series, Lists.MOST_SERIES):
        xpath = "." if array is series[0] else f"alongside({xpath_of(paths.only(array))})"
        name = free_name(_label(array) or data_name(array, columns), columns)
        columns[name] = infer_data_type(page, records, Column(name, xpath))
    return Level(rows=f"{xpath_of(paths.only(series[0]))}/item", columns=tuple(columns.values()))


def _label(array: Element) -> str | None:
    """Return the name in {"label": "Sales", "data": [...]}, where the array is one of a list of series."""
    holder = array.getparent()
    if holder is None or holder.tag != "item" or len(holder.findall("*[@type='array']")) > 1:
        return None
    return holder.findtext("label") or holder.findtext("name")
