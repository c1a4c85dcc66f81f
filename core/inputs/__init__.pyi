from .address_lists import (
    AddressTable as AddressTable,
    NoAddresses as NoAddresses,
    is_list_file as is_list_file,
    iter_addresses as iter_addresses,
    page_address_table as page_address_table,
    parse_address_table as parse_address_table,
    read_address_table as read_address_table,
)
from .curl_parser import read_curl as read_curl
from .initial_requests import (
    check_starts as check_starts,
    start_requests as start_requests,
    start_urls as start_urls,
)
from .input_tables import (
    UserTable as UserTable,
    is_start as is_start,
    with_address_table as with_address_table,
    with_input_table as with_input_table,
    with_search_table as with_search_table,
)
from .preview_client import (
    OpenedPage as OpenedPage,
    PreviewClient as PreviewClient,
    load_login_fields as load_login_fields,
    may_change_site as may_change_site,
    next_search as next_search,
    open_page as open_page,
    prepare_fetching as prepare_fetching,
    save_address as save_address,
)
from .recipe_approval import (
    approve as approve,
    describe_actions as describe_actions,
    needs_approval as needs_approval,
    save_edited as save_edited,
)
from .search_fields import (
    Every as Every,
    FieldSource as FieldSource,
    SearchPlace as SearchPlace,
    guess_field_sources as guess_field_sources,
    names_of as names_of,
)
from .search_setup import (
    load_search_places as load_search_places,
    no_search_form_error as no_search_form_error,
    search_lines as search_lines,
    with_searches as with_searches,
)
from .search_tables import (
    has_headings as has_headings,
    keywords_in as keywords_in,
    parse_pasted_table as parse_pasted_table,
    read_search_table as read_search_table,
    read_searches as read_searches,
)
from .sitemaps import StartFailure as StartFailure, is_sitemap as is_sitemap
from .start_address_spool import StartList as StartList, decompress_starts as decompress_starts
from .start_setup import (
    TypedStarts as TypedStarts,
    parse_starts as parse_starts,
    read_start_file as read_start_file,
    with_typed_starts as with_typed_starts,
)
