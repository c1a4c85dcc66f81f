from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pagepluck.core.recipe.columns import Default, FirstNumber, Split, Trim
from pagepluck.gui.features.values.cleanup_dialog import CleanupDialog

QUESTION = "ambiguous column"


def values(user, name):
    user.settle()
    return [row[user.names().index(name)] for row in user.table()]


def clean_up(user, name, entry):
    user.column_menu(name)
    user.choose("Clean up", entry)
    return next(dialog for dialog in user.window.findChildren(CleanupDialog) if dialog.isVisible())


def after(user, dialog):
    user.settle()
    return [dialog.values.item(row, 1).text() for row in range(dialog.values.rowCount())]


def test_an_ambiguous_date_stays_text_until_the_user_answers(user, stock):
    assert user.notice(QUESTION) == "What does 03/04/2026 mean in “Added”?"
    assert values(user, "Added")[0] == "03/04/2026"
    user.press("4 March 2026")
    assert values(user, "Added") == ["2026-03-04", "2026-05-06", "2026-07-08"]
    assert QUESTION not in user.notices()
    user.column_menu("Added")
    user.choose("Type", "Day first")
    assert values(user, "Added")[0] == "2026-04-03"


def test_a_column_kept_as_text_is_asked_about_again_only_when_made_a_date(user, stock):
    user.press("Keep as text")
    user.column_menu("Weight")
    user.choose("Type", "Number")
    assert values(user, "Weight")[:2] == ["3 kg", "12 kg"]
    assert user.state.preview.rows[0].values[user.names().index("Weight")] == 3
    assert QUESTION not in user.notices()
    user.column_menu("Added")
    user.choose("Type", "Date and time")
    assert "Added" in user.notice(QUESTION)


def test_clean_up_is_previewed_as_it_is_typed_and_can_be_undone(user, stock):
    dialog = clean_up(user, "Weight", "Trim the start or end…")
    user.type_into(dialog.lines[0].fields["suffix"], "kg")
    assert after(user, dialog) == ["3", "12", ""]
    user.press("OK", dialog)
    user.settle()
    dialog = clean_up(user, "Weight", "Fill empty cells…")
    user.type_into(dialog.lines[1].fields["value"], "0")
    user.press("OK", dialog)
    assert values(user, "Weight") == ["3", "12", "0"]
    assert (user.state.column.type, user.state.column.cleanup) == (
        "number",
        (Trim(suffix="kg"), Default("0")),
    )
    user.state.undo.undo()
    user.settle()
    dialog = clean_up(user, "Weight", "Change or remove steps…")
    user.press("Remove", dialog)
    user.press("OK", dialog)
    user.settle()
    assert user.state.column.cleanup == ()


def test_the_first_number_is_kept_with_no_typing(user, stock):
    dialog = clean_up(user, "Weight", "Keep the first number…")
    assert after(user, dialog) == ["3", "12", ""]
    user.press("OK", dialog)
    user.settle()
    assert (user.state.column.type, user.state.column.cleanup) == ("number", (FirstNumber(),))


def test_a_split_keeps_the_chosen_piece(user, stock):
    dialog = clean_up(user, "Name", "Split and keep a piece…")
    user.type_into(dialog.lines[0].fields["at"], " ")
    QTest.keyClick(dialog.lines[0].fields["keep"], Qt.Key.Key_End)
    user.press("OK", dialog)
    assert values(user, "Name") == ["stool", "shelf", "stool"]
    assert user.state.column.cleanup == (Split(" ", -1),)


def test_a_broken_regex_is_explained_and_not_kept(user, stock):
    dialog = clean_up(user, "Name", "Replace…")
    fields = dialog.lines[0].fields
    user.type_into(fields["find"], "(Oak")
    QTest.keyClick(fields["regex"], Qt.Key.Key_Space)
    user.press("OK", dialog)
    user.settle()
    assert dialog.isVisible() and "cannot be used" in dialog.problem.text()
    user.type_into(fields["find"], r"(\w+) (\w+)")
    user.type_into(fields["by"], r"\2: \1")
    assert after(user, dialog)[0] == "stool: Oak"
