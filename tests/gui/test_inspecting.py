import pytest
from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pagepluck.core.document.nodes import Leaf
from pagepluck.core.infer import Click
from sites.server import Site


def tree_lines(model, parent=None):
    for row in range(model.rowCount(*filter(None, [parent]))):
        index = model.index(row, 0, *filter(None, [parent]))
        yield index.data(), index.siblingAtColumn(1).data()
        yield from tree_lines(model, index)


def source_marks(user):
    user.qtbot.wait(20)
    return [mark.cursor.selectedText() for mark in user.window.source.text.extraSelections()]


def show_source(user):
    user.shell.inspectors.setCurrentWidget(user.window.source)
    return user.window.source


def test_the_tree_shows_every_kind_of_node_with_its_place(user):
    with Site({"/": "<!DOCTYPE html>\n<?note hi?><table id=t>\n <tr><td>a<!--c-->b</table>"}) as site:
        user.open(site.url("/"))
    lines = list(tree_lines(user.window.tree.model()))
    assert lines[:2] == [("<!DOCTYPE html>", "1:1"), ("<?note hi?>", "2:1")]
    for line in [('@id = "t"', "2:19"), ("<tbody>", "implied"), ('"a"', "3:10"), ("<!--c-->", "3:11")]:
        assert line in lines


def test_a_click_in_the_page_selects_in_tree_source_and_preview(user, furniture):
    show_source(user)
    user.click("(//span)[2]")
    node, window = user.node("(//span)[2]"), user.window
    assert user.state.node is node
    assert user.marked("current") == [node]
    assert window.tree.nodes.node_at(window.tree.currentIndex()) is node
    assert '<span class="price">£30.00</span>' in source_marks(user)
    assert window.preview.currentIndex().data() == "£30.00"


def test_tree_source_and_preview_each_select_in_the_page(user, furniture):
    user.click("//h3/a")
    window = user.window
    cell = window.preview.visualRect(window.preview.model().index(2, 0))
    QTest.mouseClick(window.preview.viewport(), LEFT, pos=cell.center())
    assert user.marked("current") == [user.node("(//h3/a)[3]")]

    heading = window.tree.nodes.index_of(user.node("//h1"))
    window.tree.scrollTo(heading)
    QTest.mouseClick(window.tree.viewport(), LEFT, pos=window.tree.visualRect(heading).center())
    assert user.marked("current") == [user.node("//h1")]

    text = show_source(user).text
    text.reveal(text.text.index("by Dales"))
    text.setFocus()
    QTest.mouseClick(text.viewport(), LEFT, pos=text.cursorRect().center() + QPoint(12, 0))
    assert user.state.node == Leaf(user.node("(//p)[4]"), "text")
    assert user.marked("current") == [user.node("(//p)[4]")]


def test_hovering_outlines(user, furniture):
    _, x, _, y = user.place("//h1")
    QTest.mouseMove(user.window.view.focusProxy(), QPoint(round(x), round(y)))
    user.wait(lambda: user.marked("hover") == [user.node("//h1")])
    assert user.state.node is None


def test_arrow_keys_and_breadcrumb_reach_parents_and_children(user, furniture):
    user.click("//h3/a")
    for key, reached in [(Qt.Key.Key_Up, "//h3"), (Qt.Key.Key_Right, "//span"), (Qt.Key.Key_Up, "//li")]:
        QTest.keyClick(user.window.view.focusProxy(), key)
        user.wait(lambda reached=reached: user.state.node is user.node(reached))
    QTest.keyClick(user.window.view.focusProxy(), Qt.Key.Key_Down)
    user.wait(lambda: user.state.node is user.node("//h3"))
    user.press("› ul.stock")
    assert user.state.node is user.node("//ul")
    user.press("› h3")
    assert user.state.node is user.node("//h3")


def test_a_click_gives_an_expression_in_each_language(user, furniture):
    user.click("(//span)[2]")
    tester = user.window.tester
    assert tester.others.count() >= 4
    for tab in range(3):
        tester.tabs.setCurrentIndex(tab)
        user.settle()
        assert "£30.00" in [match.text for match in user.state.selector_result.matches]


