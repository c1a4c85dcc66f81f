"""Builds a suggested table from the columns offered, leaving out constant, rare and duplicate ones."""

import re
from typing import NamedTuple

from pagepluck.core.document import Node, closest, holder, parent_or_root, self_and_ancestors
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import HEADINGS, sample_evenly
from pagepluck.core.infer.features.value_types import FIGURES, has_alnum, has_digit, value_type
from pagepluck.core.infer.lists.columns.column_naming import URL_NAMES, name_column
from pagepluck.core.infer.lists.columns.field_name_vocabulary import field_shown, fields_named_in
from pagepluck.core.infer.lists.columns.junk_columns import Values, duplicates, is_junk_text, wording_around
from pagepluck.core.infer.lists.columns.learn_columns import with_guessed_type
from pagepluck.core.infer.lists.columns.names_from_markup import known_fields
from pagepluck.core.infer.lists.columns.names_from_values import (
    DATE,
    TITLE,
    capitalize,
    correct_name,
    is_vague,
    stem_of,
    suits_values,
)
from pagepluck.core.infer.lists.columns.price_columns import name_prices
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.recipe import Column, Take
from pagepluck.core.unique_names import free_name

_READ = 60
"""A column is judged on about so many rows."""
_FILE = re.compile(r"\.(pdf|docx?|xlsx?|pptx?|od[st]|csv|zip|mp[34]|ics)(?:$|[?#])", re.IGNORECASE)
_HAVE_ADDRESSES = [
    capitalize(tr(field))
    for field in (
        "logo",
        "brand",
        "badge",
        "user",
        "author",
        "seller",
        "company",
        "agent",
        "website",
        "email",
    )
]
"""The fields whose link or picture is worth a column, though it has no text."""
MOST_COLUMNS: dict[str, int] = {Take.TEXT: 16, Take.LINK: 4, Take.IMAGE: 2}

_THRESHOLDS = {
    "least share, a price": 0.05,
    "least share, a safe path": 0.25,
    "score of a safe path": 1.5,
    "least share, another path": 0.6,
    "longest words of a link": 16,
    "most words of a label": 2,
}


class BuiltColumn(NamedTuple):
    column: Column
    example: Node
    values: Values


