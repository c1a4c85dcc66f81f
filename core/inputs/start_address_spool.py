"""Holds a run's start addresses in compressed blocks, so that millions take little memory."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec import msgpack

from pagepluck.core.recipe import Fetch, complete_address
from pagepluck.core.secrets import redact_inline_secrets, secret_names_in

BLOCK = 5000
"""Addresses that are compressed together."""
# With no range, keyword, secret's mark or route, an address needs no more checks than its origin does.
_PLAIN = re.compile(r"(https?://[^/?\[{#\s@]*)(?:[/?][^\[{#\s]*)?")
_decode = msgpack.Decoder(list[str]).decode


class StartList(NamedTuple):
    """Start addresses as they were given, in compressed blocks."""

    blocks: tuple[bytes, ...]
    sample: tuple[str, ...]
    """The first block, and each later address that names a new origin or is more than a plain address.

    It stands for the list wherever sites, files, keywords or secrets are looked for.
    """
    unsampled: int
    """How many addresses the sample leaves out."""

    @classmethod
    def of(cls, addresses: Iterable[str]) -> StartList:
        """Read the addresses once, a block at a time."""
        remaining = (address for address in addresses if address.strip())
        blocks: list[bytes] = []
        sample: list[str] = []
        origins: set[str] = set()
        count = 0
        while block := list(islice(remaining, BLOCK)):
            for place, address in enumerate(block):
                plain = "secret" not in address and _PLAIN.fullmatch(address)
                if plain and blocks and plain[1] in origins:
                    continue
                if plain:
                    origins.add(plain[1])
                block[place] = complete_address(address)
                sample.append(block[place])
            blocks.append(compress_starts(block))
            count += len(block)
        return cls(tuple(blocks), tuple(sample), count - len(sample))

    def addresses(self) -> Iterator[str]:
        """Yield every address, in order."""
        return decompress_starts(self.blocks)

    def without_secrets(self, fetch: Fetch) -> tuple[StartList, Fetch]:
        """Return the list and the settings with placeholders in place of the secrets that they spell out."""
        texts = ("\n".join(decompress_starts([block])) for block in self.blocks)
        given = (
            tuple(self.addresses()) if self.unsampled and any(map(secret_names_in, texts)) else self.sample
        )
        starts, fetch = redact_inline_secrets(given, fetch)
        return self if starts == given else StartList.of(starts), fetch


def compress_starts(addresses: list[str]) -> bytes:
    """Compress addresses into one block, the form that a run store keeps."""
    return zlib.compress(msgpack.encode(addresses), 1)


def decompress_starts(blocks: Iterable[bytes]) -> Iterator[str]:
    """Yield the addresses of each block."""
    return chain.from_iterable(_decode(zlib.decompress(block)) for block in blocks)
