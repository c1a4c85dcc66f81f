from .column_reader import (
    Row as Row,
    columns_and_link as columns_and_link,
    locate_column as locate_column,
    locate_joined as locate_joined,
    page_only_row as page_only_row,
    read_column as read_column,
    read_fact_or_label as read_fact_or_label,
    read_rows as read_rows,
)
from .element_roles import is_in_site_frame as is_in_site_frame, links_to_document as links_to_document
from .extractors.form_controls import is_tick_box as is_tick_box, yes_or_no as yes_or_no
from .extractors.json_xml_values import data_text as data_text, in_feed as in_feed
from .extractors.links import link_holder as link_holder
from .extractors.prices import (
    is_cents as is_cents,
    is_price as is_price,
    is_struck as is_struck,
    price_holder as price_holder,
    price_range as price_range,
    whole_price as whole_price,
)
from .extractors.registry import extract_value as extract_value
from .extractors.scripted_links import (
    calls_unknown_function as calls_unknown_function,
    find_function as find_function,
    link_functions as link_functions,
    scripted_address as scripted_address,
)
from .extractors.star_ratings import is_stated_on_page as is_stated_on_page, stars_around as stars_around
from .extractors.trend_arrows import with_its_arrow as with_its_arrow
from .facts.candidate_ranking import Source as Source
from .facts.contacts import contact_page_urls as contact_page_urls
from .facts.finder import fact_score as fact_score, find_fact as find_fact
from .facts.main_entity import main_entity_of as main_entity_of
from .facts.main_entity_labels import is_labelled_once as is_labelled_once, own_label_pairs as own_label_pairs
from .facts.prices import count_priced as count_priced
from .facts.text_regions import Region as Region
from .form_fields import (
    FormField as FormField,
    asks_password as asks_password,
    fields_of_form as fields_of_form,
    find_password_field as find_password_field,
    is_search_page as is_search_page,
    search_forms as search_forms,
)
from .form_submission import (
    controls_of as controls_of,
    default_button as default_button,
    form_of as form_of,
    is_empty_box as is_empty_box,
    kind_of as kind_of,
    search_button as search_button,
    submit as submit,
    submits as submits,
    typed_fields as typed_fields,
)
from .label_values import (
    LabelPair as LabelPair,
    label_key as label_key,
    label_pairs as label_pairs,
    read_pairs as read_pairs,
)
from .level_rows import extract_rows as extract_rows, find_rows as find_rows
from .links import labelled_links as labelled_links, link_request as link_request, page_links as page_links
from .menu_paths import (
    BETWEEN as BETWEEN,
    LISTS as LISTS,
    breadcrumb_around as breadcrumb_around,
    entries_above as entries_above,
    entry_over as entry_over,
    is_marked_current as is_marked_current,
    label_of as label_of,
    subcategory_links as subcategory_links,
)
from .paging_requests import next_request as next_request
from .preformatted_lines import Part as Part, TextTable as TextTable, split_lines as split_lines
from .reachable_nodes import reachable_selector as reachable_selector
from .record_finder import (
    GridColumn as GridColumn,
    GridRow as GridRow,
    Record as Record,
    RegexMatch as RegexMatch,
    SiblingRun as SiblingRun,
    TextLine as TextLine,
    WholePage as WholePage,
    find_records as find_records,
    grid_rows as grid_rows,
)
from .request_parameters import (
    Upload as Upload,
    encode_fields as encode_fields,
    encode_multipart as encode_multipart,
    escape_for_body as escape_for_body,
    parameters_of as parameters_of,
)
from .result_count import stated_total as stated_total, total_in as total_in
from .row_links import row_requests as row_requests
from .selector_test import (
    Language as Language,
    SelectorMatch as SelectorMatch,
    SelectorResult as SelectorResult,
    css_to_xpath as css_to_xpath,
    try_expression as try_expression,
)
from .table_alignment import (
    AlignedRow as AlignedRow,
    align_rows as align_rows,
    cells_of as cells_of,
    headers_over as headers_over,
    is_aria_row as is_aria_row,
    marked_header_rows as marked_header_rows,
    names_over_cells as names_over_cells,
    split_cell_step as split_cell_step,
)
from .table_grid import grid_of as grid_of
from .tree_pruning import TreeBuilder as TreeBuilder
from .unsafe_links import (
    SIGN_OUT_WORDS as SIGN_OUT_WORDS,
    is_unsafe_address as is_unsafe_address,
    is_unsafe_link as is_unsafe_link,
    suspect_addresses as suspect_addresses,
)
