"""Every feature at two sizes: python tests/benchmarks/features.py [--window] [WORD]...

Words choose among the features by name. Times are CPU time, all processes together, so a busy machine changes
them little. A feature whose growth is well above 10 is slower than its input is large.
"""

import argparse
import gc
import os
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import features_pages as pages
from crawl_rig import measure

from pagepluck.core import Column, Page, Pick, Recipe, find_next, learn, run, suggest
from pagepluck.core.crawl.runner import Run
from pagepluck.core.extract.record_finder import find_records
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.infer.selector_choices import list_selectors
from pagepluck.core.recipe.row_rules import RegexRows

ROWS_A_FILE = 100
LISTS = (pages.cards, pages.table, pages.runs)
DATA = (pages.as_json, pages.as_xml, pages.embedded)
TEXT = (Column("name", ".//a"), Column("note", ".//p"), Column("price", ".//b"), Column("date", ".//time"))
PLAIN = Recipe(rows="//div[@class='tile']", columns=TEXT)
TYPED = PLAIN.but(columns=(*TEXT[:2], TEXT[2].but(type="number"), TEXT[3].but(type="date")))


def page_of(shape, count):
    page = Page.from_bytes(shape(count).encode(), "http://127.0.0.1/")
    assert page.root is not None
    return page


def clicked_in(shape):
    return ("(//main//a)[2]", "(//main//b)[2]") if shape in LISTS else ("(//name)[2]", "(//price)[2]")


def learning(shape, count):
    page = page_of(shape, count)
    picks = [Pick(path, page.xpath(path)[0]) for path in clicked_in(shape)]
    return lambda: len(learn(page, picks).extract(page)) == count


def learning_details(count):
    page = page_of(pages.cards, count)
    return lambda: learn(page, [Pick("title", page.xpath("//h1")[0])], single=True)


def longest(page):
    return max(suggest(page), key=lambda recipe: len(find_records(page, recipe.rows)))


def suggesting(shape, count):
    page = page_of(shape, count)
    return lambda: len(longest(page).extract(page)) == count


def offering(shape, count):
    page = page_of(shape, count)
    return partial(list_selectors, page, page.xpath("//main//b")[count // 2])


def paging(count):
    return partial(find_next, page_of(pages.cards, count))


def learning_regex(count):
    notes = [record["note"] for record in pages.records(count)]
    return partial(learn_part, [(notes[0], notes[0][-9:])], notes)


CALLS = {
    **{f"learn, {shape.__name__}": partial(learning, shape) for shape in (*LISTS, *DATA[:2])},
    "learn, one row": learning_details,
    "learn a regex": learning_regex,
    **{f"suggest, {shape.__name__}": partial(suggesting, shape) for shape in (*LISTS, *DATA)},
    **{f"alternatives, {shape.__name__}": partial(offering, shape) for shape in LISTS},
    "find_next": paging,
}


class Job:
    """A run on one page of `count` rows, or with `files` on a folder of ordinary pages."""

    def __init__(self, recipe=None, shape=pages.cards, to="csv", *, files=False, resumed=False):
        self.recipe, self.shape, self.to, self.files, self.resumed = recipe, shape, to, files, resumed

    def sizes(self, rows):
        return (rows * 10, rows * 100) if self.files else (rows, rows * 10)

    def prepare(self, folder, count):
        (folder / "pages").mkdir()
        size = ROWS_A_FILE if self.files else count
        text = self.shape(size)
        for number in range(count // size):
            path = folder / f"pages/{number}.html"
            path.write_text(text.replace("AB-", f"A{number}-"), encoding="utf-8")
        recipe = self.recipe or longest(page_of(self.shape, 20)).but(next=None)
        recipe = recipe.but(start=(str(path.parent if self.files else path),))
        recipe.save(folder / "recipe.toml")
        output = folder / f"rows.{self.to}"
        if self.resumed:
            first = Run(recipe, output, workers=1)
            # Progress comes ten times a second, so without the pause a quick run would end unstopped.
            first.execute(
                lambda progress: first.stop(save=False) if progress.rows >= count // 2 else time.sleep(0.1)
            )
        return recipe, output

    def call(self, folder, count):
        recipe, output = self.prepare(folder, count)
        return lambda: run(recipe, output, workers=1, resume=self.resumed).rows == count

    def command(self, folder, count):
        output = self.prepare(folder, count)[1]
        return ["run", folder / "recipe.toml", "-o", output, "--workers", "1", *["--resume"] * self.resumed]


class Auto(Job):
    def command(self, folder, count):
        recipe, output = self.prepare(folder, count)
        return ["auto", recipe.start[0], "-o", output, "--max-pages", "1"]


JOBS = {
    **{f"run, {shape.__name__}": Job(shape=shape) for shape in (*LISTS, *DATA)},
    "regex on a value": Job(PLAIN.but(columns=(Column("ref", ".//p", regex=r"ref\. (\S+)"),))),
    "regex on a row's source": Job(PLAIN.but(columns=(Column("link", regex='href="(.*?)"'),))),
    "regex rows": Job(Recipe(rows=RegexRows('<h2><a href="(.*?)">(.*?)<'), columns=(Column("a", group=2),))),
    "rendering": Job(Recipe(rows="//ol/li", columns=TEXT[::2], render=True), pages.scripted),
    "typed columns": Job(TYPED),
    **{f"export, {to}": Job(TYPED, to=to, files=True) for to in ("csv", "json", "jsonl", "xlsx", "sqlite")},
    "resume": Job(PLAIN, files=True, resumed=True),
    "auto": Auto(),
}


def cpu_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(call):
    gc.collect()
    began = cpu_time()
    assert call(), "the result is wrong"
    return cpu_time() - began


def in_folder(use, count):
    with tempfile.TemporaryDirectory() as name:
        os.environ["PAGEPLUCK_DATA_DIR"] = str(Path(name, "data"))
        return use(Path(name), count)


def show(name, way, sizes, seconds, more=""):
    times = "".join(f"{size:>9,} rows{each:7.3f} s" for size, each in zip(sizes, seconds, strict=True))
    print(f"{name:26}{way:8}{times}   growth {seconds[1] / seconds[0]:4.1f}{more}", flush=True)


def time_call(name, prepare, rows):
    """The first, tiny size loads the modules."""
    sizes = rows, rows * 10
    show(name, "API", sizes, [timed(prepare(size)) for size in (20, *sizes)][1:])


def time_job(name, job, rows):
    sizes = job.sizes(rows)
    program = Path(sys.executable).with_name("pagepluck")
    if not isinstance(job, Auto):
        seconds = [in_folder(lambda *at: timed(job.call(*at)), size) for size in (ROWS_A_FILE, *sizes)]
        show(name, "API", sizes, seconds[1:])
    costs = [in_folder(lambda *at: measure([program, *job.command(*at)]), size) for size in sizes]
    show(name, "command", sizes, [cost.cpu for cost in costs], f"{costs[1].megabytes:6.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rows", type=int, default=1000, help="the smaller size")
    parser.add_argument("--window", action="store_true", help="through the window, not the API and command")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    def is_chosen(name):
        return not options.words or any(word in name for word in options.words)

    if options.window:
        # Late, because the window's child processes import this module again.
        from features_window import time_in_window

        time_in_window(is_chosen, options.rows)
        return
    for features, time_it in ((CALLS, time_call), (JOBS, time_job)):
        for name in filter(is_chosen, features):
            time_it(name, features[name], options.rows)


if __name__ == "__main__":
    main()
