"""A mail server and a webhook on loopback, which keep what they are sent."""

import json
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from sites.server import Site


class Inbox:
    def __init__(self, port):
        self.port, self.messages = port, []
        self.address = f"mailto://127.0.0.1:{port}?from=me@example.com&to=ann@example.com&smtp=127.0.0.1"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(**options):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        inbox = Inbox(probe.getsockname()[1])
    server = Controller(inbox, "127.0.0.1", inbox.port, ready_timeout=60, server_hostname="test", **options)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


class Webhook(Site):
    def __init__(self):
        super().__init__({"*": "ok"})
        self.address = self.url("/hooks/s3cret-token")

    @property
    def messages(self):
        return [json.loads(seen.body) for seen in self.log]
