import datetime
import ipaddress
import ssl

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http import tls
from pagepluck.core.fetch.http.certificates import BadCertificate
from pagepluck.core.recipe.requests import Fetch, Request
from sites.secure import SecureSite
from sites.server import Reply, Site

PEM = serialization.Encoding.PEM


@pytest.fixture
def root(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    tls._load_roots.cache_clear()
    yield authority
    tls._load_roots.cache_clear()


def get(site):
    return Fetcher(Fetch(), []).send(Request(site.url())).data


def lone_leaf(issuer, issuer_url=None, address="127.0.0.1", *, has_key_id=True):
    """A certificate that is sent without its chain."""
    key = trustme.KeyType.ECDSA._generate_key()
    signer = serialization.load_pem_private_key(issuer.private_key_pem.bytes(), None)
    today = datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Shop")])
    name = x509.load_pem_x509_certificate(issuer.cert_pem.bytes()).subject
    days = today - datetime.timedelta(1), today + datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, subject, key.public_key(), 7, *days)
    extensions = [x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])]
    if has_key_id:
        extensions.append(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()))
    if issuer_url:
        way = x509.AuthorityInformationAccessOID.CA_ISSUERS, x509.UniformResourceIdentifier(issuer_url)
        extensions.append(x509.AuthorityInformationAccess([x509.AccessDescription(*way)]))
    for extension in extensions:
        builder = builder.add_extension(extension, critical=False)
    secret = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return trustme.LeafCert(secret, builder.sign(signer, hashes.SHA256()).public_bytes(PEM), [])


@pytest.mark.parametrize("cipher", ["AES128-GCM-SHA256", "AES256-SHA", "ECDHE-RSA-AES128-SHA"])
def test_an_old_servers_ciphers(root, cipher):
    with SecureSite({"/": "<p>Old"}, root.issue_cert("127.0.0.1", key_type=trustme.KeyType.RSA)) as site:
        site._context.maximum_version = ssl.TLSVersion.TLSv1_2
        site._context.set_ciphers(cipher)
        assert get(site) == b"<p>Old"


def test_a_certificate_with_no_authority_key_identifier(root):
    with SecureSite({"/": "<p>Office"}, lone_leaf(root, has_key_id=False)) as site:
        assert get(site) == b"<p>Office"


@pytest.mark.skipif(tls.HAS_SYSTEM_VERIFIER, reason="The system fetches it, and does not know this root")
@pytest.mark.parametrize("fault", [None, "unknown root", "another name", "gone"])
def test_a_missing_intermediate_is_fetched_but_never_trusted_by_itself(root, fault):
    issuer = trustme.CA() if fault == "unknown root" else root.create_child_ca()
    served = Reply(ssl.PEM_cert_to_DER_cert(issuer.cert_pem.bytes().decode()))
    with Site({} if fault == "gone" else {"/ca.der": served}) as authority:
        leaf = lone_leaf(
            issuer, authority.url("/ca.der"), "127.0.0.2" if fault == "another name" else "127.0.0.1"
        )
        with SecureSite({"/": "<p>Whole"}, leaf) as site:
            if fault is None:
                assert get(site) == b"<p>Whole"
            else:
                with pytest.raises(BadCertificate):
                    get(site)
                assert not site.log
