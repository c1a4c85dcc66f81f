import pytest
from hypothesis import given, strategies as st

from pagepluck.core.infer.features.stable_class_names import is_stable
from pagepluck.core.infer.selectors.xpath_steps import stable_steps
from sites.lists import at, page_of


@pytest.mark.parametrize("name", ["price", "productHeadline", "card__subTitle", "col-md-4", "last-post"])
def test_names_that_an_author_chose_are_stable(name):
    assert is_stable(name)


@pytest.mark.parametrize(
    "name", ["css-1x9f2k", "post-1234", "odd", "is-open", "Card_title__3xYz1", "c3fa9b1"]
)
def test_generated_names_and_states_are_not(name):
    assert not is_stable(name)


@given(st.text("ab1 \n\t'_-é", max_size=12), st.text("ab1'_", max_size=6))
def test_every_step_matches_its_element(classes, name):
    page = page_of(f'<p class="{classes}" id="{name}">value</p>')
    element = at(page, "value")
    assert all(element in page.xpath(f"//{step}") for step in stable_steps(page, element))
