"""A long list of start addresses in little memory.

A pack is one start that stands for thousands, as a range does: its first address, and all of them compressed
in the fragment. So a run's recipe still holds everything that is needed to resume it.
"""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice

from pagepluck.core.document import WEB, clean_url
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr

SIZE = 5000
_LONGEST = 2000
_MARK = "#pagepluck-pack="
_PACK = re.compile(rf"[^#]*{_MARK}(\d{{1,4}}):(.*)")
# Ranges, keywords and secrets' marks are looked for in the starts themselves.
_PLAIN = re.compile(r"(https?://[^/?\[{#\n]*)[^\[{#\n]*")
_ORIGIN = re.compile(r"\n(https?://[^/?\n]*)")


def packed(addresses: Iterable[str]) -> Iterator[str]:
    """The same starts in the same order. The first few thousand stay as they are."""
    remaining = iter(addresses)
    yield from islice(remaining, SIZE)
    for plain, run in groupby(remaining, _is_plain):
        while some := list(islice(run, SIZE)):
            yield from [_pack(some)] if plain and len(some) > 10 else some


def unpacked(starts: Iterable[str]) -> Iterator[str]:
    for start in starts:
        yield from text_of(start).split("\n") if pack_size(start) else (start,)


def sampled(starts: Iterable[str]) -> Iterator[str]:
    """For those who ask only which sites there are: a pack gives just its origins."""
    for start in starts:
        yield from dict.fromkeys(_ORIGIN.findall("\n" + text_of(start))) if pack_size(start) else (start,)


def text_of(start: str) -> str:
    """A pack's addresses, one a line, to search all at once. Any other start as it is."""
    if not (size := pack_size(start)):
        return start
    try:
        data = zlib.decompressobj().decompress(b64decode(start.rpartition(":")[2]), 4 * SIZE * _LONGEST)
        text = data.decode()
    except (ValueError, zlib.error):
        text = ""
    on_web = text.startswith(WEB) + sum(text.count("\n" + scheme) for scheme in WEB)
    if not size == on_web == text.count("\n") + 1:
        raise AddressError(tr("A list of start addresses is damaged. Give it again with --urls."))
    return text


def pack_size(start: str) -> int:
    """0 for any other start."""
    found = _PACK.match(start) if _MARK in start else None
    return int(found[1]) if found else 0


def _is_plain(address: str) -> bool:
    found = len(address) <= _LONGEST and "secret" not in address and _PLAIN.fullmatch(address)
    return _is_valid(found[1]) if found else False


@lru_cache
def _is_valid(origin: str) -> bool:
    return clean_url(origin + "/") is not None


def _pack(addresses: list[str]) -> str:
    data = zlib.compress("\n".join(addresses).encode(), 1)
    return f"{addresses[0]}{_MARK}{len(addresses)}:{b64encode(data).decode()}"
