# ruff: noqa: E501  (pages are easier to read with a statement a line)
import pytest

from pagepluck.core.errors import FetchError, SecretError, SignedOut
from pagepluck.core.fetch.browser.downloader import own_renderer
from pagepluck.core.recipe.browser_steps import Step
from pagepluck.core.recipe.requests import Fetch, Request
from sites.server import Site

SEARCH = (
    """<form action=/found><input name=q><select name=in><option>All<option value=p>Poetry</select></form>"""
)
LOGIN = """<input id=name><input id=word type=password>
<button onclick="if (word.value == 'quince') document.body.innerHTML = `<li>${word.value.length}`">In</button>"""
SIGN_IN = (
    Step("type", "//*[@id='word']", secret="word", optional=True),
    Step("click", "//button", optional=True),
)


@pytest.fixture
def keep(monkeypatch, site):
    def keep(value):
        monkeypatch.setenv("PAGEPLUCK_SECRET_WORD", value)
        monkeypatch.setenv("PAGEPLUCK_SECRET_WORD_SITE", site.base)

    return keep


def test_type_choose_and_enter(read, site):
    site.routes["/found"] = lambda seen: f"<li>{seen.query['q']} {seen.query['in']}</li>"
    text = '"it\'s" \\ ${x}'
    steps = (
        Step("type", "//input", text=text),
        Step("choose", "//select", text="Poetry"),
        Step("enter", "//input"),
    )
    assert read(SEARCH, steps=steps) == [f"{text} p"]


def test_click_in_a_shadow_root_in_another_sites_frame_then_wait(read):
    framed = """<p id=host></p><script>
      host.attachShadow({ mode: "open" }).innerHTML = "<button>Show</button>";
      host.shadowRoot.firstChild.onclick = () => setTimeout(() => (document.body.innerHTML = "<li>in</li><b>ok</b>"), 200);
    </script>"""
    with Site({"/": framed}, host="127.0.0.2") as other:
        steps = (Step("click", "//button[.='Show']"), Step("wait", "//b"))
        assert read(f"<iframe src={other.url('/')}></iframe>", steps=steps) == ["in"]


def test_scroll_step(read):
    html = "<ul id=list style='height: 5000px'></ul><script>onscroll = () => (list.innerHTML = '<li>low')</script>"
    assert read(html, steps=(Step("scroll"),)) == ["low"]


def test_missing_element_names_the_step(read):
    with pytest.raises(FetchError, match=r'Step 1 \(click\) did not find "Accept"'):
        read("<li>a</li>", steps=(Step("click", "//button", "Accept"),))


def test_secret_is_typed(read, keep):
    keep("quince")
    assert read(LOGIN, steps=SIGN_IN) == ["6"]


def test_refused_password_is_said(read, keep):
    keep("wrong")
    with pytest.raises(SignedOut, match="still asks for a password"):
        read(LOGIN, steps=SIGN_IN)


def test_sign_in_is_skipped_whole_when_already_signed_in(read):
    assert read("<li>a</li><button onclick='document.body.innerHTML=1'>Sign out</button>", steps=SIGN_IN) == [
        "a"
    ]


def test_secret_is_not_typed_where_it_would_show(read, keep):
    keep("quince")
    with pytest.raises(SecretError, match="not for a password"):
        read(LOGIN, steps=(Step("type", "//*[@id='name']", secret="word"),))


def test_secret_is_not_typed_into_another_sites_frame(read, keep):
    keep("quince")
    with Site({"/": LOGIN}, host="127.0.0.2") as other, pytest.raises(SecretError, match="was not sent"):
        read(f"<iframe src={other.url('/')}></iframe>", steps=SIGN_IN)


def test_sign_in_that_is_held_in_local_storage_reaches_the_next_browser(read, site):
    read(
        "<button onclick=\"localStorage.token = 'key'\">In</button><li>a</li>",
        steps=(Step("click", "//button"),),
    )
    with own_renderer(Fetch(), (), Request(site.url("/"))) as another:
        assert read("<li><script>document.write(localStorage.token)</script>", by=another) == ["key"]
