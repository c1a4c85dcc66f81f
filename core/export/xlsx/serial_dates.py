"""Serial dates: a spreadsheet holds a time as the days since its day zero."""

from datetime import date, datetime, timedelta

from pagepluck.core.values import without_zone

DAY_SECONDS = 86_400
FIRST_SERIAL = 61
"""1 March 1900. Excel counts a 29 February before it, and other programs do not."""
_DAY_ZERO = datetime(1899, 12, 30)


def to_serial(day: date) -> float:
    """Return a date's serial number, to the 15 digits that a spreadsheet keeps."""
    if isinstance(day, datetime):
        return float(f"{(without_zone(day) - _DAY_ZERO).total_seconds() / DAY_SECONDS:.15g}")
    return day.toordinal() - _DAY_ZERO.toordinal()


def from_serial(serial: float) -> datetime:
    """Return the time that a serial number stands for, to the second."""
    return _DAY_ZERO + timedelta(seconds=round(serial * DAY_SECONDS))
