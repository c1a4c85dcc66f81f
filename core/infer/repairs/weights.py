"""Holds the weights and thresholds of a repair. A signal's strength is an overlap from 0 to 1."""

# Do these values look like those?
CONTENT = {"same values": 3.0, "words": 1.0, "pattern": 2.0, "kind": 1.5, "length": 1.0}

# Is this field of the new rows that column of the old ones?
FIELD = CONTENT | {
    "label": 7.0,
    "text before": 1.0,
    "text after": 1.0,
    "tag": 0.6,
    "names": 1.5,
    "attributes": 1.0,
    "inside": 0.6,
    "above": 0.6,
    "place": 2.0,
    "route": 0.3,
}

# Is this one cell of that column? Its place is left out, since a neighbour slides into an empty one.
CELL = CONTENT | {"words": 2.5, "label": 5.0, "names": 1.0, "attributes": 1.0, "inside": 0.6}

# And taken as whole columns?
COLUMN = {"alike": 1.0, "in another share of the rows": -0.12, "only one is constant": -0.25}

# Is this node of the new page that single value of the old one?
SINGLE_VALUE = {
    "same values": 2.5,
    "words": 2.0,
    "pattern": 0.7,
    "kind": 0.7,
    "length": 0.4,
    "label": 5.0,
    "text before": 1.0,
    "text after": 0.7,
    "described as": 1.0,
    "words around": 1.0,
    "tag": 2.0,
    "names": 2.5,
    "attributes": 2.0,
    "inside": 1.0,
    "above": 1.2,
    "place": 1.0,
    "route": 0.6,
}

# On the page of another record, the old value is more likely a link to the old one.
SINGLE_VALUE_OF_ANOTHER_RECORD = SINGLE_VALUE | {"same values": 0.3, "words": 0.7, "described as": 0.3}

# At a glance, do these elements hold what the old rows held?
ROW = {
    "same values": 2.0,
    "words": 1.5,
    "pattern": 1.5,
    "kind": 1.0,
    "length": 1.0,
    "addresses": 1.5,
    "names": 1.0,
}

# Which of the lists that pass that glance is the old one?
LIST = {
    "columns found": 3.0,
    "alike at a glance": 1.5,
    "more like another list of the old page": -4.0,
    "as many rows": 0.6,
    "each row wraps a list": -2.5,
    "the old rule finds it": 0.2,
    "was elsewhere on the old page": -3.0,
}

ONE_SIDED = {"label": 0.25}
"""How much of its weight a signal keeps when only one side has it: designs add and drop labels."""

THRESHOLDS = {"content": 0.3, "field": 0.36, "single value": 0.36, "list": 1.5}
"""Below these, the answer is "not found"."""

MARGINS = {
    # How far behind the best match each may score and still count as equal to it.
    "the old selector": 0.02,
    "another single value": 0.05,
    "twin fields": 0.05,
}

WRONG_CELL = {"least similarity to another field": 0.7, "times that to its own column": 2.0}
"""When a cell plainly holds another field's value."""

WRAPPER_SIZE = 8
"""How many times the elements of an old row a new one must have to be taken for a wrapper of rows."""

TYPICAL_CELL = 0.9
"""The share of its column's median similarity at which a cell is plainly one of that column."""

SAMPLE_SIZES = {
    "corrections": 3,
    "lists tried": 4,
    "tables tried": 2,
    "single values tried": 4,
    "nodes fingerprinted": 5000,
    "rows for a list's fingerprint": 8,
    "rows for a field's fingerprint": 24,
    "rows checked against the old page": 50,
    "rows checked for a wrong cell": 100,
    "rows that show variety": 4,
    "values compared": 40,
    "elements of a row for its fields": 300,
    "elements of a row for its fingerprint": 60,
    "elements of the largest row": 100,
    "elements inside a value": 12,
    "texts of a row": 20,
    "neighbours": 4,
}
"""How much is looked at, which bounds the time on large pages."""
