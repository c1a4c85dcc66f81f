from driving import User


def test_unsaved_work_comes_back_after_a_crash_but_not_after_a_clean_close(
    user, furniture, data_folder, qtbot, qapp
):
    user.click("//h3/a")
    user.wait(lambda: list(data_folder.glob("unsaved/*.toml")))
    beside = User(qtbot, qapp)
    assert "unsaved" not in beside.notices()
    beside.leave()

    # A crash leaves the file with no living owner.
    [kept] = data_folder.glob("unsaved/*.toml")
    kept.rename(kept.with_name("crashed.toml"))
    later = User(qtbot, qapp)
    later.press("Bring it back")
    later.settle()
    assert later.table() == user.table()
    assert later.state.unsaved
    later.leave()
    assert not list(data_folder.glob("unsaved/*.toml"))
