"""The tuned numbers of inference on JSON and XML."""


class Maps:
    """Thresholds for treating an object as a list whose keys are names or numbers."""

    LEAST_PLAIN_VALUES = 8
    LEAST_NAMED_OBJECTS = 3
    COMMON_KEY_SHARE = 0.5
    """A key is common if more than this share of the members have it."""
    ALIKE_SHARE = 0.75
    """The members are alike if more than this share of their keys are common."""


class Fields:
    """Thresholds for treating same-named siblings as the fields of one record."""

    MOST_IN_A_NAME_VALUE_PAIR = 4
    LABEL_REPEATS = 1.5
    """How often, on average, an XML attribute's values must recur to be the names of fields."""


class Lists:
    """Weights and limits for ranking lists."""

    MOST_SCORED_FIELDS = 12
    """Past this, more fields do not make a list more likely to be the one that is wanted."""
    LEAST_LOADED_ITEMS = 3
    """In a list that is offered though the page does not show it."""
    MOST_SERIES = 100
    RECORD_WEIGHT = 2
    """Of a cell in a list of records, against one in a list of plain values."""
    INNER_SHARE = 0.5
    """An inner list scores at most this share of the list around it."""
    LONE_ITEM_SHARE = 0.5
    """A list of one item is a wrapper if its inner list has more items than this share of its fields."""
    DISTINCT_SHARE = 0.9
    """Grouped items, unlike tags, differ from each other."""
    GROUP_FIELDS = 2
    """How many more fields than its items a group may have."""


class Matching:
    """Thresholds for deciding that data holds what a page shows."""

    ROW_SHARE = 0.5
    COLUMN_SHARE = 0.5
    FIGURE_SHARE = 0.5
    """Of a column's values, the rest being words such as "Sold out"."""
    ROUNDING_PERCENT = 5
    ROWS_FOR_A_TEMPLATE = 3
    """With fewer rows, words around a value may be the same by chance."""
    KEY_LETTERS = 40
    """A page may cut long values short."""
    SAME_LIST_SHARE = 0.8
    """Of the shown rows that must be the data's first items, in order, for it to be taken unasked."""
    NEW_ROW_SHARE = 0.5
    """Of the rows of page 2 that must not be on page 1."""
    EARLIER_PAGE_SHARE = 0.5
    """With this share of a response's items shown before them, the response is not the first page."""


class Exclusion:
    """Thresholds for choosing the field that leaves a rejected row out."""

    RARE_SHARE = 0.5
    RARE_RANK = 2
    """A field that few rows have ranks as one with this many values."""
