from .batching import batched as batched, insert_rows as insert_rows
from .csv_files import clipboard_text as clipboard_text
from .databases.database_url import (
    DATABASE_KINDS as DATABASE_KINDS,
    DatabaseKind as DatabaseKind,
    format_database_address as format_database_address,
    parse_database_address as parse_database_address,
)
from .disk_lists import spool_rows as spool_rows
from .exporter import (
    check_and_store_password as check_and_store_password,
    check_output as check_output,
    save as save,
    save_pipeline as save_pipeline,
    translate_save_errors as translate_save_errors,
)
from .file_or_database import (
    Target as Target,
    is_database as is_database,
    is_workbook as is_workbook,
    path_of as path_of,
    public_name as public_name,
    scheme_of as scheme_of,
)
from .key_choice import (
    Stability as Stability,
    choose_key as choose_key,
    rate_stability as rate_stability,
    tells_apart as tells_apart,
)
from .labels_to_columns import spread_labels as spread_labels
from .parent_child_split import choose_parent_key as choose_parent_key
from .row_cache import RowCache as RowCache, SortFilter as SortFilter, fill_cache as fill_cache
from .row_filters import surely_fails as surely_fails
from .row_fingerprints import canonical_text as canonical_text, hash_cells as hash_cells
from .row_pipeline import (
    RowPipeline as RowPipeline,
    SaveProgress as SaveProgress,
    address_column as address_column,
    check_options as check_options,
)
from .table_types import (
    FailedPage as FailedPage,
    KnownRows as KnownRows,
    RowIdentity as RowIdentity,
    RowOrigin as RowOrigin,
    SaveResult as SaveResult,
    Table as Table,
    files_in as files_in,
    first_unread as first_unread,
    row_key as row_key,
)
from .xlsx.new_workbook import WorkbookDraft as WorkbookDraft
from .xlsx.sheet_layout import SheetContent as SheetContent
from .xlsx.sheet_writer import write_sheet as write_sheet
from .xlsx.writer import SHEET_ROWS as SHEET_ROWS
