"""The TLS contexts, which accept the ciphers and the certificates that a browser does."""

from __future__ import annotations

import hashlib
import os
import ssl
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

# Python's own list has no RSA key exchange and no CBC with SHA-1, which are all that some old servers offer.
_CIPHERS = "ECDHE+AESGCM:ECDHE+CHACHA20:DHE+AESGCM:ECDHE+AES:RSA+AESGCM:RSA+AES:!aNULL:!AESCCM:!PSK"
_MOST_INTERMEDIATES = 3
_LOADING_ROOTS = threading.Lock()

HAS_SYSTEM_VERIFIER = sys.platform in ("win32", "darwin")
"""The system's own check knows its keychain and policies, and fetches missing intermediates."""


class OtherCertificate(ssl.SSLError):
    """A site showed another certificate than the pinned one."""

    certificate = b""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.certificate).hexdigest()


class _PinnedContext(ssl.SSLContext):
    fingerprint = ""

    def wrap_socket(self, *arguments: Any, **options: Any) -> ssl.SSLSocket:
        secure = super().wrap_socket(*arguments, **options)
        error = OtherCertificate()
        error.certificate = secure.getpeercert(binary_form=True) or b""
        if error.fingerprint != self.fingerprint:
            secure.close()
            raise error
        return secure


class _SystemContext(ssl.SSLContext):
    def wrap_socket(self, *arguments: Any, **options: Any) -> ssl.SSLSocket:
        truststore: Any = import_module("truststore")
        # It changes its settings during a handshake, so connections do not share one.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.set_ciphers(_CIPHERS)
        secure: ssl.SSLSocket = context.wrap_socket(*arguments, **options)
        return secure


def shared_context() -> ssl.SSLContext:
    """Return the context of ordinary connections, which trusts the system's roots and certifi's.

    Loading those takes a tenth of a second, so threads that come meanwhile wait for the first.
    """
    with _LOADING_ROOTS:
        return _load_roots()


@cache
def _load_roots() -> ssl.SSLContext:
    import certifi

    context = ssl.create_default_context()
    context.set_ciphers(_CIPHERS)
    # Since Python 3.13 this would refuse the certificates that an office's TLS inspection makes.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.load_verify_locations(certifi.where())
    if (extra := os.environ.get("REQUESTS_CA_BUNDLE")) and os.path.isfile(extra):  # noqa: PTH113
        context.load_verify_locations(extra)
    return context


@cache
def pinned_context(fingerprint: str) -> ssl.SSLContext:
    """Return a context that accepts the one certificate with this SHA-256 fingerprint, whoever made it."""
    context = _PinnedContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_ciphers(_CIPHERS)
    context.fingerprint = fingerprint
    return context


@cache
def system_context() -> ssl.SSLContext:
    """Return a context that leaves the check to Windows or macOS."""
    return _SystemContext(ssl.PROTOCOL_TLS_CLIENT)


def has_fetchable_chain(certificate: bytes, host: str, download: Callable[[str], bytes]) -> bool:
    """Whether a certificate passes every check once the intermediates that it points to are downloaded."""
    import ipaddress
    import warnings

    from cryptography import x509
    from cryptography.x509 import verification

    name: x509.DNSName | x509.IPAddress = x509.DNSName(host)
    with suppress(ValueError):
        name = x509.IPAddress(ipaddress.ip_address(host))
    with suppress(ValueError, x509.ExtensionNotFound), warnings.catch_warnings(action="ignore"):
        roots = map(x509.load_der_x509_certificate, shared_context().get_ca_certs(binary_form=True))
        verifier = (
            verification.PolicyBuilder().store(verification.Store(list(roots))).build_server_verifier(name)
        )
        chain = [x509.load_der_x509_certificate(certificate)]
        while len(chain) <= _MOST_INTERMEDIATES and (address := _issuer_address(chain[-1])):
            data = download(address)
            load = x509.load_pem_x509_certificate if b"-----BEGIN" in data else x509.load_der_x509_certificate
            chain.append(load(data))
            with suppress(verification.VerificationError):
                return bool(verifier.verify(chain[0], chain[1:]))
    return False


def _issuer_address(certificate: Any) -> str | None:
    from cryptography import x509
    from cryptography.x509.oid import AuthorityInformationAccessOID

    ways = certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value
    issuers = (way for way in ways if way.access_method == AuthorityInformationAccessOID.CA_ISSUERS)
    addresses = (str(way.access_location.value) for way in issuers)
    return next((address for address in addresses if address.startswith("http://")), None)
