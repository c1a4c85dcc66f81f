"""Recognising a check for robots, a login or an empty scripted shell in place of the real page."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from pagepluck.core.document import Element, Page, cache_per_page, visible_text
from pagepluck.core.errors import BlockKind, FetchError
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr

_CHALLENGE_TITLE = re.compile(
    rb"just a moment|one moment, please|attention required|access denied|security check|captcha"
    rb"|robot|bot check|checking (?:your|the) |pardon our interruption"
    rb"|verif(?:y|ication)|are you (?:a )?human|ddos",
    re.IGNORECASE,
)
_CHALLENGE_BODY = re.compile(
    rb"captcha|challenge|cf[-_]chl|turnstile|incapsula|checking your browser"
    rb"|(?:are|are you|you're) (?:a )?(?:human|robot)|not a (?:ro)?bot|unusual traffic",
    re.IGNORECASE,
)
_CAPTCHA = re.compile(r"captcha|turnstile|not a (?:ro)?bot|验证码", re.IGNORECASE)
_OUTAGE = re.compile(
    r"(?:database|server|internal|fatal) error|error establishing|try (?:again )?later|too many requests"
    r"|rate limit|service (?:is )?(?:temporarily )?unavailable|(?:under|for) maintenance|系统繁忙|过于频繁",
    re.IGNORECASE,
)
_TITLE = re.compile(rb"<title[^>]*>([^<]{0,200})", re.IGNORECASE)
_PASSWORD_FIELD = re.compile(rb"""type\s*=\s*["']?password""", re.IGNORECASE)
_LOGIN_ADDRESS = re.compile(
    r"(?<![a-z])(?:(?:log|sign)[-_]?(?:in|on)|sso|auth|authorize|sessions?/new|anmelden|connexion)(?![a-z-])",
    re.IGNORECASE,
)
_SHOWN_NAMES = ".//input[not(@type = 'hidden')]/@name | .//img/@src | .//div/@class"
_CHOICE_FORMS = (
    "//form[.//button or .//input[@type='submit']]"
    "[not(.//input[not(@type) or @type='text' or @type='search' or @type='password' or @type='email'])]"
)
_MOST_GATE_FORMS, _MOST_GATE_LINKS = 4, 25
_LARGEST_BLOCK_PAGE = 32_000
_FEW_WORDS = 600
_ALMOST_NO_WORDS = 200

SIGN_IN = tr("Set a login under Login, or open the page in Browse mode and sign in.")


def challenge_message(url: str) -> str:
    return tr(
        "The site put a check for robots in front of {}. "
        "Open the page in Browse mode and pass the check yourself, then run again with a longer delay "
        "between requests."
    ).format(url)


def is_challenge(response: Response) -> bool:
    """Whether a response is a check for robots. A page with a captcha in one of its forms is not."""
    refused = response.status in (202, 403, 405, 429, 503)
    if refused and ("cf-mitigated" in response.headers or "x-amzn-waf-action" in response.headers):
        return True
    if not refused:
        title = len(response.data) < _LARGEST_BLOCK_PAGE and _TITLE.search(response.data, 0, 4096)
        if not (title and _CHALLENGE_TITLE.search(title[1])):
            return False
    is_markup = response.data.lstrip().startswith(b"<")
    if not (is_markup and _CHALLENGE_BODY.search(response.data, 0, 10 * _LARGEST_BLOCK_PAGE)):
        return False
    return is_short(Page.from_bytes(response.data, response.url, "text/html"))


def is_login_redirect(response: Response) -> bool:
    """Whether the site redirected to a login instead of giving the page."""
    return bool(response.redirects) and (
        _is_login_address(response.url) and not _is_login_address(response.redirects[0].url)
    )


def is_consent_redirect(response: Response) -> bool:
    """Whether the site redirected to a form that asks for a choice, and that carries the way back."""
    if not response.redirects or b"<form" not in response.data.lower():
        return False
    asked, reached = urlsplit(response.redirects[0].url), urlsplit(response.url)
    if asked.path.rstrip("/") == reached.path.rstrip("/") or (page := response.page()).kind != "html":
        return False
    forms = page.xpath(_CHOICE_FORMS)
    actions = (_split(form.get("action", "")).query for form in forms)
    carried = [value for query in (reached.query, *actions) for _, value in parse_qsl(query)]
    carried += [value for form in forms for value in form.xpath(".//input[@type='hidden']/@value")]
    ways_back = (_split(unquote(value)).path for value in carried if value.startswith(("/", "http", "%2F")))
    is_gate = len(forms) <= _MOST_GATE_FORMS and len(page.xpath("//a[@href]")) <= _MOST_GATE_LINKS
    return bool(forms) and is_gate and unquote(asked.path) in ways_back


