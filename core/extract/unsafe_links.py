"""Telling the links that change something when they are opened, such as those that delete or sign out."""

import re
from collections import Counter
from functools import cache

from pagepluck.core.document import Element, Page, cache_per_page, tidy

SIGN_OUT_WORDS = (
    r"(?:log|sign)[-_ ]?(?:out|off)|abmelden|ausloggen|uitloggen|afmelden|wyloguj"
    r"|logg?a?[-_ ]u[dt]|loggau[dt]|d(?:e|é)connexion|d(?:e|é)connecter|cerrar[-_ ]?sesi(?:o|ó)n|disconnetti"
    r"|odhl(?:a|á)(?:sit|seni|šení)"
    r"|kijelentkez(?:e|é)s|kirjaudu[-_ ]ulos|(?:в|В)ыйти|退出|登出|ログアウト|로그아웃"
)
"""A regex that also works on UTF-8 bytes."""
_DELETE_WORDS = (
    r"delete|trash|remove|destroy|l(?:ö|oe|o)schen|entfernen|supprimer|effacer|eliminar?|borrar|excluir|apagar"
    r"|remover|cancella|verwijder(?:en)?|usu[nń]|radera|slett?|poista|smazat|hapus|udalit|удалить|删除|刪除|削除|삭제"
)
_COMMANDS = (
    rf"(?:un)?(?:{_DELETE_WORDS}|spam|approve|publish|subscribe)|del|sil|(?:de)?activate|cancel"
    rf"|{SIGN_OUT_WORDS}|salir|sair|esci|cikis"
)
_COMMAND_PARAMETER = r"a[ck]tion|acci?on|acao|azione|actie|akcja|islem|act|do|op|cmd|task|mode"
_SCRIPT = r"(?:\.(?:php|aspx?|jsp|do))?"
_IN_ADDRESS = (
    rf"[?&](?:(?:{_COMMAND_PARAMETER})=(?:\w+\.)?(?:{_COMMANDS})(?:[-_]\w+)?"
    rf"|(?:{_DELETE_WORDS}|del)(?:_?id)?=(?:[1-9]\d*|true)|(?:{SIGN_OUT_WORDS})(?:=1|=true|=)?)(?:&|$)"
    rf"|/(?:\d+/(?:{_DELETE_WORDS})/?(?:\?|$)|(?:{_DELETE_WORDS})(?:/\d+/?(?:\?|$)|(?:\.\w+)?/?\?\w*id=)"
    rf"|(?<!//)(?:{SIGN_OUT_WORDS}){_SCRIPT}/?(?:\?|$))"
)
_TOKEN = re.compile(r"(?i)[?&;](?:\w*(?:csrf|xsrf|nonce)\w*|(?:_|authenticity_|security)token|sesskey)=\w")
_METHOD_ATTRIBUTES = ("data-method", "data-turbo-method")
_CHANGING_METHODS = ("delete", "put", "patch", "post")
_MARKING_ATTRIBUTES = frozenset(("data-confirm", "data-turbo-confirm", "hx-confirm", "hx-delete"))
_CONFIRMS = re.compile(r"(?i)confirm\w*\s*\(")
_LONGEST_WORD = 20


def is_unsafe_address(url: str) -> bool:
    """Whether an address itself says that it deletes something or signs out, in a common language."""
    return _pattern(_IN_ADDRESS).search(url.lower()) is not None


def is_unsafe_link(link: Element) -> bool:
    """Whether a link is unsafe by its address or its markup, or carries a token against forged requests."""
    address = link.get("href", "")
    return is_unsafe_address(address) or _is_marked(link) or _TOKEN.search(address) is not None


@cache_per_page
def marked_addresses(page: Page) -> frozenset[str | None]:
    """Return the addresses of the links that ask first, or that a script sends by another method than GET."""
    return frozenset(page.absolute(a.get("href", "")) for a in page.html_elements("a") if _is_marked(a))


def suspect_addresses(page: Page) -> set[str | None]:
    """Return the addresses that a crawl leaves alone unless the user chose them.

    Besides the marked ones, these carry a token that most links lack, or are a button by their words.
    """
    links = [(a.get("href", ""), tidy(a.text or "").lower()) for a in page.html_elements("a")]
    found = [address for address, _ in links if _TOKEN.search(address)]
    found = found if 2 * len(found) < len(links) else []
    for words, count in Counter(words for _, words in links if len(words) <= _LONGEST_WORD).items():
        # One link that says "Delete" may be a title.
        if _pattern(SIGN_OUT_WORDS if count == 1 else f"{SIGN_OUT_WORDS}|{_DELETE_WORDS}").fullmatch(words):
            found += [address for address, own in links if own == words]
    return {*marked_addresses(page), *map(page.absolute, found)}


def _is_marked(link: Element) -> bool:
    names = link.keys()
    return len(names) > 1 and (
        not _MARKING_ATTRIBUTES.isdisjoint(names)
        or any(
            link.get(name, "").lower() in _CHANGING_METHODS for name in _METHOD_ATTRIBUTES if name in names
        )
        or ("onclick" in names and _CONFIRMS.search(link.get("onclick", "")) is not None)
    )


_pattern = cache(re.compile)
"""These patterns take a while to compile, and most worker processes need none."""
