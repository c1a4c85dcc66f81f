"""The job that the open recipe belongs to, which decides where Run saves."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.export import is_database, public_name
from pagepluck.core.jobs import Job, find_job, job_folder, list_jobs, remove_job, save_job
from pagepluck.core.unique_names import free_path
from pagepluck.gui.features.recipe import RecipeFiles, suggested_stem
from pagepluck.gui.widgets.output_chooser import choose_output
from pagepluck.gui.window_frame import Shell


class CurrentJob(QObject):
    """Finds the open recipe's job, and makes one when the recipe is first run."""

    listed = Signal()
    """A job was added to the list, or changed."""

    def __init__(self, shell: Shell, files: RecipeFiles) -> None:
        super().__init__(shell)
        self._shell, self._state, self._files = shell, shell.state, files
        self._output: str | None = None
        """That of the job last used, in case several jobs share the recipe's file."""
        files.renamed.connect(self._follow_rename)

    def find(self) -> Job | None:
        """Return the job of the recipe's file, unless the recipe has since been pointed at other pages."""
        jobs = self._jobs_of(self._state.path) if self._state.starts_as_saved else []
        return max(jobs, key=lambda job: (job.output == self._output, job.checked), default=None)

    def open(self, job: Job) -> bool:
        """Open a job's recipe, unless it is open already. Return whether it now is."""
        path = Path(job.recipe).resolve()
        if self._state.path != path or not self._state.starts_as_saved:
            self._files.open_recipe(path)
        self._output = job.output
        return self._state.path == path and self._state.starts_as_saved

    def choose_output(self) -> str | None:
        """Ask for a new job's file, suggesting a name that no file or job has."""
        name = f"{suggested_stem(self._state)}.xlsx"
        return choose_output(self._shell.window, name, adding=self._state.recipe.output.add_new, fresh=True)

    def keep(self, output: str) -> Job | None:
        """Save the recipe, and list it as the job of this output. Return None if that failed."""
        output = public_name(output)
        try:
            job = find_job(output) or Job("", output)
            job = replace(job, name=job.name or self._name(output))
            path = self._recipe_path(job)
            if (path != self._state.path or self._state.unsaved) and not self._files.write(path):
                return None
            save_job(job := replace(job, recipe=str(path)))
        except (PluckError, OSError) as error:
            self._shell.error_notice.show(self.tr("The job is not listed: {}").format(error), tone="warning")
            return None
        self._output = output
        self.listed.emit()
        return job

    def move(self, old: str, new: str) -> None:
        """Give the recipe another output, in place of one that it could never be saved to."""
        if self.keep(new) and (job := find_job(old)) and not job.rows and job.output != self._output:
            remove_job(job)

    def _name(self, output: str) -> str:
        return suggested_stem(self._state) if is_database(output) else Path(output).stem

    def _recipe_path(self, job: Job) -> Path:
        """Return the recipe's own file, or else a new one in the job's folder."""
        path, folder = self._state.path, job_folder(job.output).resolve()
        is_anothers = path and path.parent != folder and path.parent.parent == folder.parent
        if path and self._state.starts_as_saved and not is_anothers:
            return path
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return free_path(folder / f"{self._name(job.output)}.toml")

    def _jobs_of(self, path: Path | None) -> list[Job]:
        return [job for job in list_jobs() if Path(job.recipe).resolve() == path] if path else []

    def _follow_rename(self, old: Path, new: Path) -> None:
        """Have a job read the file that the user has given its recipe, if it had none of theirs."""
        for job in self._jobs_of(old):
            if old.parent == job_folder(job.output).resolve():
                save_job(replace(job, recipe=str(new)))
                self.listed.emit()
