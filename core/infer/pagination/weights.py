"""Holds the weights of the signals for a next-page control, and the other tuned numbers of paging."""

WEIGHTS = {
    # What it says
    "rel is next": 3.0,
    "says next": 3.2,
    "says older": 3.0,
    "says load more": 4.0,
    "says more of something": 1.6,
    "has next among other words": 1.0,
    "hint says next": 3.0,
    "named next": 2.0,
    "named right": 1.0,
    "arrow": 1.8,
    "double arrow": 1.2,
    "is the next number": 1.2,
    "in a run of numbers": 1.0,
    # Where it is
    "in a named pager": 1.2,
    "beside page numbers": 1.0,
    # Where it leads
    "to the next number": 2.5,
    "to the next page of this list": 3.0,
    "to the second page of a list": 1.5,
    "address counts up": 1.2,
    "further in this list": 1.5,
    "skips pages": -3.0,
    "back in this list": -9.0,
    "to another site": -4.0,
    "needs a script": -1.0,
    # What speaks against it
    "says previous": -5.0,
    "says first or last": -4.0,
    "next of another thing": -3.5,
    "in a slider or calendar": -4.0,
    "one pager of many": -3.0,
    "one of many alike": -4.0,
    "in a menu": -2.0,
    "in the head": -0.4,
    "the page links back but not on": -4.0,
    "hidden": -0.5,
}
MIN_SCORE = 3.0
MIN_SCORE_TO_TRY = 0.5
"""For a button beside the list, which is pressed in a hidden browser before it is believed."""


class Limits:
    """How much of a page counts as one control or one pager."""

    CONTROL_TEXT = 60
    CONTROL_PARTS = 6
    """The elements of a control whose names and hints are read."""
    LEVELS_OF_SURROUNDINGS = 4
    LEVELS_TO_A_NAMED_PAGER = 3
    LEVELS_TO_THE_PAGER = 4
    MENU_LINKS = 5
    """A `nav` or `header` with so many links is a menu."""
    MANY_PAGERS = 3
    """With so many, they belong to rows, as in a list of forum threads."""
    PAGER_TEXTS = 3000
    OTHER_TEXTS = 14
    """Texts in a pager that are not page numbers."""
    NUMBER_CHILDREN = 4
    """A link with so many children is no page number."""
    NUMBERS_COMPARED = 30
    BLOCK_SIZES = (5, 10)
    """Of pagers that show pages in blocks, such as 11 to 20."""
    YEARS = range(1900, 2100)
    """A range that starts here is of an archive's years, and not of rows."""
    LINKS_AFTER_THE_NUMBERS = 4
    TEXTS_TO_THE_LIST = 8
    """Between a list and a button that is in no pager, such as "Showing 20 of 230"."""
    BUTTONS_TRIED = 3
    SCOPES = 5
    """The named ancestors from which a control's XPath may start."""
