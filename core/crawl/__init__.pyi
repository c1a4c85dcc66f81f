from .column_findings import Finding as Finding, check_columns as check_columns
from .engine.pause_policy import PauseMode as PauseMode
from .executors.worker_start import spare_worker as spare_worker
from .gc_settings import tune_process as tune_process
from .inspection.stated_list_length import find_stated_size as find_stated_size
from .inspection.untaken_values import find_left_out as find_left_out
from .left_out_findings import LeftOutTally as LeftOutTally
from .progress import Progress as Progress, ProgressListener as ProgressListener
from .runner import Run as Run, run as run
from .scraper.scraper import Scraper as Scraper
from .store.list_shortfalls import UnreadPages as UnreadPages
from .store.past_runs import (
    KEPT_BYTES as KEPT_BYTES,
    KEPT_DAYS as KEPT_DAYS,
    KEPT_RUNS as KEPT_RUNS,
    PastRun as PastRun,
    delete_run as delete_run,
    job_id as job_id,
    past_runs as past_runs,
    unfinished_runs as unfinished_runs,
)
from .store.run_lock import RunInUse as RunInUse, lock_run as lock_run
from .store.run_store import RunStore as RunStore, translate_store_errors as translate_store_errors
from .summary import Summary as Summary
from .task_types import Batch as Batch, Task as Task, digest as digest
