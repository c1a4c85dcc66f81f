"""Learning each level's template as a run goes, and refusing the pages that lack it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from pagepluck.core.crawl.engine.page_templates import Template, Verdict, sample_rank
from pagepluck.core.crawl.page_evidence import PageOutline
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Batch, Fault, Task
from pagepluck.core.document import origin_of
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, paging_kind

_SAMPLES = 12
_MOST_GROUPS = 100
"""Pages of further sites are not judged: a list of many sites has few pages of each."""
_MOST_PROVISIONAL = 2000
_MOST_OUTLINES_WITHOUT_LANDMARKS = 100
"""After so many, workers stop outlining a level whose pages share no landmarks."""
_FEWEST_ALIKE = 3


@dataclass
class _PageGroup:
    """The pages of one level on one site."""

    is_list: bool
    samples: list[PageOutline] = field(default_factory=list)
    template: Template | None = None
    outlined: int = 0
    placeholders: set[int] = field(default_factory=set)
    """Hashes of pages that came in place of several others."""

    def add(self, outline: PageOutline) -> bool:
        """Take a page with values as a sample, if it adds anything."""
        if any(
            sample.values == outline.values and sample.heading == outline.heading for sample in self.samples
        ):
            return False
        if len(self.samples) >= _SAMPLES:
            worst = min(self.samples, key=sample_rank)
            if sample_rank(outline) <= sample_rank(worst):
                return False
            self.samples.remove(worst)
        self.samples.append(outline)
        self.template = Template.learn(self.samples, is_list=self.is_list)
        return True


class PageJudge:
    """Checks each page against its level's template, to catch error pages sent with status 200.

    Pages that come before their template is known are accepted for the time being, and `review` judges them
    again at the end. Samples are kept in the run store, so a resumed run judges as the first did.
    """

    def __init__(self, store: RunStore, recipe: Recipe) -> None:
        self._store = store
        self._levels = recipe.levels
        self._groups: dict[tuple[int, str], _PageGroup] = {}
        self._provisional = 0
        for task, outline in store.outlines(samples=True):
            if group := self._group_of(task):
                group.add(outline)

    def landmarks(self, task: Task) -> tuple[bytes, ...] | None:
        """Return what a worker may look for in place of outlining the page. None asks for the outline."""
        if task.level < 0 or (group := self._group_of(task)) is None:
            return ()
        if group.template and group.template.landmarks and (group.is_list or len(group.samples) > 2):
            return group.template.landmarks
        return () if group.outlined > _MOST_OUTLINES_WITHOUT_LANDMARKS else None

    def judge(self, task: Task, batch: Batch) -> Fault | None:
        """Return why a page is not the one that was asked for, or None."""
        if (outline := batch.outline) is None or (group := self._group_of(task)) is None:
            return None
        group.outlined += 1
        rule = self._levels[task.level].next
        has_branches = any(row.role == "branch" for row in batch.rows)
        leads_on = has_branches or bool(batch.next and rule is not None and not paging_kind(rule).guesses)
        verdict = self._verdict(group, task, outline, has_rows=not batch.is_blank, leads_on=leads_on)
        if verdict != "good":
            return _fault(verdict, task, outline)
        if batch.is_blank and group.template:
            outline.has_notice = group.template.has_notice(outline)
        self._note_single_result(group, task, outline)
        is_sample = not batch.is_blank and group.add(outline)
        is_sure = outline.has_hint and len(outline.filled) == len(self._levels[task.level].columns)
        if group.is_list:
            is_sure = task.is_later_page or not batch.is_blank or leads_on
        provisional = not is_sure and len(group.samples) < _SAMPLES and self._provisional < _MOST_PROVISIONAL
        if is_sample or provisional:
            self._provisional += provisional
            self._store.save_outline(task, outline, sample=is_sample, provisional=provisional)
        return None

    def review(self) -> Iterator[Task]:
        """Yield the tasks whose pages were accepted early, and are wrong by what is known now."""
        early = list(self._store.outlines(samples=False))
        self._store.mark_outlines_reviewed()
        self._find_placeholders(early)
        for task, outline in early:
            group = self._group_of(task)
            has_rows = bool(outline.row or outline.filled)
            verdict = group and self._verdict(group, task, outline, has_rows=has_rows, leads_on=False)
            if verdict not in (None, "good") and not task.request.once:
                yield task
            elif group:
                self._note_single_result(group, task, outline)

    def _note_single_result(self, group: _PageGroup, task: Task, outline: PageOutline) -> None:
        if outline.result_hash is not None and group.template and group.template.is_other_kind(outline):
            self._store.set_facts(**{f"jumped {task.chain}": outline.result_hash})

    def _verdict(
        self, group: _PageGroup, task: Task, outline: PageOutline, *, has_rows: bool, leads_on: bool
    ) -> Verdict:
        if group.placeholders and _content_hash(outline) in group.placeholders:
            return "wrong page"
        # Facts are found in any layout, and the user's own list may mix several. Any page has a title.
        has_facts = (
            task.level == 0 and len(outline.filled) > 1 and all(c.fact for c in self._levels[0].columns)
        )
        if group.template is None or has_facts:
            return "good"
        return group.template.judge(outline, task, has_rows=has_rows, leads_on=leads_on)

    def _find_placeholders(self, early: list[tuple[Task, PageOutline]]) -> None:
        """Note a page that came for many rows and names none of them: it is wrong by any template."""
        counts: defaultdict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        for task, outline in early:
            level = self._levels[task.level]
            if (
                outline.has_hint is False
                and level.rows is None
                and len(outline.filled) * 2 <= len(level.columns)
            ):
                counts[task.level, origin_of(task.request.url)][_content_hash(outline)] += 1
        for key, found in counts.items():
            if (group := self._groups.get(key)) and group.template is None:
                group.placeholders |= {content for content, count in found.items() if count >= _FEWEST_ALIKE}

    def _group_of(self, task: Task) -> _PageGroup | None:
        key = task.level, origin_of(task.request.url)
        if key not in self._groups and len(self._groups) < _MOST_GROUPS:
            self._groups[key] = _PageGroup(self._levels[task.level].rows is not None)
        return self._groups.get(key)


def _content_hash(outline: PageOutline) -> int:
    return hash((outline.heading, outline.values, outline.features))


def _fault(verdict: Verdict, task: Task, outline: PageOutline) -> Fault:
    url = task.request.url
    if verdict == "cut off":
        text = tr("{} breaks off before its end. Open it to see why, then retry the failed pages.")
        return Fault(text.format(url), retry=not task.request.once, heading="")
    if verdict == "other layout":
        text = tr(
            "{} (“{}”) is laid out differently from the other pages, and its values were not found. "
            "Open it in the window and click them there too."
        )
        return Fault(text.format(url, outline.heading), ours=True)
    text = tr(
        "{} is not the page that was asked for. It says “{}”. "
        "Open it to see why, then retry the failed pages."
    )
    is_gate = outline.is_redirected and outline.has_form and task.is_later_page
    return Fault(
        text.format(url, outline.heading),
        retry=not (is_gate or task.request.once),
        block_kind="consent" if is_gate else None,
        heading=outline.heading,
    )
