import re
from datetime import datetime

import pytest
import trustme

from pagepluck.core.cli import main
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.browser.downloader import BrowserDownloader
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http import tls
from pagepluck.core.fetch.http.certificates import BadCertificate, trust_certificate, trusted_certificates
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch, Request
from sites.catalogue import all_names, catalogue, list_recipe
from sites.saved import saved_rows
from sites.secure import SecureSite

AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1")


@pytest.fixture
def site():
    with SecureSite({"/": "<p>Safe", **catalogue(2)}, CERTIFICATE) as served:
        yield served


@pytest.fixture
def known_authority(tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    tls._load_roots.cache_clear()
    yield
    tls._load_roots.cache_clear()


def get(site, client=None):
    return (client or Fetcher(Fetch(), [])).send(Request(site.url())).data


def refusal(site, client=None):
    seen = len(site.log)
    with pytest.raises(BadCertificate) as caught:
        get(site, client)
    assert len(site.log) == seen
    return caught.value


@pytest.mark.parametrize(
    ("certificate", "words"),
    [
        (trustme.CA().issue_cert("127.0.0.1"), "does not know"),
        (AUTHORITY.issue_cert("other.example"), "another site's name"),
        (AUTHORITY.issue_cert("127.0.0.1", not_after=datetime(2020, 1, 1)), "expired"),
    ],
)
def test_a_problem_is_explained_and_can_be_trusted(site, known_authority, certificate, words):
    site.present(certificate)
    error = refusal(site)
    assert words in str(error) and not error.retry
    trust_certificate(error.origin, error.fingerprint)
    assert get(site) == b"<p>Safe"


def test_trust_is_for_one_certificate_on_one_site(site):
    trust_certificate(site.base, refusal(site).fingerprint)
    client = Fetcher(Fetch(), [])
    assert get(site, client) == get(site, client) == b"<p>Safe"
    with SecureSite({"/": "<p>Other"}, CERTIFICATE) as other:
        refusal(other, client)
    site.present(AUTHORITY.issue_cert("127.0.0.1"))
    assert "not the certificate that you trusted" in str(refusal(site))


def test_a_site_that_mends_its_certificate_goes_on_working(site, known_authority):
    trust_certificate(site.base, "ab" * 32)
    assert get(site) == b"<p>Safe"


def test_a_damaged_list_trusts_nothing(site, data_folder):
    (data_folder / "certificates.json").write_text('{"trusted": 3')
    refusal(site)


def test_from_the_command_line(site, tmp_path, capsys):
    list_recipe(site).save(recipe := tmp_path / "recipe.toml")
    run = ["run", str(recipe), "-o", str(output := tmp_path / "out.jsonl")]
    assert main(run) == 1
    assert f"pagepluck trust {site.base}" in capsys.readouterr().err
    assert (main(["trust", site.url()]), trusted_certificates()) == (1, {})
    fingerprint = re.search(r"[0-9a-f]{64}", capsys.readouterr().err)[0]
    assert [main(["trust", site.url(), given]) for given in ("yes", fingerprint)] == [2, 0]
    assert main(run) == 0
    assert saved_rows(output) == [(name,) for name in all_names(2)]
    assert [main(["trust", site.url(), "--forget"]), main(run)] == [0, 1]


@pytest.mark.browser
def test_the_browser_goes_by_the_same_trust(site):
    with BrowserDownloader(Fetcher(Fetch(delay=0, timeout=60), ())) as renderer:
        with pytest.raises(FetchError, match="certificate"):
            list(renderer.render(Request(site.url()), Level()))
        trust_certificate(site.base, refusal(site).fingerprint)
        assert ["Safe" in view.page.source for view in renderer.render(Request(site.url()), Level())] == [
            True
        ]
