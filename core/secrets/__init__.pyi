from .detect import secret_names_in as secret_names_in
from .form_fields import (
    RequestField as RequestField,
    decode_fields as decode_fields,
    field_entry as field_entry,
    query_encoding as query_encoding,
    query_of as query_of,
    with_query as with_query,
)
from .inline_secrets import redact_inline_secrets as redact_inline_secrets
from .proxy_address import ProxyAddress as ProxyAddress, proxy_url as proxy_url
from .redact import (
    entries_of as entries_of,
    redact_address as redact_address,
    redact_addresses as redact_addresses,
    redact_entries as redact_entries,
    redact_json as redact_json,
    store_in_keyring as store_in_keyring,
)
from .substitute import KnownSecrets as KnownSecrets, RecipeSecrets as RecipeSecrets, as_bytes as as_bytes
from .system_keyring import (
    delete_entry as delete_entry,
    has_keyring as has_keyring,
    read_entry as read_entry,
    write_entry as write_entry,
)
from .vault import (
    SECRET_PLACEHOLDER as SECRET_PLACEHOLDER,
    count_unsaved_secrets as count_unsaved_secrets,
    delete_secret as delete_secret,
    find_secret as find_secret,
    inline_secrets_for as inline_secrets_for,
    missing_secret as missing_secret,
    secret_name as secret_name,
    secret_placeholder as secret_placeholder,
    store_secret as store_secret,
)
from .wanted_secret import (
    SESSION as SESSION,
    WantedSecret as WantedSecret,
    secret_wanted_by as secret_wanted_by,
)
