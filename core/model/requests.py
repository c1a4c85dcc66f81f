"""What is sent to a site, and how."""

from pagepluck.core.model.value import Value


class Request(Value, frozen=True):
    """One request, ready to send."""

    url: str
    method: str = "GET"
    body: bytes | None = None
    content_type: str | None = None
    referer: str | None = None


class Fetch(Value, frozen=True):
    """A recipe's `[fetch]` table."""

    delay: float = 0.25
    connections: int = 2
    timeout: float = 30
    robots: bool = True
    render: bool = False
    encoding: str | None = None
