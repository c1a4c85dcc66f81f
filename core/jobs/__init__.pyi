from .change_types import LISTED as LISTED, Change as Change, RowChanges as RowChanges
from .commit_and_undo import (
    can_undo as can_undo,
    count_present_rows as count_present_rows,
    open_revision as open_revision,
    undo_refresh as undo_refresh,
)
from .job_files import (
    is_in_job_folder as is_in_job_folder,
    job_folder as job_folder,
    newer_job_error as newer_job_error,
    translate_history_errors as translate_history_errors,
    writing_to_job as writing_to_job,
)
from .job_list import (
    Job as Job,
    find_job as find_job,
    list_jobs as list_jobs,
    remove_job as remove_job,
    save_job as save_job,
)
from .job_output import (
    JobOutput as JobOutput,
    has_user_edits as has_user_edits,
    lists_changes as lists_changes,
    save_job_rows as save_job_rows,
)
from .job_settings import (
    check_watch as check_watch,
    find_name_place as find_name_place,
    key_choices as key_choices,
    number_choices as number_choices,
    offered_keys as offered_keys,
    propose_key as propose_key,
    propose_number as propose_number,
)
from .key_in_use import read_key_in_use as read_key_in_use
from .key_mismatch_check import KeyMismatch as KeyMismatch
from .known_rows import find_known_rows as find_known_rows
from .row_history import JobHistory as JobHistory
