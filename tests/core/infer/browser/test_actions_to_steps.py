import json

import pytest

from pagepluck.core.infer.browser.actions_to_steps import Recording
from pagepluck.core.recipe.requests import Request

URL = "http://shop.test/"


def report(action, html, **more):
    """The element that holds the word HERE is the one acted on."""
    html = html.replace(" HERE", ' data-pluck-node="a.1"')
    frame = {"path": "", "url": URL, "html": html, "size": len(html)}
    return json.dumps({"action": action, "frame": frame, "node": "a.1", **more})


def record(*reports):
    recording = Recording(Request(URL))
    for each in reports:
        recording = recording.after(each, URL)
    return recording


@pytest.mark.parametrize(
    ("html", "xpath", "label"),
    [
        (
            "<button HERE id='b-48213' class='css-1x9f2k'>Show all</button>",
            "//button[normalize-space()='Show all']",
            "Show all",
        ),
        ("<label>Town <input HERE name=town></label><input name=road>", "//input[@name='town']", "Town"),
        (
            "<div id=a><a>Go</a></div><div id=b><a HERE>Go</a></div>",
            "//div[@id='b']//a[normalize-space()='Go']",
            "Go",
        ),
        ("<i></i><i HERE></i>", "/html/body/i[2]", None),
    ],
)
def test_controls_are_named_by_what_lasts(html, xpath, label):
    [step] = record(report("click", html)).steps
    assert (step.xpath, step.label, step.text, step.optional) == (xpath, label, None, False)


def test_typing_in_one_field_is_one_step():
    more = json.dumps({"action": "type", "text": "ab"})
    assert [step.text for step in record(report("type", "<input HERE>", text="a"), more).steps] == ["ab"]


def test_banner_is_optional():
    [step] = record(report("click", "<div><p>We use cookies.</p><a HERE>Fine</a></div>")).steps
    assert step.optional


def test_password_becomes_a_secret_and_the_whole_sign_in_optional(private_secrets):
    recording = record(
        report("type", "<input HERE id=user>", text="Ann"),
        report("type", "<input HERE id=word>", text="hush", password=URL),
        report("click", "<input HERE type=checkbox>", toggles=True),
        report("click", "<button HERE>In</button>"),
        report("click", "<a HERE>Orders</a>"),
    )
    assert [step.optional for step in recording.steps] == [True, True, True, True, False]
    assert recording.steps[1].secret == "password_ann"
    assert "hush" not in repr(recording)
    assert not private_secrets.entries
    recording.keep_passwords()
    assert list(private_secrets.entries.values()) == ["hush"]


def test_a_click_belongs_to_the_page_that_it_was_made_on():
    reported_late = Recording(Request(URL)).after(report("click", "<a HERE href=/old>Old</a>"), f"{URL}old")
    assert reported_late.last_url == URL
