from .display_copy import display_html as display_html
from .element_text import (
    BLOCKS as BLOCKS,
    COLONS as COLONS,
    is_omitted_from_text as is_omitted_from_text,
    markup_text as markup_text,
    selected_options as selected_options,
    tidy as tidy,
    utf16_length as utf16_length,
    visible_text as visible_text,
)
from .embedded_json import (
    embedded_json_of as embedded_json_of,
    holder_of as holder_of,
    locate_embedded_json as locate_embedded_json,
    split_json_call as split_json_call,
)
from .encoding_previews import (
    EncodingPreview as EncodingPreview,
    find_garbled_values as find_garbled_values,
    preview_encodings as preview_encodings,
    standard_name as standard_name,
)
from .format_detection import is_workbook as is_workbook
from .html_parser import html_tree as html_tree, parse_html as parse_html, pruned_tree as pruned_tree
from .huge_page_trimming import shorten_lists as shorten_lists
from .json_parser import fix_surrogates as fix_surrogates, unescape_script as unescape_script
from .json_tree import as_json as as_json
from .json_xml_nodes import is_data as is_data, is_json as is_json, key_of as key_of, name_of as name_of
from .mojibake_pages import page_looks_garbled as page_looks_garbled
from .mojibake_values import GARBLED_ADVICE as GARBLED_ADVICE, looks_garbled as looks_garbled
from .nodes import (
    Element as Element,
    Leaf as Leaf,
    Node as Node,
    as_node as as_node,
    children_of as children_of,
    element_of as element_of,
    find_neighbour as find_neighbour,
    is_element as is_element,
    parent_of as parent_of,
)
from .page import ASSET_FOLDER_SUFFIXES as ASSET_FOLDER_SUFFIXES, Page as Page
from .page_cache import cache_per_page as cache_per_page, get_or_compute as get_or_compute
from .partial_parse import parse_prefix as parse_prefix
from .pretty_source import corresponding_node as corresponding_node, pretty_print_page as pretty_print_page
from .source_positions import Positions as Positions, positions_of as positions_of
from .spreadsheet_header_detection import (
    DateCell as DateCell,
    LinkCell as LinkCell,
    NumberCell as NumberCell,
    drop_blanks as drop_blanks,
    first_table_row as first_table_row,
    heading_key as heading_key,
    is_data_row as is_data_row,
    is_figure as is_figure,
)
from .spreadsheet_tree import HEADING as HEADING, LAYOUT as LAYOUT
from .styles.cascade import is_among_digits as is_among_digits
from .styles.page_sheets import (
    NO_SHEETS as NO_SHEETS,
    SheetTexts as SheetTexts,
    expand_imports as expand_imports,
    linked_addresses as linked_addresses,
    written_base as written_base,
)
from .tag_spans import Span as Span
from .timed_regex import (
    RegexBudget as RegexBudget,
    compile_regex as compile_regex,
    match_value as match_value,
)
from .traversal import (
    chain as chain,
    closest as closest,
    content_of as content_of,
    group_by_parent as group_by_parent,
    holder as holder,
    own_texts as own_texts,
    parent_or_root as parent_or_root,
    self_and_ancestors as self_and_ancestors,
    siblings_of as siblings_of,
)
from .urls import (
    WEB as WEB,
    clean_url as clean_url,
    encode_value as encode_value,
    form_encoding as form_encoding,
    is_related_site as is_related_site,
    join_url as join_url,
    origin_of as origin_of,
    route_of as route_of,
    site_of as site_of,
)
from .visibility import (
    appearance_of as appearance_of,
    cascade_for as cascade_for,
    is_hidden as is_hidden,
    is_hidden_by_markup as is_hidden_by_markup,
    is_shown as is_shown,
    lacks_sheets as lacks_sheets,
)
from .workbook_reader import WorkbookTooLarge as WorkbookTooLarge, read_sheets as read_sheets
from .xpath import (
    check_xpath as check_xpath,
    evaluate as evaluate,
    find_separators as find_separators,
    literal as literal,
    split_at as split_at,
    split_with_separators as split_with_separators,
)
