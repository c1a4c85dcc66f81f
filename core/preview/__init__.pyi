from .address_sample import (
    SampleRow as SampleRow,
    Samples as Samples,
    choose_columns as choose_columns,
    complete_samples as complete_samples,
    page_type_of_columns as page_type_of_columns,
    recipe_for_addresses as recipe_for_addresses,
    sample_addresses as sample_addresses,
    sample_rows as sample_rows,
)
from .cleanup_preview import CleanupPreview as CleanupPreview, preview_cleanup as preview_cleanup
from .clicked_labels import learn_click as learn_click
from .column_findings import preview_findings as preview_findings
from .column_lookup import (
    ColumnMatch as ColumnMatch,
    column_holding as column_holding,
    distinct_link_columns as distinct_link_columns,
    has_new_link as has_new_link,
    link_columns as link_columns,
    row_source as row_source,
    sample_sibling_links as sample_sibling_links,
)
from .explanations.expression_help import (
    explain_expression as explain_expression,
    reference_examples as reference_examples,
)
from .killable_process import CallCancelled as CallCancelled, Sandbox as Sandbox
from .loaded_page import PageVisit as PageVisit, render_if_fuller as render_if_fuller
from .parent_rows import (
    offers_beside_parent_row as offers_beside_parent_row,
    select_parent_rows as select_parent_rows,
)
from .preview_table import (
    MOST_ROWS as MOST_ROWS,
    Preview as Preview,
    PreviewRow as PreviewRow,
    column_values as column_values,
    preview_level as preview_level,
    row_links as row_links,
)
from .recipe_draft import RecipeSnapshot as RecipeSnapshot
from .saved_rows import only_saved_rows as only_saved_rows
from .split_preview import (
    MOST_PIECES as MOST_PIECES,
    SplitPreview as SplitPreview,
    preview_split as preview_split,
)