def _split(address: str) -> SplitResult:
    """Split an address from a page. One that is malformed has no parts."""
    try:
        return urlsplit(address)
    except ValueError:
        return urlsplit("")


def has_login_link(response: Response) -> bool:
    """Whether a page offers to sign in."""
    page = response.page()
    links = page.xpath("//a/@href") if page.kind == "html" else ()
    return has_password_field(response.data) or any(map(_is_login_address, links))


def has_password_field(data: bytes) -> bool:
    return _PASSWORD_FIELD.search(data) is not None


def empty_page_error(page: Page) -> FetchError | None:
    """Return the error for a page that is blocked or empty, or None for an ordinary page."""
    if page.kind != "html":
        return None
    if not page.data.strip():
        text = tr("{} is empty. The site may turn programs away: try it in Browse mode.")
        return FetchError(text.format(page.url))
    if block_kind := _find_block(page):
        return _blocked_error(page, block_kind)
    if is_empty_shell(page):
        text = tr(
            "{} is nearly empty until its JavaScript has run. "
            "Turn on Run JavaScript, or set render = true under [fetch] in the recipe."
        )
        return FetchError(text.format(page.url))
    return None


def no_rows_error(page: Page) -> FetchError | None:
    """Return `empty_page_error`, or the error for an outage that the site tells of only in words."""
    if error := empty_page_error(page):
        return error
    if page.kind == "html" and is_short(page) and (said := _OUTAGE.search(_words(page))):
        text = tr('{} says "{}" in place of its content. Try again later.')
        return FetchError(text.format(page.url, said[0]), retry=True)
    return None


def search_form_error(page: Page, form: Element, *, had_login: bool) -> FetchError | None:
    """Return the error for a page with the search form and no rows, if it wants a captcha or a login."""
    shown = (visible_text(form), *form.xpath(_SHOWN_NAMES))
    is_asked = _find_block(page) == "challenge" and _CHALLENGE_BODY.search(_words(page).encode())
    if is_asked or _CAPTCHA.search(" ".join(shown)):
        return _blocked_error(page, "challenge")
    return _blocked_error(page, "login") if has_password_field(page.data) and not had_login else None


def _blocked_error(page: Page, block_kind: BlockKind) -> FetchError:
    login = tr("{} asks for a login. {}").format(page.url, SIGN_IN)
    return FetchError(login if block_kind == "login" else challenge_message(page.url), block_kind=block_kind)


def _find_block(page: Page) -> BlockKind | None:
    if has_password_field(page.data):
        return "login" if is_short(page) or _is_login_address(page.url) else None
    return "challenge" if is_short(page) and _CHALLENGE_BODY.search(page.data) else None


def is_login_or_challenge_url(url: str) -> bool:
    return _is_login_address(url) or _CHALLENGE_BODY.search(url.partition("?")[0].encode()) is not None


def is_empty_shell(page: Page) -> bool:
    """Whether a page has scripts, and either next to no words or an empty place for an app to fill."""
    if not has_scripts(page):
        return False
    mount = "//body//*[@id='root' or @id='app' or @id='__next' or @id='__nuxt' or self::app-root]"
    if page.xpath(f"{mount}[not(*)][string-length(normalize-space()) < 20]"):
        return True
    words = _words(page)
    return len(words) < _ALMOST_NO_WORDS and (not words or bool(re.search(r"(?i)javascript|loading", words)))


def has_scripts(page: Page) -> bool:
    return bool(page.xpath("//script[not(contains(@type, 'json'))]"))


def is_short(page: Page) -> bool:
    """Whether a page has too few words to be content."""
    return len(_words(page)) < _FEW_WORDS


@cache_per_page
def _words(page: Page) -> str:
    body = page.root.find("body")
    return "" if body is None else visible_text(body)


def _is_login_address(url: str) -> bool:
    return _LOGIN_ADDRESS.search(url.partition("?")[0]) is not None
