from .crawl import run as run
from .document import Page as Page
from .errors import PluckError as PluckError
from .infer import (
    Pick as Pick,
    find_next as find_next,
    learn as learn,
    learn_next as learn_next,
    repair as repair,
    suggest as suggest,
)
from .recipe import (
    ClickPaging as ClickPaging,
    Column as Column,
    CounterPaging as CounterPaging,
    CursorPaging as CursorPaging,
    Default as Default,
    Fetch as Fetch,
    Filter as Filter,
    FirstNumber as FirstNumber,
    FormPaging as FormPaging,
    Level as Level,
    Login as Login,
    Output as Output,
    Pair as Pair,
    Recipe as Recipe,
    RegexRows as RegexRows,
    Replace as Replace,
    ScrollPaging as ScrollPaging,
    Search as Search,
    Send as Send,
    SiblingRows as SiblingRows,
    Split as Split,
    Step as Step,
    TableRows as TableRows,
    Trim as Trim,
    Watch as Watch,
    WholeSite as WholeSite,
)
