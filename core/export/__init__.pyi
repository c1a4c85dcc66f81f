from .append import known_rows as known_rows
from .csv_files import clipboard_text as clipboard_text
from .databases.address import (
    DATABASE_KINDS as DATABASE_KINDS,
    DatabaseKind as DatabaseKind,
    format_database_address as format_database_address,
    parse_database_address as parse_database_address,
)
from .exporter import (
    check_and_store_password as check_and_store_password,
    check_output as check_output,
    is_appending as is_appending,
    save as save,
)
from .metadata import MetadataStore as MetadataStore
from .pipeline import (
    RowPipeline as RowPipeline,
    batched as batched,
    check_options as check_options,
    extra_columns as extra_columns,
)
from .row_cache import RowCache as RowCache, SortFilter as SortFilter, fill_cache as fill_cache
from .table import (
    FailedPage as FailedPage,
    KnownRows as KnownRows,
    RowOrigin as RowOrigin,
    SaveResult as SaveResult,
    Table as Table,
    files_in as files_in,
    row_key as row_key,
)
from .targets import (
    Target as Target,
    is_database as is_database,
    is_workbook as is_workbook,
    path_of as path_of,
    public_name as public_name,
    scheme_of as scheme_of,
)
from .xlsx.book import WorkbookDraft as WorkbookDraft
from .xlsx.sheet_writer import SheetWriter as SheetWriter
from .xlsx.writer import SHEET_ROWS as SHEET_ROWS
