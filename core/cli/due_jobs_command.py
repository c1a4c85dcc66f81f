"""What the system's scheduler runs: it refreshes the jobs that are due.

Its arguments are the data folder and the language, because a scheduled task on Windows has no variables.
"""

import os
import sys
import time
import traceback


def refresh_due_jobs(folder: str, language: str) -> int:
    os.environ.update(PAGEPLUCK_DATA_DIR=folder, PAGEPLUCK_LANGUAGE=language)
    # Only now, as some modules look their texts up while they load.
    from pagepluck.core.data_folder import data_folder
    from pagepluck.core.jobs import list_jobs
    from pagepluck.core.watch import is_due

    status = 0
    for job in list_jobs():
        if job.while_closed and is_due(job):
            from pagepluck.core.watch import JobRefresh

            try:
                outcome = JobRefresh(job.output, if_due=True).execute()
                status |= bool(outcome and (outcome.announcement.problems or not outcome.result.complete))
            except Exception:
                # Nobody reads this program's output, and one job's fault must not cost the others' turn.
                with (data_folder() / "errors.log").open("a", encoding="utf-8") as log:
                    log.write(f"{time.ctime()}\n{traceback.format_exc()}\n")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(refresh_due_jobs(*sys.argv[1:3]))
