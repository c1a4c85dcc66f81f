import trustme
from PySide6.QtWidgets import QApplication

from pagepluck.core.fetch.http.certificates import trusted_certificates
from sites.secure import SecureSite


def test_a_certificate_is_trusted_only_when_the_user_says_so(user):
    with SecureSite({"/": "<p>Safe"}, trustme.CA().issue_cert("127.0.0.1")) as site:
        for answer in ("Cancel", "Trust it for this site"):
            user.open(site.url())
            assert "does not know" in user.notice("error")
            assert (site.log, trusted_certificates()) == ([], {})
            user.press("More about this…")
            user.press(answer, QApplication.activeModalWidget())
        user.wait(lambda: user.state.page)
        assert user.state.page.source == "<p>Safe"
        user.choose_from("recipe", "Stop trusting a certificate", site.base)
        user.wait(lambda: not trusted_certificates())
