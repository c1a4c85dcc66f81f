"""Each fetch setting, from clicks in the window to what the site gets or the workbook holds."""

from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from running import answering, run_to

from pagepluck.core import Column, Recipe
from pagepluck.core.demo.book_data import books
from pagepluck.core.recipe.requests import Fetch, Pair
from pagepluck.core.recipe.toml_file import recipe_text
from pagepluck.gui.features.fetch.base_dialog import SettingsDialog
from pagepluck.gui.features.fetch.links_panel import LinksPanel
from sites import small
from sites.saved import saved_rows
from sites.server import Reply, Site


def opened(user):
    user.wait(lambda: isinstance(QApplication.activeModalWidget(), SettingsDialog))
    user.settle()
    return QApplication.activeModalWidget()


def recipe_menu(user, entry):
    user.choose_from("recipe", entry)
    return opened(user)


def confirm(user, dialog):
    user.press(dialog.ok)
    user.settle()
    assert QApplication.activeModalWidget() is None, dialog.problem.text()


def refused(user, dialog):
    user.press(dialog.ok)
    user.settle()
    assert dialog.isVisible() and dialog.problem.isVisible()
    return dialog.problem.text()


def paste(widget, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def tick(box):
    QTest.mouseClick(box, LEFT, pos=box.rect().adjusted(0, 0, 16 - box.width(), 0).center())


def show_tab(tabs, text):
    place = [tabs.tabText(place) for place in range(tabs.count())].index(text)
    QTest.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(place).center())


def workbook_rows(user, tmp_path):
    user.state.edit("", user.state.recipe.but(fetch=user.state.recipe.fetch.but(delay=0)))
    run_to(user, tmp_path / "rows.xlsx")
    return saved_rows(tmp_path / "rows.xlsx")


def test_start_addresses_are_pasted_with_ranges_and_added_from_a_file(user, furniture, tmp_path):
    (tmp_path / "list.csv").write_text(f"Name;Link\nLast;{furniture.url('/item/5')}\n")
    dialog = recipe_menu(user, "Start addresses…")
    paste(dialog.lines.box, f"{furniture.url('/item/[1-99999999]')}")
    assert "at most 10,000,000" in refused(user, dialog)
    paste(dialog.lines.box, f"My pages\n\n 127.0.0.1:{furniture.port}/item/[0-2]\n")
    with answering(user, tmp_path / "list.csv"):
        user.press("Add from a file…", dialog)
    user.settle()
    assert dialog.count.text().startswith("4 addresses. 1 line is left out")
    confirm(user, dialog)
    user.click("//h1")
    assert workbook_rows(user, tmp_path) == [(small.ITEMS[number][0],) for number in (0, 1, 2, 5)]


def test_a_long_list_is_kept_whole_though_only_its_beginning_is_shown(user, furniture, tmp_path):
    addresses = tuple(furniture.url(f"/?n={number}") for number in range(5000))
    (tmp_path / "list.txt").write_text("\n".join(addresses))
    dialog = recipe_menu(user, "Start addresses…")
    user.press("Clear", dialog)
    with answering(user, tmp_path / "list.txt"):
        user.press("Add from a file…", dialog)
    user.settle()
    assert dialog.lines.more.text() == "and 3,000 more, not shown"
    confirm(user, dialog)
    assert user.state.recipe.start == addresses


def test_a_pasted_curl_command_is_edited_and_sent_and_its_secrets_stay_out_of_the_recipe(user, furniture):
    dialog = recipe_menu(user, "Request…")
    QApplication.clipboard().setText("wget a")
    user.press("Paste as cURL", dialog)
    assert "not a cURL command" in dialog.problem.text()
    QApplication.clipboard().setText(
        f"curl '{furniture.url('/2?sort=new')}' \\\n -H 'Authorization: Bearer hush' "
        "--data-raw 'q=oak+%26+elm'"
    )
    user.press("Paste as cURL", dialog)
    assert dialog.fields.item(0, 1).text() == "oak & elm"
    show_tab(dialog.tabs, "Query")
    paste(dialog.query, "size=50&sort=old")
    show_tab(dialog.tabs, "Headers")
    paste(dialog.headers, "Accept-Language: de\nCookie: sid=hush")
    confirm(user, dialog)
    seen = furniture.log[-1]
    assert (seen.method, seen.target, seen.form) == ("POST", "/2?size=50&sort=old", {"q": "oak & elm"})
    names = ("Authorization", "Accept-Language", "Cookie")
    assert [seen.headers[name] for name in names] == ["Bearer hush", "de", "sid=hush"]
    assert "hush" not in recipe_text(user.state.recipe)
    user.state.undo.undo()
    assert user.state.recipe.fetch == Fetch()


