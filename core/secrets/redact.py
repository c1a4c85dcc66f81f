"""Replacing the secrets in addresses, fields and JSON by placeholders, and storing their values."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from pagepluck.core.document import WEB, site_of
from pagepluck.core.recipe import Pair, complete_address, first_url
from pagepluck.core.secrets.detect import is_account_key, is_secret, secret_names_in
from pagepluck.core.secrets.form_fields import RequestField, query_encoding, query_of, with_query
from pagepluck.core.secrets.vault import (
    SECRET_PLACEHOLDER,
    find_secret,
    secret_name,
    secret_placeholder,
    store_secret,
)
from pagepluck.core.unique_names import numbered_names

StoreSecret = Callable[[str, str, str], str]
"""Stores the value that goes to an address under a label, and returns its placeholder."""

_JSON_TEXT = re.compile(r'"([^"\\]+)"(\s*:\s*)"((?:\\.|[^"\\])*)"')
_MOST_KEYS = 100
_MOST_KEYS_A_SITE = 10


def store_in_keyring(url: str, label: str, value: str) -> str:
    """Store a value under a free name, and return its placeholder. Another recipe may use a taken name."""
    if SECRET_PLACEHOLDER.search(value):
        return value
    name = next(
        name for name in map(secret_name, numbered_names(label)) if find_secret(url, name) in (None, value)
    )
    store_secret(url, name, value)
    return secret_placeholder(name)


def redact_address(
    address: str,
    encoding: str = "utf-8",
    names: Collection[str] | None = None,
    store: StoreSecret = store_in_keyring,
) -> str:
    """Replace the named values of a query, or else any that look like a token, by placeholders."""
    address = complete_address(address)
    if "?" not in address:
        return address
    encoding = query_encoding(address, encoding)
    query = query_of(address, encoding) if address.startswith(WEB) else ()
    if names is not None:
        query = tuple(entry.but(secret=entry.name in names) for entry in query)
    if not any(entry.secret for entry in query):
        return address
    return with_query(address, entries_of(redact_entries(first_url(address), query, store)), encoding)


def redact_addresses(starts: Sequence[str], store: StoreSecret = store_in_keyring) -> tuple[str, ...]:
    """Redact a list of addresses. A token that differs for each address belongs to its page, and stays."""
    names = {name for name, values in _tokens(starts).items() if _are_users_own(name, values)}
    return tuple(_redact_starts(starts, names, store) if names else starts)


def _tokens(starts: Sequence[str]) -> dict[str, set[tuple[str, str]]]:
    """Return by name each site and value that looks secret, until there are too many to be a user's."""
    tokens: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    found = secret_names_in("\n".join(starts))
    for start in starts if found else ():
        names = {name for name in found if len(tokens[name]) <= _MOST_KEYS}
        for entry in query_of(start, "latin-1") if names and "?" in start else ():
            if entry.secret and entry.name in names:
                tokens[entry.name].add((site_of(start), entry.value))
    return tokens


def _are_users_own(name: str, values: Collection[tuple[str, str]]) -> bool:
    at_one_site = max(Counter(site for site, _ in values).values(), default=0)
    return len(values) <= _MOST_KEYS and (at_one_site <= _MOST_KEYS_A_SITE or is_account_key(name))


def _redact_starts(starts: Iterable[str], names: set[str], store: StoreSecret) -> Iterator[str]:
    for start in starts:
        if names.isdisjoint(secret_names_in(start)):
            yield start
        else:
            yield redact_address(start, names=names, store=store)


def redact_entries(
    url: str, entries: Iterable[RequestField], store: StoreSecret = store_in_keyring
) -> tuple[Pair, ...]:
    return tuple(
        Pair(entry.name, store(url, entry.name, entry.value) if entry.secret and entry.value else entry.value)
        for entry in entries
    )


def entries_of(pairs: tuple[Pair, ...]) -> tuple[RequestField, ...]:
    return tuple(
        RequestField(pair.name, pair.value, SECRET_PLACEHOLDER.search(pair.value) is not None)
        for pair in pairs
    )


def redact_json(url: str, body: str, store: StoreSecret = store_in_keyring) -> str:
    return _JSON_TEXT.sub(lambda found: _redact_json_member(url, found, store), body)


def _redact_json_member(url: str, found: re.Match[str], store: StoreSecret) -> str:
    if not is_secret(found[1], found[3]):
        return found[0]
    try:
        value = json.loads(f'"{found[3]}"')
    except ValueError:
        value = found[3]
    return f'"{found[1]}"{found[2]}"{store(url, found[1], value)}"'
