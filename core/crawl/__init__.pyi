from .engine.pause_policy import PauseMode as PauseMode
from .findings import Finding as Finding, LeftOutTally as LeftOutTally, check_columns as check_columns
from .inspection.left_out import find_left_out as find_left_out
from .inspection.stated_size import find_stated_size as find_stated_size
from .progress import Progress as Progress, ProgressListener as ProgressListener
from .runner import Run as Run, run as run
from .scraper.scraper import Scraper as Scraper
from .store.history import (
    KEPT_BYTES as KEPT_BYTES,
    KEPT_DAYS as KEPT_DAYS,
    KEPT_RUNS as KEPT_RUNS,
    PastRun as PastRun,
    delete_run as delete_run,
    job_id as job_id,
    past_runs as past_runs,
    unfinished_runs as unfinished_runs,
)
from .store.locks import RunInUse as RunInUse, lock_run as lock_run
from .store.run_store import (
    RunStore as RunStore,
    decode_rows as decode_rows,
    translate_store_errors as translate_store_errors,
)
from .summary import Summary as Summary
from .tasks import Batch as Batch, Task as Task, digest as digest
from .tuning import tune_process as tune_process
