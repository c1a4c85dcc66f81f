"""Orders the columns of a suggested table."""

from itertools import islice
from statistics import fmean

from pagepluck.core.document import Leaf, closest, holder, self_and_ancestors
from pagepluck.core.extract import extract_value
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.labels import leading_label
from pagepluck.core.infer.features.page_index import HEADINGS
from pagepluck.core.infer.features.value_types import FIGURES, value_type
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.infer.lists.columns.field_name_vocabulary import field_shown
from pagepluck.core.infer.lists.columns.table_builder import BuiltColumn, TableBuilder
from pagepluck.core.recipe import Take

_OWN_TITLES = [
    name.capitalize() for name in (tr("name"), tr("author"), tr("user"), tr("company"), tr("Term"))
]
_THRESHOLDS = {"longest title": 200, "worth of any title": 20, "length that counts": 40}


def put_title_first(table: TableBuilder) -> None:
    """Put the value that names a record first, with its link; other links and pictures go last."""
    page = table.rows.page
    texts = [each for each in table.taken if each.column.take == Take.TEXT and each.column.join is None]
    title = max(texts, key=lambda each: _prominence(each, each is texts[0]), default=None)
    if title is None or not _prominence(title, title is texts[0]):
        table.taken.sort(key=lambda each: (Take.TEXT, Take.LINK, Take.IMAGE).index(each.column.take))
        return
    link = extract_value(page, holder(title.example), Take.LINK)

    def rank(each: BuiltColumn) -> int:
        if each.column.take == Take.LINK:
            return 1 if link in (None, extract_value(page, each.example, Take.LINK)) else 3
        return 0 if each is title else 4 if each.column.take == Take.IMAGE else 2

    table.taken.sort(key=rank)
    filled = list(filter(None, title.values))
    if (
        not _is_other_field(filled)
        and name_column(page, title.example, Take.TEXT, (), filled) not in _OWN_TITLES
    ):
        table.taken[0] = title._replace(column=title.column.but(name=tr("Title")))


def _prominence(each: BuiltColumn, is_first: bool) -> float:
    """Rate a column as the rows' title, by its markup and by how long and distinct its values are."""
    element = holder(each.example)
    line = [*self_and_ancestors(element, 2), *islice(element.iterdescendants("a"), 1)]
    titled = any(above.tag in HEADINGS or "title" in above.get("class", "").lower() for above in line)
    linked = any(above.tag == "a" for above in line) and not isinstance(each.example, Leaf)
    opens_card = is_first and closest(element, "a") is not None
    worded = [value for value in each.values if value and value_type(value) not in FIGURES]
    if not worded or (length := fmean(map(len, worded))) > _THRESHOLDS["longest title"]:
        return 0
    varied = len(set(each.values)) * len(worded) / len(each.values) ** 2
    return (
        (2 * titled + (linked or opens_card / 2))
        * (_THRESHOLDS["worth of any title"] + min(length, _THRESHOLDS["length that counts"]))
        * varied
    )


def _is_other_field(values: list[str]) -> bool:
    """Tell whether all values are a label and a count, or have a known form, as an address has."""
    labels = set(map(leading_label, values))
    is_counted = len(labels) == 1 and all(labels) and all(value_type(value) == "counted" for value in values)
    return is_counted or all(map(field_shown, values))
