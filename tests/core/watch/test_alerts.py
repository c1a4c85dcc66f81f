import ssl
import sys

import keyring
import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from keyring.backends import fail

from pagepluck.core.cli.commands import main
from pagepluck.core.errors import PluckError
from pagepluck.core.jobs.job_list import Job, find_job, save_job
from pagepluck.core.watch.alert_addresses import (
    describe_address,
    email_address,
    read_alert_addresses,
    store_alert_addresses,
)
from pagepluck.core.watch.alerts import Alert, send_alert, send_test
from sites.mail import Webhook, mail_server
from sites.server import Reply


@pytest.fixture
def hook():
    with Webhook() as webhook:
        yield webhook


@pytest.fixture
def watch(shop, tmp_path):
    """Does one check from the command line, and gives the exit status."""

    def check(*options):
        shop.recipe.save(tmp_path / "r.toml")
        return main(["watch", str(tmp_path / "r.toml"), "-o", str(shop.output), "--key", "Name", *options])

    return check


def test_only_a_check_with_changes_is_sent_by_mail_and_webhook(shop, watch, hook):
    with mail_server() as inbox:
        options = "--alert", inbox.address, "--alert", hook.address
        assert (watch(*options), watch(*options)) == (0, 0)
        assert not inbox.messages and not hook.messages
        shop.goods[0] = ("item-a", "£0.50")
        shop.goods[1] = ("&lt;b&gt;茶&lt;i&gt;", "£2.50")
        assert watch(*options) == 0
    [mail], [posted] = inbox.messages, hook.messages
    assert mail["Subject"] == posted["title"] and "1 new, 1 gone, 1 changed" in posted["title"]
    for body in (mail.get_body(["plain"]).get_content(), posted["message"]):
        assert "item-a: Price went from £1.50 to £0.50" in body and "<b>茶<i> is new" in body
    assert not any(
        "<b>" in part.get_content() for part in mail.walk() if part.get_content_type() == "text/html"
    )


def test_with_limits_only_other_changes_send_nothing(shop, watch, hook):
    shop.watch(notify="limits", below=1)
    watch("--alert", hook.address)
    for price in ("£1.25", "£0.50"):
        shop.goods[0] = ("item-a", price)
        watch("--alert", hook.address)
    [posted] = hook.messages
    assert (posted["type"], "below 1" in posted["message"]) == ("warning", True)


def test_the_same_trouble_is_told_once_and_again_after_it_had_gone(shop, watch, hook):
    store_alert_addresses(shop.output, [hook.address])
    good, counts = shop.row, []
    for row in (good, "<div>{0}</div>", "<div>{0}</div>", good, "<div>{0}</div>"):
        shop.row = row
        watch()
        counts.append(len(hook.messages))
    assert counts == [0, 1, 1, 1, 2]
    assert hook.messages[0]["type"] == "failure"


def test_a_plain_run_of_a_listed_job_is_recorded_and_told(shop, watch, hook, tmp_path):
    watch()
    save_job(Job(recipe := str(tmp_path / "r.toml"), str(shop.output)))
    store_alert_addresses(shop.output, [hook.address])
    shop.goods[0] = ("item-a", "£0.50")
    assert main(["run", recipe, "-o", str(shop.output)]) == 0
    assert (find_job(shop.output).changes, len(hook.messages)) == ("1 changed", 1)


def test_failed_pages_are_named(shop, watch, hook):
    watch()
    shop.overrides["/list/3"] = Reply("", 404)
    assert watch("--alert", hook.address) == 1
    assert shop.site.url("/list/3") in hook.messages[0]["message"]


def test_a_recipe_that_has_gone_is_told(shop, hook, tmp_path):
    assert main(["watch", str(tmp_path / "no.toml"), "-o", str(shop.output), "--alert", hook.address]) == 2
    assert "no.toml" in hook.messages[0]["message"]


def test_an_alert_that_was_not_delivered_goes_with_the_next_check(shop, watch, hook, capsys, data_folder):
    watch("--alert", hook.address)
    shop.goods[0], hook.routes["*"] = ("item-a", "£0.50"), Reply("down", 500)
    assert watch("--alert", hook.address) == 1
    said = capsys.readouterr().err
    assert "was not sent" in said and "s3cret" not in said
    assert not any(b"s3cret" in path.read_bytes() for path in data_folder.rglob("*") if path.is_file())
    hook.routes["*"] = "ok"
    hook.log.clear()
    assert (watch("--alert", hook.address), watch("--alert", hook.address)) == (0, 0)
    assert ["£0.50" in posted["message"] for posted in hook.messages] == [True]


@pytest.mark.parametrize("address", ["ann@example.com", "nosuch://s3cret", "mailto://"])
def test_a_bad_address_is_refused_before_any_page_is_fetched(shop, watch, address, capsys):
    assert (watch("--alert", address), shop.site.log) == (2, [])
    assert "s3cret" not in capsys.readouterr().err


def test_a_page_cannot_mention_people_or_disguise_a_link_in_a_chat(hook):
    send_alert(
        f"mmost://127.0.0.1:{hook.port}/token", Alert("t", "@everyone <!channel> [bank](http://x.example)")
    )
    text = hook.messages[0]["text"]
    assert "everyone" in text and not set("@<[") & set(text)


@pytest.mark.parametrize("trusted", [True, False])
def test_an_account_as_typed_signs_in_only_to_a_server_that_proves_itself(tmp_path, monkeypatch, trusted):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def sign_in(server, session, envelope, mechanism, login):
        logins.append((login.login.decode(), login.password.decode()))
        return AuthResult(success=True)

    with mail_server(tls_context=context, authenticator=sign_in, auth_required=True) as inbox:
        address = email_address(
            "a+b@example.com; bo@example.com", "me@example.com", "p@s/s: %41#?", f"127.0.0.1:{inbox.port}"
        )
        assert describe_address(address) == "E-mail to a+b@example.com, bo@example.com"
        if trusted:
            send_test("Books", address)
        else:
            with pytest.raises(PluckError, match="not sent"):
                send_test("Books", address)
    assert set(logins) == ({("me@example.com", "p@s/s: %41#?")} if trusted else set())
    assert len(inbox.messages) == 2 * trusted


def test_a_chat_s_own_webhook_address_is_known_and_described_without_its_token():
    assert (
        describe_address("https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ")
        == "Slack"
    )


def test_addresses_go_to_the_keyring_or_else_to_a_private_file(tmp_path, data_folder, private_secrets):
    output, addresses = tmp_path / "a.xlsx", ["json://127.0.0.1/s3cret", "json://127.0.0.1/b"]
    assert store_alert_addresses(output, addresses) and read_alert_addresses(output) == addresses
    [file] = data_folder.rglob("*.txt")
    assert file.read_text() == ""
    keyring.set_keyring(fail.Keyring())
    with pytest.raises(PluckError, match="Unlock the keyring"):
        read_alert_addresses(output)
    assert not store_alert_addresses(output, addresses) and read_alert_addresses(output) == addresses
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    keyring.set_keyring(private_secrets)
    store_alert_addresses(output, [])
    assert (read_alert_addresses(output), private_secrets.entries) == ([], {})
