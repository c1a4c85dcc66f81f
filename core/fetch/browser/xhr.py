"""A JSON response that a page's scripts received, with the request for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pagepluck.core.recipe import Request


@dataclass(frozen=True)
class XhrResponse:
    request: Request
    data: bytes
    content_type: str | None = "application/json; charset=utf-8"
    headers: Mapping[str, str] = field(default_factory=dict)
    """Those that the script set on its request."""
