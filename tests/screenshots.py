"""Takes the guide's pictures on the practice site: python tests/screenshots.py [SCENE...]"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import conftest  # noqa: F401  (it prepares Qt and the language)
import requests
from driving import RIGHT, user_outside_pytest
from PIL import Image, ImageOps
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from running import drop_the_delay, ending, open_job_settings, run_to

from pagepluck.core import demo
from sites.watched import go_to_day

IMAGES = Path(__file__).parents[1] / "docs" / "guide" / "images"


def picture(user, name, widget=None):
    user.settle()
    user.qtbot.wait(700)
    shot = Image.fromqpixmap((widget or user.window).grab()).convert("RGB")
    if widget:
        shot = ImageOps.expand(shot, 1, "grey")
    shot.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def press(user, button):
    user.press(button)
    user.settle()


def first_scrape(user, site, folder):
    picture(user, "start")
    user.press("Try the practice site")
    picture(user, "suggestion")
    for target in ("//a[@rel='next']", "//h3/a", "//p[@class='price']"):
        user.click(target)
    picture(user, "picked")
    press(user, user.window.outline.buttons["follow"])
    user.click("//th[.='ISBN']/following-sibling::td")
    picture(user, "detail")
    drop_the_delay(user)
    run_to(user, folder / "books.xlsx")
    picture(user, "finished")


def reviews(user, site, folder):
    user.open(site + "reviews")
    user.click("//h3/a")
    press(user, user.window.outline.buttons["follow"])
    user.click("//b[@class='author']")
    press(user, "One row for each")
    user.click("//span[@class='stars']")
    user.click("//p[@class='comment']")
    picture(user, "reviews")


def categories(user, site, folder):
    user.open(site + "departments")
    user.click("//h3/a")
    user.click("//p[@class='price']/span")
    press(user, "Add the old price")
    press(user, "Take all pages")
    user.click("//aside//a", RIGHT)
    user.choose("Repeat for these links")
    picture(user, "categories")
    press(user, "Choose the categories…")
    picture(user, "choose-categories", user.dialog())
    user.dialog().reject()


def search_form(user, site, folder):
    user.open(site + "directory")
    press(user, "Fill it in…")
    user.dialog().lines.box.setPlainText("Trade\tCounty\nBookseller\tKent\nPrinter\tRutland")
    picture(user, "search-form", user.dialog())
    user.dialog().reject()


def address_list(user, site, folder):
    QGuiApplication.clipboard().setText(requests.get(site + "suppliers.csv").text.replace(",", "\t"))
    QTest.keyClick(user.window.start.box, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.wait(lambda: user.window.address_list.sampler.panel.table.rowCount())
    picture(user, "address-list")


def jobs(user, site, folder):
    user.open(site + "market")
    user.click("//h3/a")
    user.click("//p[@class='price']")
    press(user, "Take all pages")
    drop_the_delay(user)
    dialog = open_job_settings(user, folder / "market.xlsx")
    user.press("List what is new, gone or changed")
    picture(user, "job-settings", dialog)
    with ending(user):
        user.press("Save and refresh now")
    user.settle()
    user.choose_from("file", "New recipe")
    go_to_day(site, 2)
    with user.qtbot.waitSignal(user.window.job_queue.refreshed, timeout=100_000):
        user.press("Refresh")
    picture(user, "jobs")
    go_to_day(site, 3)
    press(user, "Change the columns")
    run_to(user, folder / "market.xlsx")
    picture(user, "incomplete")


SCENES = {
    scene.__name__: scene for scene in (first_scrape, reviews, categories, search_form, address_list, jobs)
}


def take(name):
    with tempfile.TemporaryDirectory(prefix="guide") as folder, demo.serve() as site:
        os.environ["PAGEPLUCK_DATA_DIR"] = folder
        user = user_outside_pytest()
        SCENES[name](user, site, Path(folder))
        user.leave()


if __name__ == "__main__":
    if len(sys.argv) == 2:
        take(sys.argv[1])
    else:
        # A process has one QApplication, and each scene needs a new user's.
        for name in sys.argv[1:] or SCENES:
            subprocess.run([sys.executable, __file__, name], check=True)
