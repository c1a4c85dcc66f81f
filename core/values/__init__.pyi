from .cell_types import (
    Amount as Amount,
    Cell as Cell,
    Cells as Cells,
    amount as amount,
    display_text as display_text,
    plain_text as plain_text,
    without_zone as without_zone,
)
from .convert import (
    CellReaders as CellReaders,
    Converter as Converter,
    Row as Row,
    convert_rows as convert_rows,
)
from .currencies import is_currency as is_currency
from .dates import DateParser as DateParser
from .number_syntax import first_number as first_number
from .number_words import count_word as count_word
from .relative_dates import (
    is_relative_date as is_relative_date,
    may_stand_for_date as may_stand_for_date,
    resolve_relative_date as resolve_relative_date,
    resolved_date as resolved_date,
)
from .type_detection import (
    TypeQuestion as TypeQuestion,
    guess_type as guess_type,
    question_for as question_for,
)
