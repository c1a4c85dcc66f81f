"""Building a recipe by clicks: columns, suggested lists, paging, detail pages and categories."""

from typing import NamedTuple

from pagepluck.gui.features.infer.categories import CategoryActions
from pagepluck.gui.features.infer.click_handler import Picker
from pagepluck.gui.features.infer.detail_pages import DetailPages
from pagepluck.gui.features.infer.fact_columns import FactActions
from pagepluck.gui.features.infer.hidden_rows_notice import HiddenRowsNotice
from pagepluck.gui.features.infer.node_menu import NodeBar
from pagepluck.gui.features.infer.pagination import PagingActions
from pagepluck.gui.features.infer.recipe_outline_menus import LevelMenus
from pagepluck.gui.features.infer.suggestions import ListSuggestions
from pagepluck.gui.features.infer.totals_row_notice import TotalsRowNotice
from pagepluck.gui.features.infer.typed_expressions import ExpressionActions, add_typed_column
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.panels.recipe_outline import RecipeOutline
from pagepluck.gui.panels.selector_tester import SelectorTester
from pagepluck.gui.window_frame import Shell

__all__ = ["DetailPages", "ListSuggestions", "NodeBar", "Picker", "add_typed_column", "install"]


class InferParts(NamedTuple):
    """The parts of this feature that other features use."""

    details: DetailPages
    suggestions: ListSuggestions


def install(
    shell: Shell, picker: Picker, outline: RecipeOutline, preview: PreviewPanel, tester: SelectorTester
) -> InferParts:
    paging, details = PagingActions(shell, picker), DetailPages(shell)
    suggestions = ListSuggestions(shell, preview)
    LevelMenus(shell, outline, paging, details, suggestions)
    CategoryActions(shell, details, picker)
    TotalsRowNotice(shell)
    HiddenRowsNotice(shell)
    FactActions(shell)
    ExpressionActions(shell, tester, paging)
    return InferParts(details, suggestions)
