from PySide6.QtCore import Qt

from pagepluck.gui.features.help.about import AboutDialog


def test_about_leads_to_qts_notice_and_the_licences_that_it_names(user, qtbot):
    user.choose_from("help", "About PagePluck")
    about = user.window.findChild(AboutDialog)
    assert "The Qt Company" in about.text.toPlainText()
    for name, heading in (("LGPL-3.0", "GNU LESSER GENERAL"), ("GPL-3.0", "GNU GENERAL PUBLIC")):
        (item,) = about.names.findItems(name, Qt.MatchFlag.MatchExactly)
        place = about.names.visualItemRect(item).center()
        qtbot.mouseClick(about.names.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert about.text.toPlainText().strip().startswith(heading)
    user.press("Close", about)
