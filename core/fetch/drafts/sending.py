"""A recipe's start request as a draft, and a draft as the settings that send it."""

from collections.abc import Mapping

from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.drafts.access import keep_basic, keep_proxy
from pagepluck.core.fetch.drafts.draft import (
    Draft,
    Entry,
    encoding_of,
    header_entries,
    with_body,
)
from pagepluck.core.fetch.drafts.keeping import (
    entries_of,
    in_keyring,
    keep_address,
    keep_entries,
    keep_in_json,
)
from pagepluck.core.fetch.failures import FetchError
from pagepluck.core.fetch.secrets.vault import MARK, mark
from pagepluck.core.model.requests import KEYWORD, Fetch, Pair, Request, Send
from pagepluck.core.words import tr


def draft_of(address: str, fetch: Fetch, encoding: str = "utf-8") -> Draft:
    """The recipe's request for editing. `encoding` is that of the site's page, if one is open."""
    send = fetch.send or Send("GET")
    own = (("User-Agent", fetch.user_agent), ("Referer", fetch.referer))
    return Draft(
        address,
        method=send.method,
        headers=entries_of((*(Pair(name, value) for name, value in own if value), *fetch.headers)),
        fields=entries_of(send.fields),
        files=tuple(Entry(pair.name, mark(pair.value), True) for pair in send.files),
        multipart=send.multipart,
        body=send.body,
        content_type=send.content_type,
        repeat=send.repeat,
        encoding=fetch.request_encoding or encoding_of(address, encoding),
    )


def script_draft(request: Request, headers: Mapping[str, str], fetch: Fetch) -> Draft:
    """For a request that a page's script made to get its data, and which is therefore safe to repeat."""
    given = header_entries(pair for pair in headers.items() if pair[0].lower() != "content-type")
    names = {entry.name.lower() for entry in given}
    kept = tuple(entry for entry in draft_of(request.url, fetch).headers if entry.name.lower() not in names)
    draft = Draft(request.url, request.method, headers=kept + given, repeat=True)
    if request.body:
        draft = with_body(draft, request.body.decode(errors="replace"), request.content_type)
    return draft


def keep_draft(draft: Draft, fetch: Fetch) -> tuple[str, Fetch]:
    """The start address and settings that send this request."""
    address = keep_address(draft.address, draft.encoding, draft.secret_query)
    url = first_url(address)
    headers = keep_entries(url, draft.headers)
    agent = next(
        (pair for pair in headers if pair.name.lower() == "user-agent" and not MARK.search(pair.value)), None
    )
    send = _send(url, draft)
    is_encoded = draft.encoding != "utf-8" and (KEYWORD.search(address) or (send and send.fields))
    fetch = fetch.but(
        headers=tuple(pair for pair in headers if pair is not agent),
        user_agent=agent and agent.value,
        referer=None,
        send=send,
        request_encoding=draft.encoding if is_encoded else None,
    )
    fetch = keep_basic(fetch, url, *draft.basic) if draft.basic else fetch
    return address, keep_proxy(fetch, draft.proxy) if draft.proxy else fetch


def _send(url: str, draft: Draft) -> Send | None:
    if draft.method == "GET":
        return None
    if draft.body and (draft.fields or draft.files):
        raise FetchError(tr("A request has one body. Empty either its form and files, or its JSON or text."))
    files = tuple(_file(url, entry) for entry in draft.files)
    body = draft.body and keep_in_json(url, draft.body)
    send = Send(fields=keep_entries(url, draft.fields), files=files, multipart=draft.multipart, body=body)
    return send.but(method=draft.method, content_type=draft.content_type, repeat=draft.repeat)


def _file(url: str, entry: Entry) -> Pair:
    """A recipe has only the name of the secret that holds the file's path."""
    if not entry.value:
        raise FetchError(
            tr('No file is chosen for the field "{}". Choose one, or remove the field.').format(entry.name)
        )
    marked = MARK.fullmatch(in_keyring(url, f"file {entry.name}", entry.value))
    return Pair(entry.name, marked[1] if marked else "")
