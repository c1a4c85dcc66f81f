"""Reading a column's numbers. What a point or a comma means is decided by the whole column."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache

from pagepluck.core.recipe import Column
from pagepluck.core.values.cells import amount
from pagepluck.core.values.number_syntax import LONGEST, Figure, find_figure

_OTHER = {".": ",", ",": "."}
# Each starts with its sign, which lets the search skip quickly through a long column.
_AS_DECIMAL = {
    sign: re.compile(
        rf"\{sign}(?<=\d.)(?<!\{sign}\d.)(?<!\{sign}\d\d.)(?:(?:\d\d?|\d{{4,}})(?![.,]?\d)"  # 1.5
        rf"|(?:(?<=\b0.)|(?<=\d{{4}}.)|(?<=\d[{other} '\xa0\u202f]\d{{3}}.))\d{{3}}(?![.,]?\d))"  # 0.125
    )
    for sign, other in _OTHER.items()
}
_AS_THOUSANDS = {sign: re.compile(rf"\{sign}(?<=\d.)\d{{3}}\{sign}\d{{3}}") for sign in _OTHER}
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])(?:\d{3}\1)*|([.,])(?:\d\d\2)+)\d{3}")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_BRACKETED_COUNT = re.compile(r"\(\d{1,3}(?:[., ]?\d{3})*\)")
# Most cells look like this, and need none of the search in `find_figure`.
_SIMPLE = re.compile(r"([$£€¥]?)((?:0|[1-9][0-9]{0,17})(?:\.[0-9][0-9]?)?)")
_EXACT = Context(prec=LONGEST)
_DIGIT = re.compile("[0-9]")
_TO_ONES = bytes.maketrans(b"23456789", b"11111111")


class NumberParser:
    """Show it the whole column with `survey`, then `read` each cell."""

    def __init__(self, column: Column) -> None:
        self._pinned = column.decimal
        self._votes: Counter[str] = Counter()
        self._only_counts = True

    def survey(self, texts: Sequence[str]) -> None:
        self._only_counts = self._only_counts and all(map(_BRACKETED_COUNT.fullmatch, texts))
        if self._pinned is None:
            joined = "\n".join(texts)
            for sign, other in _OTHER.items():
                self._votes[sign] += len(_AS_DECIMAL[sign].findall(joined))
                self._votes[other] += len(_AS_THOUSANDS[sign].findall(joined))

    @property
    def decimal(self) -> str | None:
        """The decimal sign that the column is known to use."""
        points, commas = self._votes["."], self._votes[","]
        return self._pinned or ("." if points > commas else "," if commas > points else None)

    def read(self, text: str) -> Decimal | str:
        if self._pinned != "," and (simple := _SIMPLE.fullmatch(text)):
            return amount(simple[2], simple[1], "") if simple[1] else Decimal(text)
        figure = _figure(text)
        digits = figure and self._with_point(figure)
        if not figure or not digits:
            return text
        # A column in which every cell is like "(12)" holds counts, not debts.
        negative = figure.negative or (figure.bracketed and not self._only_counts)
        number = Decimal(f"-{digits}" if negative else digits)
        if figure.power or "e" in digits.lower():
            number = Decimal(f"{number.scaleb(figure.power, _EXACT):f}")
        return amount(number, figure.before, figure.after) if figure.before or figure.after else number

    def _with_point(self, figure: Figure) -> str | None:
        """The digits as Python reads them; None if the separators make no number."""
        digits = figure.digits
        last = max(digits.rfind("."), digits.rfind(","))
        if last < 0:
            return digits
        sign, whole = digits[last], digits[:last]
        if _EITHER.fullmatch(digits):
            is_decimal = sign == self.decimal if self.decimal else figure.after == "%"
        else:
            is_decimal = not _GROUPED.fullmatch(digits)
        if self._pinned and is_decimal != (sign == self._pinned):
            return None
        if not is_decimal:
            return digits.replace(sign, "")
        if whole and not whole.isdecimal() and (sign in whole or not _GROUPED.fullmatch(whole)):
            return None
        return f"{whole.replace(_OTHER[sign], '')}.{digits[last + 1 :]}"


def _figure(text: str) -> Figure | None:
    """A column's cells have few shapes, such as "1.101,10 €", so each shape is searched only once."""
    if len(text) > LONGEST or not (
        shaped := _shaped(text.encode(errors="surrogatepass").translate(_TO_ONES))
    ):
        return find_figure(text)
    figure, template = shaped
    return Figure(template.format(*_DIGIT.findall(text)), *figure[1:])


@lru_cache(4096)
def _shaped(encoded: bytes) -> tuple[Figure, str] | None:
    """The figure and a template for its digits, if it has all the digits that there are."""
    shape = encoded.decode(errors="surrogatepass")
    figure, numerals = find_figure(shape), [sign for sign in shape if sign.isnumeric()]
    if figure is None or not numerals or _DIGIT.findall(figure.digits) != numerals:
        return None
    return figure, _DIGIT.sub("{}", figure.digits)


def unclear_sign(figure: Figure) -> str | None:
    """The separator in a number such as 1.234, which has two readings."""
    match = _EITHER.fullmatch(figure.digits)
    return match[1] if match else None
