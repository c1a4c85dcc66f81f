"""A job built by clicks, whose workbook is worked on while the market changes over four days."""

from openpyxl.chart import BarChart, Reference
from running import drop_the_delay, ending, open_job_settings

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.sections.changing_shop import books_of_day
from sites.jobs import HandFedJob, recalculated, save_with_libreoffice, sort_rows
from sites.watched import go_to_day

NOTES = {books()[number].title: f"Note on book {number}" for number in (2, 6, 11, 50)}
"""On a book that gets cheaper, one that goes, one that gets dearer, and one on the page that fails."""


def build_job(user, site, workbook):
    user.open(site + "market")
    user.click("//h3/a")
    user.click("//p[@class='price']")
    user.press("Take all pages")
    drop_the_delay(user)
    user.settle()
    open_job_settings(user, workbook)
    with ending(user):
        user.press("Save and refresh now")
    user.settle()
    return user.names()


def work_on(job, price):
    with job.editing() as sheet:
        sheet["C1"], sheet["D1"] = "Note", "With tax"
        for title, _, note, taxed in sheet.iter_rows(min_row=2):
            note.value, taxed.value = NOTES.get(title.value), f"=N(B{title.row})*1.2"
        sort_rows(sheet, 0)
        summary, chart = sheet.parent.create_sheet("Summary"), BarChart()
        summary["A1"], summary["A2"] = f"=SUM(Rows[{price}])", "=SUM(Rows!D:D)"
        chart.add_data(Reference(sheet, 2, 2, 2, 11))
        summary.add_chart(chart, "C1")


def test_notes_formulas_and_a_chart_outlast_four_days(user, practice_site, tmp_path):
    (tmp_path / "mine").mkdir()
    job = HandFedJob(tmp_path / "mine" / "market.xlsx")
    title, price = build_job(user, practice_site, job.path)
    work_on(job, price)
    save_with_libreoffice(job.path, tmp_path)
    order = [name for (name,) in job.cells(title)]
    mine = {data for data in job.parts().values() if b"SUM(Rows" in data or b"barChart" in data}
    user.choose_from("file", "New recipe")

    def refresh(button="Refresh"):
        with user.qtbot.waitSignal(user.window.job_queue.refreshed, timeout=100_000) as done:
            user.press(button)
        user.settle()
        return done.args[1].result.verdict

    for day, verdict in ((2, "complete"), (3, "incomplete"), (4, "broken")):
        go_to_day(practice_site, day)
        assert refresh() == verdict
        if verdict == "broken":
            user.press("Repair…")
            assert refresh("Use the repair") == "complete"
        assert {name: note for name, note in job.cells(title, "Note") if note} == NOTES
        assert [name for (name,) in job.cells(title)] == [*order, books()[-1].title]

    assert len(mine) == 2 and mine <= set(job.parts().values())
    assert [name for name in job.files() if name.endswith(".xlsx")] == ["market.xlsx"]
    prices = {book.title: float(book.price or 0) for book in (books()[6], *books_of_day(4))}
    sheets = recalculated(job.path, tmp_path)
    assert {name: round(taxed, 3) for name, _, _, taxed, _ in sheets["Rows"][1:]} == {
        name: round(amount * 1.2, 3) for name, amount in prices.items()
    }
    assert [row[0] for row in sheets["Rows"] if row[4] == "gone"] == [books()[6].title]
    total = sum(prices.values())
    assert [round(row[0], 2) for row in sheets["Summary"]] == [round(total, 2), round(total * 1.2, 2)]
