"""A site with a certificate, on loopback."""

import ssl

from sites.server import Site


class SecureSite(Site):
    """`certificate` is trustme's."""

    def __init__(self, routes, certificate):
        super().__init__(routes)
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.present(certificate)
        self._server.socket = self._context.wrap_socket(self._server.socket, server_side=True)
        self.base = self.base.replace("http:", "https:")

    def present(self, certificate):
        certificate.configure_cert(self._context)
