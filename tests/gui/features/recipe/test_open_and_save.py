from running import answering

from pagepluck.core import Recipe


def test_closing_asks_and_can_be_cancelled_or_saved(user, furniture, tmp_path):
    user.click("//h3/a")
    with answering(user, "Cancel"):
        assert not user.window.close()
    with answering(user, "Save", tmp_path / "stools"):
        assert user.window.close()
    assert Recipe.load(tmp_path / "stools.toml") == user.state.recipe


def test_a_page_with_no_clicks_closes_without_asking(user, furniture):
    assert user.window.close()


def test_a_saved_recipe_opens_on_its_page_and_takes_more_clicks(user, furniture, tmp_path):
    user.click("//h3/a")
    with answering(user, tmp_path / "stools.toml"):
        assert user.window.files.save()
    assert user.window.files.new()
    user.press("stools")
    user.settle()
    user.click("//span")
    assert user.table()[3] == ["Ash table", "£99.99"]
    assert user.window.isWindowModified()


def test_a_broken_recipe_is_explained_and_the_work_stays(user, furniture, tmp_path):
    user.click("//h3/a")
    (tmp_path / "bad.toml").write_text('format = 1\nrosw = "//li"\n')
    user.open(tmp_path / "bad.toml")
    assert '"rows"' in user.notice("error")
    assert len(user.table()) == 4


def test_a_failed_save_keeps_the_window_open(user, furniture, tmp_path):
    user.click("//h3/a")
    user.state.path = tmp_path / "gone" / "stools.toml"
    with answering(user, "Save"):
        assert not user.window.close()
    assert "cannot be saved" in user.notice("error")
