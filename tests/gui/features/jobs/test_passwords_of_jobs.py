import keyring
import pytest
from keyring.backends import fail
from PySide6.QtWidgets import QLabel
from running import ending

from pagepluck.core import Column, Recipe
from pagepluck.core.inputs.recipe_approval import approve, needs_approval
from pagepluck.core.jobs.job_files import job_folder
from pagepluck.core.jobs.job_list import Job, list_jobs, save_job
from pagepluck.core.recipe.requests import Login
from pagepluck.core.secrets.vault import store_secret
from sites.catalogue import QUICK
from sites.members import PASSWORD, USER, Members
from sites.server import Site


@pytest.fixture
def site():
    keyring.set_keyring(fail.Keyring())
    with Members() as served:
        yield served


def login_recipe(site):
    fetch = QUICK.but(login=Login(site.url("/login"), USER, secret="password_ann"))
    return Recipe(start=(site.url("/item/1"),), columns=(Column("Title", "//h1"),), fetch=fetch)


def add_job(user, recipe, output, folder=None):
    (folder := folder or job_folder(output)).mkdir(parents=True, exist_ok=True)
    recipe.save(folder / "job.toml")
    save_job(Job(str(folder / "job.toml"), str(output)))
    user.window.job_queue.reload()
    user.settle()


def words_in(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def give_password(user, password):
    user.type_into(user.dialog().value, password)
    user.press("Sign in")


def test_refresh_asks_for_a_password_that_is_not_kept_and_goes_on(user, site, tmp_path):
    add_job(user, login_recipe(site), tmp_path / "out.xlsx")
    user.press("Refresh")
    dialog = user.dialog()
    user.wait(lambda: "only until it closes" in words_in(dialog))
    assert dialog.windowTitle() == "Password" and USER in words_in(dialog)
    assert "secret" not in (words_in(dialog) + list_jobs()[0].news).lower()
    give_password(user, "wrong")
    user.wait(lambda: "Wrong password" in dialog.problem.text())
    assert "under Login" not in dialog.problem.text() and dialog.focusWidget() is dialog.value
    give_password(user, PASSWORD)
    user.wait(lambda: list_jobs()[0].verdict == "complete")
    user.settle()
    assert not {"refresh", "no keyring"} & set(user.notices())


def test_a_password_that_the_site_now_refuses_can_be_entered_anew(user, site, tmp_path):
    store_secret(site.url(), "password_ann", "last year's")
    add_job(user, login_recipe(site), tmp_path / "out.xlsx")
    user.press("Refresh")
    user.press("Enter the password…")
    give_password(user, PASSWORD)
    user.wait(lambda: list_jobs()[0].verdict == "complete")
    assert (tmp_path / "out.xlsx").exists()


def test_the_user_s_own_job_opens_without_a_doubt_and_run_asks_for_the_password(user, site, tmp_path):
    add_job(user, login_recipe(site), tmp_path / "out.xlsx")
    user.press("Change the columns")
    user.settle()
    assert user.notice("error") == f"PagePluck needs your password for {site.url('')}."
    with ending(user):
        user.press("Run")
    with ending(user):
        give_password(user, PASSWORD)
    assert list_jobs()[0].verdict == "complete"


def test_a_secret_that_only_a_page_needs_is_asked_for_too(user, tmp_path):
    with Site({"/": lambda seen: f"<h1>{len(seen.query['key'])}</h1>"}) as site:
        recipe = Recipe(
            start=(site.url("/?key={secret:key}"),), columns=(Column("Size", "//h1"),), fetch=QUICK
        )
        add_job(user, recipe, tmp_path / "out.xlsx")
        user.press("Refresh")
        user.type_into(user.dialog().value, "hush")
        user.press("OK")
        user.wait(lambda: list_jobs()[0].verdict == "complete")
    assert site.log[-1].query["key"] == "hush"


def test_a_recipe_stays_approved_through_its_file_and_the_job_s_settings(user, site, tmp_path):
    # Equal to the default, but not the same object, as after a child process has learned it.
    recipe = login_recipe(site).but(columns=(Column("Title", "//h1", type="".join("text")),))
    approve(recipe)
    add_job(user, recipe, tmp_path / "out.xlsx", tmp_path)
    user.press("Settings…")
    user.press("Keep rows that have left the site", user.dialog())
    user.press("Save")
    user.settle()
    saved = Recipe.load(tmp_path / "job.toml")
    assert saved.output.add_new and not needs_approval(saved)


@pytest.mark.parametrize("has_keyring", [True, False])
def test_the_login_dialog_says_how_long_the_password_is_kept(user, has_keyring):
    if not has_keyring:
        keyring.set_keyring(fail.Keyring())
    user.choose_from("recipe", "Login…")
    dialog = user.dialog()
    user.wait(dialog.keeping.isVisible)
    assert ("only until it closes" in words_in(dialog)) != has_keyring
    user.press("Cancel")
