"""A long list of start addresses in little memory.

A pack is one start that stands for thousands, as a range does: its first address, and all of them compressed
in the fragment. So a run's recipe still holds everything that is needed to resume it.
"""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from pagepluck.core.documents.urls import WEB, clean_url
from pagepluck.core.fetch.failures import AddressError
from pagepluck.core.words import tr

SIZE = 5000
_LONGEST = 2000
_MARK = "#pagepluck-pack="
_PACK = re.compile(rf"[^#]*{_MARK}(\d{{1,4}}):(.*)")
# Ranges, keywords and secrets' marks are looked for in the starts themselves.
_SPECIAL = re.compile(r"[\[{#\n]|secret")


def packed(addresses: Iterable[str]) -> Iterator[str]:
    """The same starts in the same order. The first few thousand stay as they are."""
    remaining = iter(addresses)
    yield from islice(remaining, SIZE)
    for plain, run in groupby(remaining, _is_plain):
        while some := list(islice(run, SIZE)):
            yield from [_pack(some)] if plain and len(some) > 10 else some


def unpacked(starts: Iterable[str]) -> Iterator[str]:
    for start in starts:
        yield from _unpack(start) if pack_size(start) else (start,)


def pack_size(start: str) -> int:
    """0 for any other start."""
    found = _PACK.match(start) if _MARK in start else None
    return int(found[1]) if found else 0


def _is_plain(address: str) -> bool:
    fits = address.startswith(WEB) and len(address) <= _LONGEST and not _SPECIAL.search(address)
    return fits and clean_url(address) is not None


def _pack(addresses: list[str]) -> str:
    data = zlib.compress("\n".join(addresses).encode(), 1)
    return f"{addresses[0]}{_MARK}{len(addresses)}:{b64encode(data).decode()}"


def _unpack(pack: str) -> list[str]:
    try:
        data = zlib.decompressobj().decompress(b64decode(pack.rpartition(":")[2]), 4 * SIZE * _LONGEST)
        addresses = data.decode().split("\n")
    except (ValueError, zlib.error):
        addresses = []
    if len(addresses) != pack_size(pack) or not all(address.startswith(WEB) for address in addresses):
        raise AddressError(tr("A list of start addresses is damaged. Give it again with --urls."))
    return addresses
