"""Where runs do their work. This belongs to the computer, so no recipe can send a run elsewhere."""

from typing import NamedTuple, cast

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from pagepluck.core.i18n import tr
from pagepluck.gui.settings import settings
from pagepluck.gui.widgets.forms import FormDialog


class RunSettings(NamedTuple):
    """The number of processes and the cluster's address, where the user has set them."""

    workers: int | None
    cluster: str | None


def run_settings() -> RunSettings:
    stored = settings()
    workers = cast("int", stored.value("run/workers", 0, int))
    return RunSettings(workers or None, str(stored.value("run/cluster", "")) or None)


class RunSettingsDialog(FormDialog):
    """Sets the number of processes and the cluster that runs use."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Run settings"))
        workers, cluster = run_settings()
        self.workers = QSpinBox(maximum=64, value=workers or 0)
        self.workers.setSpecialValueText(self.tr("As many as help"))
        self.cluster = QLineEdit(cluster or "", placeholderText=self.tr("None: use this computer"))
        self.cluster.setMinimumWidth(280)
        advice = self.tr(
            "A cluster is the address of a Dask scheduler. It gets the run's cookies and tokens."
        )
        self.lay_out((self.tr("Processes"), self.workers), (self.tr("Cluster"), self.cluster), advice)
        self.accepted.connect(self._store)

    def _store(self) -> None:
        stored = settings()
        stored.setValue("run/workers", self.workers.value())
        stored.setValue("run/cluster", self.cluster.text().strip())
