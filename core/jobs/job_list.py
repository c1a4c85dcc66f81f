"""The list of the user's jobs: one small file in each job's folder."""

from pathlib import Path

import msgspec

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.data_folder import data_folder
from pagepluck.core.export import Target
from pagepluck.core.jobs.job_files import job_folder, translate_history_errors, writing_to_job

_FILE = "entry.json"


class Job(msgspec.Struct, frozen=True):
    """A recipe's file with its output, its schedule, and what its last refresh said."""

    recipe: str
    """It is read for each refresh, so an edit counts once it is saved."""
    output: str
    every: str | None = None
    """An interval such as "1d". None: only when asked."""
    checked: float = 0
    """When it was last refreshed."""
    news: str = ""
    """Everything that the last refresh said."""
    trouble: bool = False
    name: str = ""
    rows: int = 0
    verdict: str = ""
    """One of "complete", "incomplete", "broken", "not saved" and "undone", or empty before any refresh."""
    changes: str = ""
    """Such as "1 new, 2 changed"."""
    starts: float = 0
    """The schedule's first time. 0: it counts from the last refresh."""
    while_closed: bool = False
    """Whether the system's scheduler refreshes it too."""

    @property
    def title(self) -> str:
        return self.name or Path(self.output).stem


def list_jobs() -> list[Job]:
    return [job for path in sorted((data_folder() / "watches").glob(f"*/{_FILE}")) if (job := _read(path))]


def find_job(output: Target) -> Job | None:
    return _read(job_folder(output) / _FILE)


def save_job(job: Job) -> None:
    with writing_to_job(job.output) as folder, atomic_write(folder / _FILE) as draft:
        draft.write_bytes(msgspec.json.encode(job))


def remove_job(job: Job) -> None:
    """Take a job off the list. Its history stays, and goes on if the same output is used again."""
    folder = job_folder(job.output)
    with translate_history_errors(folder):
        (folder / _FILE).unlink(missing_ok=True)


def _read(path: Path) -> Job | None:
    with translate_history_errors(path.parent):
        try:
            return msgspec.json.decode(path.read_bytes(), type=Job)
        except (FileNotFoundError, NotADirectoryError):
            return None
