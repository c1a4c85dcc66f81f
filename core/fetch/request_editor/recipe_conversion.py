"""Converting between a recipe's start request and a draft in the editor."""

from collections.abc import Mapping

from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.request_editor.credentials import save_basic_auth, save_proxy
from pagepluck.core.fetch.request_editor.request_draft import RequestDraft, header_entries, with_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import KEYWORD, Fetch, Pair, Request, Send, first_url
from pagepluck.core.secrets import (
    SECRET_PLACEHOLDER,
    RequestField,
    entries_of,
    query_encoding,
    redact_address,
    redact_entries,
    redact_json,
    secret_placeholder,
    store_in_keyring,
)


def draft_of(address: str, fetch: Fetch, encoding: str = "utf-8") -> RequestDraft:
    """Return the recipe's request for editing. `encoding` is that of the site's page, if one is open."""
    send = fetch.send or Send("GET")
    own = (("User-Agent", fetch.user_agent), ("Referer", fetch.referer))
    return RequestDraft(
        address,
        method=send.method,
        headers=entries_of((*(Pair(name, value) for name, value in own if value), *fetch.headers)),
        fields=entries_of(send.fields),
        files=tuple(RequestField(pair.name, secret_placeholder(pair.value), True) for pair in send.files),
        multipart=send.multipart,
        body=send.body,
        content_type=send.content_type,
        repeat=send.repeat,
        encoding=fetch.request_encoding or query_encoding(address, encoding),
    )


def script_draft(request: Request, headers: Mapping[str, str], fetch: Fetch) -> RequestDraft:
    """Return the draft of a request that a page's script made for its data, which is safe to repeat."""
    given = header_entries(pair for pair in headers.items() if pair[0].lower() != "content-type")
    names = {entry.name.lower() for entry in given}
    kept = tuple(entry for entry in draft_of(request.url, fetch).headers if entry.name.lower() not in names)
    draft = RequestDraft(request.url, request.method, headers=kept + given, repeat=True)
    if request.body:
        draft = with_body(draft, request.body.decode(errors="replace"), request.content_type)
    return draft


def apply_draft(draft: RequestDraft, fetch: Fetch) -> tuple[str, Fetch]:
    """Store a draft's secrets, and return the start address and settings that send it."""
    address = redact_address(draft.address, draft.encoding, draft.secret_query)
    url = first_url(address)
    headers = redact_entries(url, draft.headers)
    agent = next(
        (
            pair
            for pair in headers
            if pair.name.lower() == "user-agent" and not SECRET_PLACEHOLDER.search(pair.value)
        ),
        None,
    )
    send = _build_send(url, draft)
    is_encoded = draft.encoding != "utf-8" and (KEYWORD.search(address) or (send and send.fields))
    fetch = fetch.but(
        headers=tuple(pair for pair in headers if pair is not agent),
        user_agent=agent and agent.value,
        referer=None,
        send=send,
        request_encoding=draft.encoding if is_encoded else None,
    )
    fetch = save_basic_auth(fetch, url, *draft.basic) if draft.basic else fetch
    return address, save_proxy(fetch, draft.proxy) if draft.proxy else fetch


def _build_send(url: str, draft: RequestDraft) -> Send | None:
    if draft.method == "GET":
        return None
    if draft.body and (draft.fields or draft.files):
        raise FetchError(tr("A request has one body. Empty either its form and files, or its JSON or text."))
    files = tuple(_store_file_path(url, entry) for entry in draft.files)
    body = draft.body and redact_json(url, draft.body)
    send = Send(fields=redact_entries(url, draft.fields), files=files, multipart=draft.multipart, body=body)
    return send.but(method=draft.method, content_type=draft.content_type, repeat=draft.repeat)


def _store_file_path(url: str, entry: RequestField) -> Pair:
    """Store a file's path as a secret, and return the field that names that secret."""
    if not entry.value:
        raise FetchError(
            tr('No file is chosen for the field "{}". Choose one, or remove the field.').format(entry.name)
        )
    marked = SECRET_PLACEHOLDER.fullmatch(store_in_keyring(url, f"file {entry.name}", entry.value))
    return Pair(entry.name, marked[1] if marked else "")
