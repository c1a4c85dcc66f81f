from datetime import date, datetime

import pytest
import sqlalchemy as sa

from pagepluck.core.export.databases.sql_columns import adapt_value


@pytest.mark.parametrize("day", [date(1815, 12, 23), date(1968, 2, 29), date(1970, 1, 1), date(2024, 7, 1)])
def test_a_day_of_any_year_gets_a_zone_and_keeps_its_time(day):
    moment = adapt_value(day, sa.DateTime(timezone=True))
    assert moment.utcoffset() is not None
    assert moment.replace(tzinfo=None) == datetime(day.year, day.month, day.day)
