from .browser.actions_to_steps import Recording as Recording
from .browser.clicked_row_details import (
    DetailPlan as DetailPlan,
    find_row_opener as find_row_opener,
    plan_row_click as plan_row_click,
)
from .browser.paging_probe import PagingProbe as PagingProbe, probe_paging as probe_paging
from .browser.replay_plan import ReplayPlan as ReplayPlan, plan_replays as plan_replays
from .browser.scripted_page_suggestions import (
    PageSurvey as PageSurvey,
    render_unless_complete as render_unless_complete,
    survey_page as survey_page,
    survey_with as survey_with,
)
from .browser.step_selectors import press_step as press_step, step_on as step_on
from .category_choice import (
    Category as Category,
    CategoryTree as CategoryTree,
    find_categories as find_categories,
    with_categories as with_categories,
)
from .category_menus import (
    CategoryMenu as CategoryMenu,
    menus_at as menus_at,
    with_subcategories as with_subcategories,
)
from .clicks.default_pick import pick as pick
from .clicks.interpret import interpret_click as interpret_click, warm_cache as warm_cache
from .clicks.learn_context import (
    Click as Click,
    ClickResult as ClickResult,
    LearnContext as LearnContext,
    PickOptions as PickOptions,
    relearn as relearn,
    split_into_rows as split_into_rows,
)
from .clicks.menu_detection import is_in_menu as is_in_menu
from .data.api_discovery import DataOffer as DataOffer
from .details.single_item_suggestion import (
    PageType as PageType,
    detect_page_type as detect_page_type,
    fact_columns as fact_columns,
)
from .features.value_types import value_type as value_type
from .learn_recipe import learn as learn
from .lists.rows.totals_row import TotalsRow as TotalsRow, find_totals_row as find_totals_row
from .pagination.next_page import find_next as find_next, learn_next as learn_next
from .pagination.page_parameters import counter_choices as counter_choices
from .pagination.second_page_check import (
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
from .repairs.repair_level import repair as repair, repaired_columns as repaired_columns
from .repairs.repair_paging import repair_paging as repair_paging, where_next as where_next
from .selector_choices import SelectorChoice as SelectorChoice, list_selectors as list_selectors
from .spreadsheet_recipes import suggest_file_tables as suggest_file_tables
from .stated_total import learn_total as learn_total
from .suggestion_previews import (
    ListOffer as ListOffer,
    detail_offers as detail_offers,
    find_offers as find_offers,
    unasked_offers as unasked_offers,
)
from .table_suggestions import suggest as suggest, table_at as table_at
from .typed_expression import column_from_expression as column_from_expression
