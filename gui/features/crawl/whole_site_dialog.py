"""Setting a recipe to read a whole site."""

from PySide6.QtWidgets import QCheckBox, QMenu, QPlainTextEdit, QSpinBox

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import WholeSite
from pagepluck.gui.widgets.forms import FormDialog
from pagepluck.gui.window_frame import Shell


class SiteDialog(FormDialog):
    """Sets how far a recipe follows a site's links, and which addresses it leaves out."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Whole site"))
        self._state = shell.state
        site = shell.state.recipe.site or WholeSite()
        self.enabled = QCheckBox(self.tr("Collect from every linked page of this site"))
        self.links_away = QSpinBox(minimum=0, maximum=max(999, site.depth), value=site.depth)
        self.include = _patterns(site.include, self.tr("Any address"))
        self.exclude = _patterns(site.exclude, self.tr("For example /cart"))
        for field in (self.links_away, self.include, self.exclude):
            self.enabled.toggled.connect(field.setEnabled)
        self.enabled.setChecked(True)
        self.accepted.connect(self._apply)
        fields = {
            "": self.enabled,
            self.tr("Links away from the start"): self.links_away,
            self.tr("Open only addresses with"): self.include,
            self.tr("Leave out addresses with"): self.exclude,
        }
        self.lay_out(*fields.items(), self.tr("One piece of an address on each line; * stands for anything."))

    def _apply(self) -> None:
        site = WholeSite(self.links_away.value(), _lines(self.include), _lines(self.exclude))
        recipe = self._state.recipe.but(site=site if self.enabled.isChecked() else None)
        self._state.edit(self.tr("Whole site"), recipe)


def add_site_action(shell: Shell) -> None:
    action = shell.add_action("pages", tr("&Whole site…"), lambda: SiteDialog(shell).open(), icon="sitemap")

    def add_to_start(menu: QMenu, part: str) -> None:
        if part == "start":
            menu.addAction(action)

    shell.level_menu.connect(add_to_start)


def _patterns(patterns: tuple[str, ...], example: str) -> QPlainTextEdit:
    field = QPlainTextEdit("\n".join(patterns), placeholderText=example, tabChangesFocus=True)
    field.setMaximumHeight(72)
    return field


def _lines(field: QPlainTextEdit) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, field.toPlainText().splitlines())))
