"""Holds the weight of every signal of list inference. A signal's strength is mostly from 0 to 1.

tests/benchmarks/fit_weights.py writes these tables. To change a weight or add a signal, edit
starting_weights.json beside it, and fit again.
"""

from collections.abc import Mapping

# Is this element one more record like the clicked one? Above 0 means yes.
SIMILAR_ROW = {
    "any element": -3.5,
    "built alike": 5.1,
    "same class": 1.7,
    "other class": -1.6,
    "other class, little else to go by": -2.5,
    "another field of a larger record": -5.0,
    "other tag": -1.5,
    "sibling": 1.1,
    "other surroundings": -3.1,
    "other surroundings, little else to go by": -3.0,
    "the same card in another section": 1.5,
    "leads the list, with its fields": 2.0,
    "in a menu, sidebar or footer": -5.0,
    "in a table with other headers": -5.0,
    "in a table with the same headers": 3.0,
    "other number of cells": -2.9,
    "plain, elsewhere, and links elsewhere": -3.5,
    "a bare value of another shape": -4.5,
    "a template for scripts": -5.0,
    "in a second copy of the list": -8.0,
    "the other half of each record": -6.0,
    "an opening or closing paragraph": -4.5,
    "only one has the page's heading": -3.0,
    "hidden": -3.0,
    "has the clicked value": 1.1,
    "lacks the clicked value": -1.1,
    "very different size": -1.6,
    "much simpler": -2.0,
    "empty": -7.0,
    "advert": -8.0,
    "lacks what nearly all rows have": -4.0,
    "lacks a class that nearly all rows have": -1.5,
    "lacks the usual kind of link": -0.9,
    "alone, away from the other rows": -1.5,
    "in a list or table of the same class": 1.5,
    "wraps a record, or is a part of one": -8.0,
    "header or total": -9.0,
}

# Which of the repeating things around the clicks is a row?
ROW_CHOICE = {
    "doublings of rows": 1.8,
    "doublings of content": 1.6,
    "doublings of kinds of value": 0.9,
    "likeness": 2.0,
    "holds a list of its own": -8.0,
    "fields of one record": -4.8,
    "columns from outside": -1.2,
    "first column from outside": -0.8,
    "columns that would be the same": -8.0,
    "made of siblings that have a parent to themselves": -3.0,
    "kinds of row": -1.0,
    "named as a record": 0.2,
    "rows without the clicked values": -4.0,
    "rows without the first clicked value": -2.0,
    "rows with the first clicked value twice": -3.1,
    "rows with it twice, and rows without": -3.0,
}

# Is this node the same field of its record as the clicked node is of its own?
SAME_FIELD = {
    "any node": -1.6,
    "same tag": 1.1,
    "only one holds blocks": -1.2,
    "same class": 2.3,
    "other class": -2.1,
    "only one has a class": -0.8,
    "same tags above": 0.8,
    "same position": 0.7,
    "same classes above": 1.3,
    "other classes above": -1.6,
    "same table column": 3.0,
    "other table column": -4.0,
    "same label or unit": 2.5,
    "other label": -9.0,
    "other unit": -6.0,
    "same shape": 0.8,
    "number against words": -1.2,
    "both prices": 4.4,
    "both headings": 1.5,
    "same kind of address": 0.8,
    "only one is crossed out": -12.0,
}

# With no click: which list did the user come for?
MAIN_LIST = {
    "doublings of content": 1.4,
    "doublings of rows": 0.8,
    "doublings of kinds of value": 1.2,
    "likeness": 2.1,
    "distinct rows": 1.9,
    "has headings": 0.7,
    "has links": 1.0,
    "has prices or dates": 1.1,
    "table with headers": 2.1,
    "in the main part": 0.8,
    "in a menu, sidebar or footer": -3.5,
    "in the site's header or footer": -2.0,
    "before the page's heading": -1.5,
    "hidden": -4.0,
    "only short links": -2.5,
    "form controls": -5.0,
    "running text": -2.5,
    "every row is a question": -2.5,
    "only heads a record": -2.0,
    "rows are sections with lists of their own": -3.0,
    "only two rows": -2.0,
}


def weigh(weights: Mapping[str, float], signals: Mapping[str, float]) -> float:
    return sum([weights[name] * strength for name, strength in signals.items() if strength])