def test_a_typed_field_and_a_chosen_file_are_uploaded(user, furniture, tmp_path):
    (tmp_path / "wanted.txt").write_text("two chairs")
    dialog = recipe_menu(user, "Request…")
    QTest.keyClick(dialog.method, Qt.Key.Key_Down)
    show_tab(dialog.tabs, "Files")
    with answering(user, tmp_path / "wanted.txt"):
        user.press("Choose a file…", dialog)
    user.settle()
    show_tab(dialog.tabs, "Form")
    for column, text in enumerate(("password", "hush")):
        cell = dialog.fields.visualItemRect(dialog.fields.item(0, column)).center()
        QTest.mouseClick(dialog.fields.viewport(), LEFT, pos=cell)
        QTest.mouseDClick(dialog.fields.viewport(), LEFT, pos=cell)
        user.type_into(editor := dialog.fields.indexWidget(dialog.fields.currentIndex()), text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        user.settle()
    confirm(user, dialog)
    assert b"two chairs" in furniture.log[-1].body and b'"password"\r\n\r\nhush' in furniture.log[-1].body
    text = recipe_text(user.state.recipe)
    assert "hush" not in text and "wanted" not in text


def test_a_search_form_runs_for_each_keyword_and_pages_by_its_button(user, practice_site, tmp_path):
    genres = sorted({book.genre for book in books()})[:2]
    user.open(practice_site + "search")
    dialog = recipe_menu(user, "Fill in the search form…")
    assert "Title, author or genre" in dialog.place.currentText()
    paste(dialog.lines.box, "\n".join(genres))
    confirm(user, dialog)
    user.click("//h3/a")
    user.press("Take all pages")
    user.settle()
    wanted = [
        (genre, book.title)
        for genre in genres
        for book in books()
        if genre.lower() in f"{book.title} {book.author} {book.genre}".lower()
    ]
    assert len(wanted) > 16
    assert [row[:2] for row in workbook_rows(user, tmp_path)] == wanted


def test_keywords_can_take_the_place_of_a_word_in_the_address(user, furniture):
    user.open(furniture.url("/2?page=1&q=oak"))
    dialog = recipe_menu(user, "Fill in the search form…")
    paste(dialog.lines.box, "ash & elm")
    confirm(user, dialog)
    assert furniture.log[-1].query == {"page": "1", "q": "ash & elm"}


def test_a_login_is_offered_checked_and_renewed_during_the_run(user, practice_site, tmp_path):
    user.open(practice_site + "trade")
    user.press("Set the login…")
    dialog = opened(user)
    assert dialog.address.text() and dialog.address.cursorPosition() == 0
    user.type_into(dialog.user, "trader")
    user.type_into(dialog.password, "pear")
    assert "That user name or password is wrong" in refused(user, dialog)
    user.type_into(dialog.password, "quince")
    confirm(user, dialog)
    user.click("//h3/a")
    user.press("Take all pages")
    user.settle()
    assert [row[0] for row in workbook_rows(user, tmp_path)] == [book.title for book in books()]
    assert "quince" not in recipe_text(user.state.recipe)


def test_a_password_prompt_is_answered(user):
    def guarded(seen):
        is_ann = seen.headers["Authorization"] == "Basic YW5uOnB3"
        return "<h1>Inside" if is_ann else Reply("", 401, {"WWW-Authenticate": 'Basic realm="a"'})

    with Site({"/": guarded}) as site:
        user.open(site.url())
        user.press("Set the login…")
        dialog = opened(user)
        user.type_into(dialog.user, "ann")
        user.type_into(dialog.password, "pw")
        confirm(user, dialog)
    assert user.state.page.xpath("string(//h1)") == "Inside"


def test_a_secret_that_a_recipe_from_elsewhere_needs_is_asked_for(user, furniture):
    user.state.reset(Recipe(start=(furniture.url(),), fetch=Fetch(headers=(Pair("X-Key", "{secret:key}"),))))
    user.shell.loader.open_start()
    user.press("Enter it…")
    dialog = opened(user)
    user.type_into(dialog.value, "hush")
    confirm(user, dialog)
    assert furniture.log[-1].headers["X-Key"] == "hush"


def test_speed_robots_and_proxy(user, furniture):
    dialog = recipe_menu(user, "Speed and manners…")
    user.type_into(dialog.delay, "2")
    tick(dialog.robots)
    user.type_into(dialog.proxy, "not a proxy")
    assert "proxy's address" in refused(user, dialog)
    user.type_into(dialog.proxy, f"127.0.0.1:{furniture.port}")
    user.type_into(dialog.proxy_user, "ann")
    user.type_into(dialog.proxy_password, "pw")
    confirm(user, dialog)
    assert user.state.recipe.fetch == Fetch(
        delay=2, robots=False, proxy=f"http://ann@127.0.0.1:{furniture.port}"
    )
    user.open(furniture.url("/2"))
    assert furniture.log[-1].headers["Proxy-Authorization"] == "Basic YW5uOnB3"


def test_paging_by_a_counter(user, tmp_path):
    with Site({"/": lambda seen: small.listing(range(6)[int(seen.query["start"]) :][:4])}) as site:
        user.open(site.url("/?id=7&start=0"))
        user.click("//h3/a")
        user.press(user.window.outline.buttons["next"])
        user.choose("Count up the page number…")
        dialog = opened(user)
        assert dialog.next_page.text() == site.url("/?id=7&start=4")
        confirm(user, dialog)
        assert [row[0] for row in workbook_rows(user, tmp_path)] == [item[0] for item in small.ITEMS]


def test_garbled_values_are_flagged_and_one_click_on_a_preview_mends_the_recipe(user, tmp_path):
    names = ["红木桌子", "松木书架", "榆木长凳"]
    page = "<meta charset=iso-8859-1><ul>" + "".join(f"<li><b>{name}</b> 今天有货</li>" for name in names)
    with Site({"/": page.encode("gbk")}) as site:
        user.open(site.url())
        user.click("//b")
        assert "looks garbled" in user.notice("garbled")
        cell = user.window.preview.model().index(0, 0)
        assert "looks garbled" in cell.data(Qt.ItemDataRole.ToolTipRole)
        user.press("windows-1252")
        choices = opened(user).choices
        assert names[0] in choices.topLevelItem(0).text(2)
        QTest.mouseClick(
            choices.viewport(), LEFT, pos=choices.visualItemRect(choices.topLevelItem(0)).center()
        )
        user.wait(lambda: user.table() == [[name] for name in names])
        user.settle()
        assert "garbled" not in user.notices()
        assert user.window.preview.model().index(0, 0).data(Qt.ItemDataRole.BackgroundRole) is None
        assert site.hits("/") == 1
        assert workbook_rows(user, tmp_path) == [(name,) for name in names]


def test_the_links_panel_lists_filters_copies_and_starts(user, furniture):
    furniture.routes["/"] += '<a href="mailto:a@b.example">Mail</a><a href="//127.0.0.2/"><b>Away</b></a>'
    user.open(furniture.url())
    user.press(user.shell.inspectors.more)
    user.choose("Links")
    panel = user.window.findChild(LinksPanel)
    for act, count in ((user.settle, 6), (lambda: tick(panel.same_site), 5)):
        act()
        user.settle()
        assert panel.count.text() == f"{count} links"
    user.type_into(panel.filter, "item")
    user.press("Copy", panel)
    items = [furniture.url(f"/item/{number}") for number in range(4)]
    assert QApplication.clipboard().text().split() == items
    user.press("Start at these", panel)
    user.settle()
    assert (list(user.state.recipe.start), user.state.page.url) == (items, items[0])


def test_a_columns_files_are_downloaded_beside_the_workbook(user, furniture, tmp_path):
    furniture.routes["/"] = "".join(f'<p><a href="/{folder}/plan.pdf">Plan</a></p>' for folder in "ab")
    furniture.routes["*"] = lambda seen: Reply(f"%PDF-{seen.path}", content_type="application/pdf")
    user.open(furniture.url())
    user.state.edit_level("", rows="//p", columns=(Column("Plan", "a", take="link"),))
    user.settle()
    user.column_menu("Plan")
    user.choose("Download these files")
    texts = [(tmp_path / cell).read_text() for (cell,) in workbook_rows(user, tmp_path)]
    assert texts == ["%PDF-/a/plan.pdf", "%PDF-/b/plan.pdf"]


def test_an_address_that_gives_a_pdf_is_offered_for_saving(user, tmp_path):
    with Site({"/plan": Reply("%PDF-1.7", content_type="application/pdf")}) as site:
        user.open(site.url("/plan"))
        assert "a PDF" in user.notice("error") and user.state.page is None
        with answering(user, tmp_path / "plan.pdf"):
            user.press("Save it…")
        user.settle()
    assert (tmp_path / "plan.pdf").read_text() == "%PDF-1.7"


def test_a_sitemap_is_offered_as_the_start(user, furniture, tmp_path):
    entries = "".join(f"<url><loc>{furniture.url(f'/item/{number}')}</loc></url>" for number in (3, 1))
    furniture.routes["/map"] = Reply(f"<urlset>{entries}</urlset>", content_type="application/xml")
    user.open(furniture.url("/map"))
    user.press("Start at its pages")
    user.settle()
    user.click("//h1")
    assert workbook_rows(user, tmp_path) == [("Ash table",), ("Pine shelf",)]


def test_pasted_cells_and_fixed_words_fill_a_form_and_come_back_to_be_changed(user):
    form = """<form action=/find><table><tr><td>What<td><input name=a><tr><td>Where<td><input name=b>
    <tr><td>Miles<td><input name=c><tr><td>Order<td><select name=d><option>Name<option value=n>Newest</select>
    </table></form>"""
    with Site({"/": form, "/find": "<h1>Found"}) as site:
        user.open(site.url())
        dialog = recipe_menu(user, "Fill in the search form…")
        paste(dialog.lines.box, "where\twhat\nDeal\ttea\nRye\tcake\n")
        user.type_into(dialog.fields.choices["c"].lineEdit(), "25")
        QTest.keyClick(dialog.fields.choices["d"], Qt.Key.Key_End)
        confirm(user, dialog)
        assert site.log[-1].query == {"a": "tea", "b": "Deal", "c": "25", "d": "n"}
        assert user.names() == ["what", "where"]
        recipe = user.state.recipe
        confirm(user, recipe_menu(user, "Fill in the search form…"))
        assert user.state.recipe == recipe
        for wanted in ("cake", "tea"):
            user.press(user.window.outline.buttons["start"])
            user.choose("Show the next search")
            user.settle()
            assert user.state.page.keyword[0] == site.log[-1].query["a"] == wanted


def test_a_logins_other_fields_are_listed_and_sent(user):
    form = """<form method=post><input name=user><input name=firm><input type=password name=pw>
    <select name=branch><option value=1>North<option value=2>South</select></form>"""
    with Site({"/": lambda seen: "<h1>Inside" if seen.form else form}) as site:
        user.open(site.url())
        dialog = recipe_menu(user, "Login…")
        user.type_into(dialog.user, "ann")
        user.type_into(dialog.password, "pear")
        QTest.mouseClick(dialog.more, LEFT, pos=QPoint(8, dialog.more.height() // 2))
        user.settle()
        assert [entry.name for entry in dialog.fields.entries()] == ["firm", "branch"]
        paste(dialog.fields, "firm=77&branch=South")
        confirm(user, dialog)
        sent = next(seen.form for seen in site.log if seen.form)
        assert sent == {"user": "ann", "firm": "77", "pw": "pear", "branch": "2"}