class TableBuilder:
    """Collects the columns of one suggested table."""

    def __init__(self, rows: RowSample, keep_constant: bool) -> None:
        self.rows = rows
        self.keep_constant = keep_constant
        self.records = list(dict.fromkeys([*sample_evenly(rows.records, _READ), *rows.sample]))
        self.taken: list[BuiltColumn] = []
        self.tried: list[Column] = []
        self._wordings: dict[Node, str] = {}

    def has_room(self, take: str) -> bool:
        return sum(each.column.take == take for each in self.taken) < MOST_COLUMNS[take]

    def offer(self, column: Column, example: Node, headed: bool = False, score: float = 0) -> None:
        """Take a column if it adds something. A `headed` one, a table's own, may be mostly empty."""
        values = self.rows.read(self.records, column)
        if any(values) and (
            (headed and self.keep_constant) or self._adds_something(column, example, values, headed, score)
        ):
            self.taken.append(BuiltColumn(column, example, values))

    def add(self, column: Column, example: Node) -> None:
        """Take a column, whatever its values."""
        self.taken.append(BuiltColumn(column, example, self.rows.read(self.records, column)))

    def widen(self, narrow: Column, wide: Column) -> None:
        """Replace a column by one with more values in its cells or more cells filled, if it loses none."""
        values = self.rows.read(self.records, wide)
        for place, each in enumerate(self.taken):
            pairs = zip(each.values, values, strict=True)
            if each.column == narrow and all((many or "").startswith(one or "") for one, many in pairs):
                self.taken[place] = each._replace(column=wide, values=values)

    def drop_repeats(self) -> None:
        """Drop the unnamed columns that others give too, with more rows filled or with no wording around."""
        for each in self.taken[::-1]:
            if (
                each.column.name
                or each.column.take != Take.TEXT
                or all(each is not one for one in self.taken)
            ):
                continue
            others = [one for one in self.taken if one is not each and one.column.take == Take.TEXT]
            if (found := wording_around(each.values, [one.values for one in others])) is None:
                continue
            wording, quoted = found
            kept = others[quoted[0]]
            if len(quoted) == 1 and not wording:
                self._keep_fuller(each, kept)
            elif closest(holder(each.example), *HEADINGS) is None and not _has_known_form(each.values):
                # A title stays, though it is only a brand and a name.
                self.taken = [one for one in self.taken if one is not each]
                self._wordings[kept.example] = wording if len(quoted) == 1 else ""

    def _keep_fuller(self, part: BuiltColumn, fuller: BuiltColumn) -> None:
        """Keep the values of the fuller of two equal columns, in the place and markup of the earlier."""
        first, second = (place for place, each in enumerate(self.taken) if each is part or each is fuller)
        self.taken[first] = fuller._replace(example=self.taken[first].example)
        del self.taken[second]

    def columns(self) -> tuple[Column, ...]:
        """Return the columns, named and typed. A further link or picture with no sure name is left out."""
        names: dict[int, str] = {}
        for place, each in enumerate(self.taken):
            taken = list(names.values())
            if each.column.name:
                names[place] = free_name(each.column.name, taken)
            elif each.column.take == Take.TEXT:
                names[place] = self._text_name(each, taken)
        guessed = {place: self.taken[place].values for place in names if not self.taken[place].column.name}
        names |= name_prices(names, guessed)
        for place, each in enumerate(self.taken):
            name = "" if place in names else self._address_name(each, names)
            if name and name.casefold() not in map(str.casefold, names.values()):
                names[place] = name
        named = (self.taken[place].column.but(name=names[place]) for place in sorted(names))
        return tuple(with_guessed_type(self.rows, column) for column in named)

    def _text_name(self, built: BuiltColumn, taken: list[str]) -> str:
        column, example, values = built
        first_rows = self.rows.read(self.rows.records[:_READ], column)
        filled = list(filter(None, first_rows if any(first_rows) else values))
        if column.join and (name := self._name_of_series(example, filled)):
            return free_name(name, taken)
        name = correct_name(name_column(self.rows.page, example, Take.TEXT, taken, filled), filled, taken)
        if (is_vague(name) or stem_of(name) != name) and (label := self._name_from_wording(built, filled)):
            return free_name(label, taken)
        is_tags = column.join and (is_vague(name) or name == TITLE)
        return free_name(tr("tags").capitalize(), taken) if is_tags else name

    def _name_of_series(self, item: Node, filled: list[str]) -> str:
        """Return the field that the element around several joined values is named after, or nothing."""
        fields = known_fields([parent_or_root(holder(item))], self.rows.index.text(item))
        names = (capitalize(tr(field)) for field in fields if field not in ("title", "name", "description"))
        return next((name for name in names if suits_values(name, filled[:1])), "")

    def _name_from_wording(self, built: BuiltColumn, filled: list[str]) -> str:
        """Return a name from the words around the value in a column that was dropped for repeating it."""
        words = self._wordings.get(built.example, "").split()
        fields = (
            capitalize(tr(field)) for field in fields_named_in([w.lower() for w in words], is_icon=False)
        )
        is_label = len("".join(words)) > 2 and len(words) <= _THRESHOLDS["most words of a label"]
        return (
            capitalize(" ".join(words))
            if is_label
            else next((f for f in fields if suits_values(f, filled)), "")
        )

    def _address_name(self, built: BuiltColumn, names: dict[int, str]) -> str:
        """Name a column of links or pictures. After the first, only the page's own words will do."""
        take, element = built.column.take, holder(built.example)
        first, further = URL_NAMES[take]
        if first not in names.values():
            return first
        if take == Take.LINK:
            if words := self._words_of_link(built):
                return further.format(capitalize(words))
            for place, name in names.items():
                text = self.taken[place]
                line = self_and_ancestors(holder(text.example), 2)
                if text.column.take == Take.TEXT and (element in line or element.getparent() is line[0]):
                    return further.format(name) if _is_worth_a_link(name, text.values) else ""
        name = name_column(self.rows.page, element, Take.TEXT, ())
        return further.format(name) if name in _HAVE_ADDRESSES else ""

    def _words_of_link(self, built: BuiltColumn) -> str:
        """Return the words that a link has in every row, or else the kind of file that each leads to."""
        texts = set(self.rows.read(self.rows.sample, built.column.but(take=Take.TEXT))) - {None}
        words = (texts.pop() or "") if len(texts) == 1 else ""
        if (
            len(words) <= _THRESHOLDS["longest words of a link"]
            and words[:1].isalpha()
            and not has_digit(words)
        ):
            return words
        kinds = {found and found[1].upper() for found in map(_FILE.search, filter(None, built.values))}
        return (kinds.pop() or "") if len(kinds) == 1 else ""

    def _adds_something(
        self, column: Column, example: Node, values: Values, headed: bool, score: float
    ) -> bool:
        filled = [value for value in values if value]
        if column.take == Take.IMAGE and all(value.startswith("data:image/svg") for value in filled):
            return False
        if len(values) > 1 and len(set(filled)) == 1 and (len(filled) == len(values) or not headed):
            # One page of a long list may well be all of one day.
            is_figure = headed and value_type(filled[0]) in ("money", "date")
            return is_figure or (value_type(filled[0]) == "money" and len(filled) < len(values))
        if headed:
            return all(each.values != values for each in self.taken)
        if column.take == Take.TEXT and is_junk_text(example, filled):
            return False
        # A value that is found only by its position, and only in some rows, is seldom a field.
        least = (
            _THRESHOLDS["least share, a price"]
            if value_type(filled[0]) == "money"
            else _THRESHOLDS["least share, a safe path"]
            if score > -_THRESHOLDS["score of a safe path"]
            else _THRESHOLDS["least share, another path"]
        )
        rare = len(filled) < least * len(values)
        worded = any(map(has_alnum, filled))
        return worded and not rare and not any(duplicates(values, each.values) for each in self.taken)


def _has_known_form(values: Values) -> bool:
    return all(field_shown(value) not in ("", "author", "rating") for value in values if value)


def _is_worth_a_link(name: str, values: Values) -> bool:
    """Tell whether a text column names things with pages of their own, as an author or a category does."""
    kinds = [value_type(value) for value in values if value]
    is_thing = 2 * sum(kind in FIGURES or kind == "prose" for kind in kinds) < len(kinds)
    return is_thing and not is_vague(name) and stem_of(name) == name and not name.startswith((TITLE, DATE))
