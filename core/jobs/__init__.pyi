from .job_list import (
    Job as Job,
    find_job as find_job,
    list_jobs as list_jobs,
    remove_job as remove_job,
    save_job as save_job,
)
from .storage import (
    connect as connect,
    job_folder as job_folder,
    translate_history_errors as translate_history_errors,
)
