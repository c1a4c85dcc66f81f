"""What a run's lists came to: searches that found nothing, and fewer rows than the site said there are."""

from collections.abc import Iterator
from typing import NamedTuple

from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.export import Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Recipe, input_names, inputs_of

_NAMED = 5


class ListCount(NamedTuple):
    """How many rows one list, a first page with the pages that follow it, gave."""

    inputs: tuple[str, ...]
    address: str
    rows: int
    stated: int | None

    @property
    def name(self) -> str:
        return f"“{', '.join(filter(None, self.inputs))}”" if self.inputs else self.address


class ListCounts(NamedTuple):
    """The lists of a run that the user should hear about."""

    empty: tuple[ListCount, ...] = ()
    short: tuple[ListCount, ...] = ()
    unstated: int = 0
    """Lists that had rows, but no total where the recipe looks for one."""

    @property
    def remarks(self) -> Iterator[str]:
        if self.short:
            each = [tr("{} gave {:,} of {:,}").format(t.name, t.rows, t.stated) for t in self.short]
            text = tr(
                "Fewer rows came than the site says it has: {}. It may show only its first results: "
                "narrow the search, or check the next-page link."
            )
            yield text.format(_join_first_few(each))
        if self.empty:
            yield tr("Nothing was found for {}.").format(
                _join_first_few([found.name for found in self.empty])
            )
        if self.unstated:
            yield tr("Lists that stated no total, and so were not checked: {:,}.").format(self.unstated)

    def sheets(self, recipe: Recipe) -> Iterator[tuple[str, Table]]:
        count = max((len(found.inputs) for found in (*self.empty, *self.short)), default=0)
        inputs = [Column(input_names(recipe, number + 1)[0]) for number in range(count)]
        address = Column(tr("Results page"), type="link")
        numbers = [Column(name, type="number") for name in (tr("Stated total"), tr("Rows collected"))]
        empty = [(*t.inputs, t.address) for t in self.empty]
        short = [(*t.inputs, t.address, str(t.stated), str(t.rows)) for t in self.short]
        yield tr("Found nothing"), Table((*inputs, address), lambda: iter(empty))
        yield tr("Incomplete"), Table((*inputs, address, *numbers), lambda: iter(short))


def read_list_counts(store: RunStore, recipe: Recipe) -> ListCounts:
    # A run that wants only recent or new rows falls short on purpose.
    is_partial = recipe.output.add_new or any(column.since is not None for column in recipe.all_columns)
    checked = {depth for depth, level in enumerate(recipe.levels) if level.total and not is_partial}
    limit = store.fact("max_pages")
    # The limit on pages can end a list that a browser pages through, and leaves no trace in it.
    checked -= {0} if limit and store.sizes(0)[1] >= limit else set()
    empty, short, unstated = [], [], 0
    for depth in sorted(checked | ({0} if recipe.fetch.searches else set())):
        for task, address, rows, stated in store.ended_lists(depth):
            found = ListCount(inputs_of(task.request.keyword), address, rows, stated)
            if store.fact(f"passed {task.chain}"):
                continue  # Its rows were found, and left out on purpose.
            if stated and rows < stated and depth in checked:
                short.append(found)
            elif not rows and found.inputs and depth == 0:
                empty.append(found)
            unstated += bool(rows) and stated is None and depth in checked
    return ListCounts(tuple(empty), tuple(short), unstated)


def _join_first_few(names: list[str]) -> str:
    more = [tr("and {:,} more").format(len(names) - _NAMED)] if len(names) > _NAMED else []
    return "; ".join(names[:_NAMED] + more)
