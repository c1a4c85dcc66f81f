"""The number of results that a page says there are."""

import re

from pagepluck.core.document import Page
from pagepluck.core.extract.column_reader import read_column
from pagepluck.core.extract.record_finder import WholePage
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, inputs_of

_NUMBER = r"(?<!\d)(?:\d{1,3}(?:,\d\d)*(?:[,.'’ \xa0\u202f]\d{3})+(?!\d)|\d{1,12})"
_OTHER_NUMBERS = (
    r"[\"“„«].*?[\"”“»]",  # what was searched for
    r"\d+[-/]\d\d?[-/]\d+|\d\d?\.\d\d?\.\d{2}(?:\d\d)?(?!\d)|\d+:\d\d",  # a date or a time
    r"每[页頁]\s*\d+",
    r"[\d.,]+\s*(?:m?s|sec\w*|miles?|km|pages?|per page|seiten|[页頁秒]|条/页)(?![a-z])",
    r"(?:page|seite|p[aá]gina)\s*\d+(?:\s*(?:of|von|de|di|sur|/)\s*[\d,.]+)?",
    rf"{_NUMBER}\s*(?:[-–—~]|to|bis|à|a)\s*{_NUMBER}",  # the rows that this page shows
)


def stated_total(page: Page, xpath: str) -> int | None:
    """The number of results that the page states at an XPath."""
    text = read_column(page, [WholePage(page.root)], Column(tr("the stated total"), xpath))[0]
    return total_in(text or "", inputs_of(page.keyword))


def total_in(text: str, inputs: tuple[str, ...] = ()) -> int | None:
    """The total in a text: 4312 in "Showing 1–20 of 4,312 results for 90210"."""
    bare = re.sub("|".join(_OTHER_NUMBERS), " ; ", text, flags=re.IGNORECASE)
    for typed in filter(None, inputs):
        # The last one only: "12 results for 12".
        if found := list(re.finditer(rf"(?<![\w,.]){re.escape(typed)}(?![,.]?\w)", bare, re.IGNORECASE)):
            without = f"{bare[: found[-1].start()]} ; {bare[found[-1].end() :]}"
            is_the_count = typed.isdecimal() and not re.search(r"\d|[^\W\d]{2}.* ; \W*$", without)
            bare = bare if is_the_count else without
    numbers = re.findall(_NUMBER, bare)
    no_years = [number for number in numbers if not re.fullmatch(r"(?:19|20)\d\d", number)]
    return max((int(re.sub(r"\D", "", number)) for number in no_years or numbers), default=None)