@pytest.mark.parametrize(
    ("tab", "expression", "count", "first"),
    [
        (0, "//h3/a", "4 matches", "Oak stool"),
        (0, "//h3/a/@href", "4 matches", "/item/0"),
        (0, "//span/text()", "3 matches", "£12.50"),
        (0, "count(//li) div 8", "A number", "0.5"),
        (0, "count(//li) > 9", "True or false", "false"),
        (1, "li > span.price", "3 matches", "£12.50"),
        (2, r"in (\d+)", "4 matches", "1999"),
    ],
)
def test_expressions_are_tested_as_they_are_typed(user, furniture, tab, expression, count, first):
    tester = user.window.tester
    tester.tabs.setCurrentIndex(tab)
    user.type_into(tester.box, expression)
    user.settle()
    assert (tester.count.text(), tester.matches.model().index(0).data()) == (count, first)


def test_matches_show_in_page_tree_and_source(user, furniture):
    show_source(user)
    user.type_into(user.window.tester.box, "//h1")
    user.settle()
    tree = user.window.tree.nodes
    assert user.marked("match") == [user.node("//h1")]
    assert tree.index_of(user.node("//h1")).data(Qt.ItemDataRole.BackgroundRole) is not None
    assert source_marks(user) == ["<h1>Furniture</h1>"]


def test_a_syntax_error_is_explained_in_place(user, furniture):
    tester = user.window.tester
    for tab, broken, words in [(0, "//a[@x", "[ is never closed"), (1, "a >", "CSS"), (2, "(a", "missing )")]:
        tester.tabs.setCurrentIndex(tab)
        user.type_into(tester.box, broken)
        user.settle()
        assert tester.problem.isVisible()
        assert words in tester.problem.text()


def test_a_runaway_expression_gives_way_to_the_next_one(user):
    with Site({"/": "<p>x</p>" * 500}) as site:
        user.open(site.url("/"))
    tester = user.window.tester
    tester.show_expression("xpath", "//*[count(//*[count(//*[count(//*) > 1]) > 1]) > 1]")
    user.qtbot.wait(300)
    assert tester.count.text() == "Testing…"
    user.type_into(tester.box, "//p")
    user.settle()
    assert tester.count.text() == "500 matches"


def test_search_in_a_long_line_with_wide_characters(user):
    with Site({"/": "<i>😀</i>" * 30_000 + "<b>Needle</b><u>needle</u>"}) as site:
        user.open(site.url("/"))
    source = show_source(user)
    user.type_into(source.search, "needle")
    assert source.tally.text() == "1 of 2"
    user.wait(lambda: "Needle" in source_marks(user))
    QTest.keyClick(source.search, Qt.Key.Key_Return)
    assert source.tally.text() == "2 of 2"
    source.text.selectAll()
    assert source.text.createMimeDataFromSelection().text() == user.state.page.source


def test_the_tidied_source_stays_linked(user, furniture):
    source = show_source(user)
    source.tidy.setChecked(True)
    user.settle()
    user.click("//h1")
    assert "\n    <h1>" in source.text.text
    assert any(mark.startswith("<h1>") and "Furniture" in mark for mark in source_marks(user))


def test_the_expression_is_explained_and_an_example_can_be_tried(user, furniture):
    guide = user.window.explanation
    user.shell.inspectors.setCurrentWidget(guide)
    user.type_into(user.window.tester.box, "//h1")
    assert "Find each heading <h1> anywhere inside." in guide.toPlainText()
    guide.setFocus()
    QTest.keyClick(guide, Qt.Key.Key_Tab)
    QTest.keyClick(guide, Qt.Key.Key_Return)
    user.settle()
    assert (user.window.tester.box.text(), user.state.selector_result.count) == ("//a", 5)


def test_thousands_of_children_are_shown_in_groups(user):
    with Site({"/": "<ul>" + "".join(f"<li>Item {n}</li>" for n in range(1, 1101))}) as site:
        user.open(site.url("/"))
        tree = user.window.tree
        user.state.select(user.node("//li[1050]"))
        group = tree.currentIndex().parent()
        assert (tree.currentIndex().data(), group.data()) == ("<li> Item 1050", "[1,001 … 1,100]")
        assert len([text for text, _ in tree_lines(tree.nodes, group.parent()) if "<li>" in text]) == 1100
        tree.setCurrentIndex(group)
        assert user.state.node is None


def test_a_click_is_answered_before_it_has_been_learned(user, furniture):
    bar = user.window.node_bar.findChild(QLabel)
    user.window.picker.clicked(Click(user.node("//li/span")))
    assert bar.text() == "Looking for values like it…"
    user.settle()
    assert bar.text().startswith("In the column")
    user.click("//li[2]/span")
    assert bar.text().startswith("In the column")
