"""Makes the manual's pictures in docs/guide/images: python tests/screenshots.py"""

import os
import tempfile
from pathlib import Path

IMAGES = Path(__file__).parents[1] / "docs" / "guide" / "images"


def first_scrape(user, folder):
    from running import drop_the_delay, run_to

    def picture(name):
        user.qtbot.wait(700)
        user.window.grab().save(str(IMAGES / f"{name}.png"))

    picture("start")
    user.press("Try the practice site")
    user.settle()
    picture("suggestion")
    for target in ("//a[@rel='next']", "//h3/a", "//p[@class='price']"):
        user.click(target)
    picture("picked")
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    user.click("//th[.='ISBN']/following-sibling::td")
    picture("detail")
    drop_the_delay(user)
    run_to(user, folder / "books.xlsx")
    picture("finished")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAGEPLUCK_DATA_DIR"] = folder
        import conftest  # noqa: F401
        from driving import user_outside_pytest

        IMAGES.mkdir(exist_ok=True)
        user = user_outside_pytest()
        first_scrape(user, Path(folder))
        user.leave()
