from .browser_steps import Action as Action, Step as Step
from .chosen_categories import (
    category_test as category_test,
    find_chosen_categories as find_chosen_categories,
)
from .columns import (
    Cleanup as Cleanup,
    Column as Column,
    ColumnType as ColumnType,
    Default as Default,
    FirstNumber as FirstNumber,
    Replace as Replace,
    Split as Split,
    Take as Take,
    Trim as Trim,
    is_same_in_every_row as is_same_in_every_row,
)
from .edits import (
    dropped_columns as dropped_columns,
    for_trial as for_trial,
    is_unused as is_unused,
    with_column as with_column,
    with_column_moved as with_column_moved,
    with_followed_link as with_followed_link,
    with_menu_above as with_menu_above,
    with_replacement as with_replacement,
    with_row_key as with_row_key,
    with_split_column as with_split_column,
    with_start as with_start,
    with_start_including as with_start_including,
    with_table as with_table,
)
from .fact_columns import fact_column as fact_column, fact_headings as fact_headings
from .fact_names import (
    CONTACT_FACTS as CONTACT_FACTS,
    OTHER_LABELS as OTHER_LABELS,
    FactName as FactName,
    SiteSelector as SiteSelector,
)
from .frozen_struct import FrozenStruct as FrozenStruct
from .input_table import InputTable as InputTable
from .levels import (
    CLICKED_ROW as CLICKED_ROW,
    Level as Level,
    link_column as link_column,
    needs_browser as needs_browser,
    pages_in_browser as pages_in_browser,
    signs_in as signs_in,
)
from .local_paths import (
    HTML_SUFFIXES as HTML_SUFFIXES,
    expand_home as expand_home,
    file_url_path as file_url_path,
)
from .output_settings import (
    SHEET_NAME as SHEET_NAME,
    Extra as Extra,
    Filter as Filter,
    FilterTest as FilterTest,
    Output as Output,
)
from .paging_rules import (
    ClickPaging as ClickPaging,
    CounterPaging as CounterPaging,
    CursorPaging as CursorPaging,
    FormPaging as FormPaging,
    LinkPaging as LinkPaging,
    Paging as Paging,
    PagingKind as PagingKind,
    ScrollPaging as ScrollPaging,
    paging_kind as paging_kind,
)
from .recipe import Recipe as Recipe
from .requests import (
    FORM as FORM,
    KEYWORD as KEYWORD,
    Fetch as Fetch,
    Keyword as Keyword,
    Login as Login,
    Pair as Pair,
    Request as Request,
    Search as Search,
    Send as Send,
    inputs_of as inputs_of,
    inputs_wanted as inputs_wanted,
    keyword_of as keyword_of,
    with_inputs as with_inputs,
)
from .row_rules import (
    LineRows as LineRows,
    RegexRows as RegexRows,
    RowRule as RowRule,
    SiblingRows as SiblingRows,
    TableRows as TableRows,
)
from .search_inputs import (
    input_headings as input_headings,
    input_names as input_names,
    with_input_columns as with_input_columns,
)
from .start_addresses import (
    complete_address as complete_address,
    count_starts as count_starts,
    expand_starts as expand_starts,
    first_url as first_url,
    to_url as to_url,
)
from .toml_file import read_recipe as read_recipe, write_new_recipe as write_new_recipe
from .validation import check_column as check_column
from .watch_settings import Watch as Watch
from .whole_site_settings import WholeSite as WholeSite
