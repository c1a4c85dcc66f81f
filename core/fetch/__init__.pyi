from .block_detection import (
    empty_page_error as empty_page_error,
    has_password_field as has_password_field,
    is_empty_shell as is_empty_shell,
    is_login_redirect as is_login_redirect,
    no_rows_error as no_rows_error,
    search_form_error as search_form_error,
)
from .browser.browser_request import prepare_browsing as prepare_browsing
from .browser.downloader import (
    BrowserDownloader as BrowserDownloader,
    own_renderer as own_renderer,
    response_for as response_for,
)
from .browser.local_storage import keep_storage as keep_storage
from .browser.missing_script_values import (
    browser_may_help as browser_may_help,
    filled_columns as filled_columns,
)
from .browser.needs_js import (
    find_banners as find_banners,
    lacks_content as lacks_content,
    may_need_browser as may_need_browser,
    render_if_needed as render_if_needed,
)
from .browser.protocol import (
    BrowserCommand as BrowserCommand,
    BrowserReply as BrowserReply,
    BrowserSetup as BrowserSetup,
    Call as Call,
    Leave as Leave,
    Load as Load,
    LoadFailure as LoadFailure,
    LoadFault as LoadFault,
    ScopedHeaders as ScopedHeaders,
)
from .browser.row_batches import (
    Rendered as Rendered,
    SkippedPages as SkippedPages,
    read_as_it_is as read_as_it_is,
)
from .browser.snapshot import Frame as Frame, Snapshot as Snapshot
from .browser.tab import Tab as Tab
from .browser.xhr import XhrResponse as XhrResponse
from .contact_pages import ContactPages as ContactPages, contact_facts as contact_facts
from .download_names import file_name as file_name, name_after_page as name_after_page
from .downloads import download as download, save_as as save_as
from .fetcher import Fetcher as Fetcher
from .http.certificates import (
    BadCertificate as BadCertificate,
    certificate_warning as certificate_warning,
    trust_certificate as trust_certificate,
    trusted_certificates as trusted_certificates,
)
from .http.cookies import CookieJar as CookieJar, browsing_jar as browsing_jar
from .http.downloader import MOST_REDIRECTS as MOST_REDIRECTS, import_transport as import_transport
from .http.headers import PRODUCT as PRODUCT, USER_AGENT as USER_AGENT
from .http.set_cookie import Cookie as Cookie
from .http.tls import shared_context as shared_context
from .linked_scripts import LinkedScripts as LinkedScripts
from .linked_sheets import FetchSheets as FetchSheets, LinkedSheets as LinkedSheets
from .login_form import extra_login_fields as extra_login_fields
from .middleware.robots import RobotsRules as RobotsRules
from .preview_fetcher import preview_fetcher_for as preview_fetcher_for
from .request_editor.credentials import (
    forget_session as forget_session,
    remember_session as remember_session,
    save_basic_auth as save_basic_auth,
    save_login as save_login,
    save_login_password as save_login_password,
    save_proxy as save_proxy,
)
from .request_editor.recipe_conversion import (
    apply_draft as apply_draft,
    draft_of as draft_of,
    script_draft as script_draft,
)
from .request_editor.request_draft import (
    RequestDraft as RequestDraft,
    header_entries as header_entries,
    header_entry as header_entry,
    parse_pasted_fields as parse_pasted_fields,
    parse_pasted_headers as parse_pasted_headers,
    with_body as with_body,
)
from .response import (
    CHUNK as CHUNK,
    Response as Response,
    read_body as read_body,
    read_file_body as read_file_body,
)
from .run_fetcher import RunFetcher as RunFetcher
from .search_form import (
    dropdown_options as dropdown_options,
    find_form as find_form,
    holds_search as holds_search,
    is_no_results_row as is_no_results_row,
)
