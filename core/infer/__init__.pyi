from .browser.page_survey import (
    PageSurvey as PageSurvey,
    render_unless_complete as render_unless_complete,
    survey_page as survey_page,
    survey_with as survey_with,
)
from .browser.paging_probe import PagingProbe as PagingProbe, probe_paging as probe_paging
from .browser.recording import Recording as Recording
from .browser.replay_plan import ReplayPlan as ReplayPlan, plan_replays as plan_replays
from .browser.row_clicks import (
    DetailPlan as DetailPlan,
    find_row_opener as find_row_opener,
    plan_row_click as plan_row_click,
)
from .browser.step_selectors import press_step as press_step, step_on as step_on
from .category_menus import (
    CategoryMenu as CategoryMenu,
    menus_at as menus_at,
    with_subcategories as with_subcategories,
)
from .clicks.context import (
    Click as Click,
    ClickResult as ClickResult,
    LearnContext as LearnContext,
    PickOptions as PickOptions,
    relearn as relearn,
    split_into_rows as split_into_rows,
)
from .clicks.interpret import interpret_click as interpret_click, warm_cache as warm_cache
from .clicks.plain_pick import pick as pick
from .data.api_discovery import DataOffer as DataOffer
from .details.one_thing import (
    PageSubject as PageSubject,
    fact_columns as fact_columns,
    page_subject as page_subject,
)
from .features.value_types import value_type as value_type
from .from_expression import column_from_expression as column_from_expression
from .learning import learn as learn
from .list_offers import (
    ListOffer as ListOffer,
    detail_offers as detail_offers,
    find_offers as find_offers,
    unasked_offers as unasked_offers,
)
from .lists.rows.totals_row import TotalsRow as TotalsRow, find_totals_row as find_totals_row
from .pagination.counters import counter_choices as counter_choices
from .pagination.next_page import find_next as find_next, learn_next as learn_next
from .pagination.second_page import (
    SecondPage as SecondPage,
    check_next as check_next,
    try_second_page as try_second_page,
)
from .picks import Pick as Pick
from .regex_table import GroupTable as GroupTable, group_table as group_table
from .regexes.column_preview import ColumnParts as ColumnParts, column_parts as column_parts
from .regexes.from_highlight import learn_part as learn_part
from .regexes.from_snippet import learn_snippet as learn_snippet
from .regexes.from_source import learn_source_regex as learn_source_regex
from .regexes.ready_patterns import (
    READY_PATTERNS as READY_PATTERNS,
    split_flags as split_flags,
    with_flags as with_flags,
)
from .repairs.paging import repair_paging as repair_paging, where_next as where_next
from .repairs.repair_level import repair as repair, repaired_columns as repaired_columns
from .selector_choices import SelectorChoice as SelectorChoice, list_selectors as list_selectors
from .stated_total import learn_total as learn_total
from .suggestions import suggest as suggest, table_at as table_at
from .table_files import suggest_file_tables as suggest_file_tables
